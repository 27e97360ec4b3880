"""Connects stand-in platforms to an installation."""

import json

PUBLIC_URL = "https://guide.example"


def create_channel(kind, settings, tokens=None, slug="guide", **fields):
    from agents.encryption import encrypt
    from agents.models import Agent
    from chat.messaging.models import Channel

    defaults = {"id": kind, "name": kind, "mode": "on", "language": "en", "pause": 0}
    channel = Channel(kind=kind, agent=Agent.objects.get(slug=slug), **defaults | fields)
    channel.store(json.dumps(settings))
    channel.tokens = encrypt(json.dumps(tokens)) if tokens else ""
    channel.save()
    return channel


def serve_channels(installation, model, platforms, *, setup="", env=None, **fields):
    """A server with a channel for each platform, whose id is the platform's kind."""
    script = [setup, "from tests.standins.channels import create_channel"]
    env = {"PLACARD_OUTBOUND_ALLOW": "127.0.0.1", "PLACARD_URL": PUBLIC_URL, **(env or {})}
    for platform in platforms:
        arguments = (platform.kind, platform.settings, getattr(platform, "tokens", None))
        script.append(f"create_channel(*{arguments!r}, **{fields!r})")
        env |= platform.env
    installation.manage("shell", "--command", "\n".join(script))
    server = installation.serve(model, **env)
    for platform in platforms:
        platform.webhook = f"{server.url}/channels/{platform.kind}/"
    return server


def end_leases(server):
    """Of a killed server, as if their time had passed."""
    server.sql("UPDATE chat_message SET lease_until = '2020-01-01' WHERE status = 'running'")
    server.sql("UPDATE chat_delivery SET due_at = '2020-01-01' WHERE status = 'sending'")
    server.sql("UPDATE chat_channel SET tokens_locked_until = '2020-01-01'")


def is_idle(server):
    [(busy,)] = server.sql(
        "SELECT (SELECT count(*) FROM chat_arrival WHERE NOT is_taken)"
        " + (SELECT count(*) FROM chat_message WHERE status IN ('accepted', 'running'))"
        " + (SELECT count(*) FROM chat_delivery WHERE status IN ('waiting', 'sending'))"
    )
    return not busy
