"""Sets agents up on a running server, through its API."""

import secrets
from textwrap import dedent

import yaml

from tests.standins.client import Visitor, call

_NEW_KEY = (
    "from rest_framework_api_key.models import APIKey;"
    "print(APIKey.objects.create_key(name='test')[1])"
)


class Operator:
    def __init__(self, server):
        self.server = server
        self.key = {"Authorization": f"Api-Key {self.run(_NEW_KEY)}"}

    def run(self, script):
        output = self.server.installation.manage("shell", "-v0", "--command", dedent(script))
        return output.strip()

    def call(self, method, path, body=None):
        return call(self.server, method, f"/api/{path}", body, self.key)

    def publish(self, design, slug=None):
        """`design` is YAML. With `slug`, it is that agent's next release."""
        draft = {"name": "Test", **yaml.safe_load(design)}
        if slug:
            revision = self.call("GET", f"agents/{slug}/").json["revision"]
            saved = self.call("PATCH", f"agents/{slug}/", {"draft": draft, "revision": revision})
        else:
            slug = f"agent-{secrets.token_hex(4)}"
            saved = self.call("POST", "agents/", {"slug": slug, "draft": draft})
        assert saved.status < 300, saved.text
        published = self.call("POST", f"agents/{slug}/releases/", {})
        assert published.status == 201, published.text
        return slug

    def visitor_of(self, design, **fields):
        return Visitor(self.server, agent=self.publish(design), **fields)

    def trusted_visitor(self, slug, **fields):
        return Visitor(self.server, key=self.key, agent=slug, **fields)

    def variables_of(self, visitor):
        return self.call("GET", f"conversations/{visitor.id}/").json["variables"]
