import json

import pytest

from tests.standins.mail import MailServer
from tests.standins.operator import Operator
from tests.standins.server import Installation
from tests.standins.service import Service

SECRET = "hunter2-key"
SET_UP = f"""
    from django.contrib.auth.models import Group, User
    from agents.models import Secret
    secret = Secret(name="secret__shop", hosts="127.0.0.1")
    secret.store("{SECRET}")
    secret.save()
    user = User.objects.create_user("desk", "desk@example.com", "secret", is_staff=True)
    user.groups.add(Group.objects.get(name="Front desk"))
"""


@pytest.fixture(scope="session")
def mail():
    with MailServer() as mail:
        yield mail


@pytest.fixture(scope="session")
def running_operator(with_places, running_model, mail, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("operated"), with_places) as installation:
        env = {"PLACARD_OUTBOUND_ALLOW": "127.0.0.1", "EMAIL_URL": mail.url}
        operator = Operator(installation.serve(running_model, **env))
        operator.run(SET_UP)
        yield operator


@pytest.fixture
def operator(running_operator, model):
    logged_before = len(running_operator.server.log)
    yield running_operator
    logged = running_operator.server.log[logged_before:]
    assert "Traceback" not in logged
    assert SECRET not in logged + json.dumps(model.requests)


@pytest.fixture
def service():
    with Service() as service:
        yield service


@pytest.fixture
def private_service():
    """On a loopback address that the operator has not allowed."""
    with Service("127.0.0.2") as service:
        yield service
    assert service.requests == []


def prompt_of(request):
    return request["messages"][0]["content"]


def result_in(request):
    """The latest tool result that the model was given."""
    return json.loads([m for m in request["messages"] if m["role"] == "tool"][-1]["content"])


def tools_in(request):
    return {tool["function"]["name"]: tool["function"] for tool in request.get("tools", [])}
