import json

import pytest

from agents.builtin import default_design
from agents.design.scene_checks import scene_warnings
from agents.directing.starting import tools_for
from agents.models import Agent
from agents.publishing import publish
from agents.releases import load_release
from agents.tools import tools_of
from tests.agents.scenes.playing import Play

pytestmark = pytest.mark.django_db


def published(design):
    agent = Agent.objects.filter(slug="test").first() or Agent(slug="test")
    agent.save_draft(design)
    return publish(agent).pk


def test_the_default_agent_has_nothing_to_warn_of():
    assert not list(scene_warnings(default_design()))


@pytest.mark.parametrize(
    ("text", "scene"),
    [
        ("đặt chỗ", "Booking"),
        ("dat cho toi mai", "Booking"),
        ("đặt cho tôi một hộp pizza", None),
        ("book shop", None),
        ("do I need to book a table?", None),
    ],
)
def test_only_a_wish_for_a_table_starts_the_booking(text, scene):
    play = Play(json.dumps(default_design().document()))
    play(text)
    assert play.scene == scene


def test_one_switch_turns_the_booking_off():
    design = default_design()
    off = design.changed(scenes=[design.scenes[0].changed(enabled=False)])
    release = load_release(published(off))
    tools = tools_for(off, None, tools_of(off, release.scope))
    assert (release.script, release.buttons("en")) == (None, [])
    assert [tool.spec.name for tool in tools] == ["search_places", "get_place"]


def test_a_withdrawn_webhook_is_gone_from_earlier_releases():
    design = default_design()
    earlier = published(design.changed(webhooks=[{"name": "old", "url": "https://old.example/"}]))
    assert load_release(earlier).script.design.webhook_for("any")
    published(design)
    assert not load_release(earlier).script.design.webhook_for("any")
