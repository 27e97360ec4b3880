"""One server for the tests of channels, the widget and handoff, whose staff are no superusers."""

from contextlib import contextmanager
from types import SimpleNamespace

from tests.standins.desk import STAFF
from tests.standins.service import Service
from tests.standins.zalo import ZaloStandIn

SETUP = """
from agents import files, publishing
from agents.design import AgentDesign
for name, group in (("manager", "Channel managers"), ("publisher", "Agent publishers")):
    user = User.objects.create(username=name, is_staff=True, password=password)
    user.groups.add(Group.objects.get(name=group))
design = {"name": "Help", "handoff": {"enabled": True}}
publishing.publish(files.store("help", AgentDesign.read(design)))
variables = {"plan": {"open": True}, "discount": {"default": "none"}}
design = {"name": "Shop", "prompt": "Plan {{plan}}, discount {{discount}}.", "variables": variables}
agent = files.store("shop", AgentDesign.read(design))
agent.origins = ["%s"]
agent.save()
publishing.publish(agent)
"""


def origin(service, name):
    return f"http://{name}.localhost:{service.server_port}"


@contextmanager
def open_office(installation, model):
    with Service() as websites, ZaloStandIn() as zalo:
        installation.manage("shell", "--command", STAFF + SETUP % origin(websites, "shop"))
        websites.answer("/favicon.ico", status=204)
        server = installation.serve(model, PLACARD_OUTBOUND_ALLOW="127.0.0.1", **zalo.env)
        yield SimpleNamespace(server=server, websites=websites, zalo=zalo)
