import pytest
from django.core.exceptions import ValidationError

from agents.models import Agent
from agents.origins import MAX_ORIGINS, read_origins


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("Example.com", "https://example.com"),
        ("https://www.example.com:443/menu?x=1#top", "https://www.example.com"),
        ("http://localhost:3000/", "http://localhost:3000"),
        ("phở.example", "https://xn--ph-rbt.example"),
    ],
)
def test_an_address_becomes_its_origin(typed, origin):
    assert read_origins(f"{typed}\n{typed}") == [origin]


@pytest.mark.parametrize(
    "typed",
    ["*", "https://*.example.com", "a.com;script-src", "'self'", "ftp://a.com", "a.com:x", "a@b.c"],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValidationError, match="not an address"):
        read_origins(typed)


def test_only_the_frame_may_be_framed_and_only_by_allowed_websites(client, db):
    def ancestors(path):
        policy = client.get(path).headers["Content-Security-Policy"]
        return next(part for part in policy.split("; ") if part.startswith("frame-ancestors"))

    assert ancestors("/widget/guide/") == "frame-ancestors 'self'"
    Agent.objects.update(origins=["https://example.com"])
    assert ancestors("/widget/guide/") == "frame-ancestors 'self' https://example.com"
    assert ancestors("/chat/guide/") == "frame-ancestors 'none'"


def test_the_script_is_under_5_kb_and_is_not_sent_twice(client, db):
    Agent.objects.update(origins=[f"https://www.example{n}.com" for n in range(MAX_ORIGINS)])
    script = client.get("/widget.js")
    assert len(script.content) < 5000
    assert client.get("/widget.js", headers={"If-None-Match": script["ETag"]}).status_code == 304
    assert client.get("/widget.js?agent=nobody").status_code == 404
