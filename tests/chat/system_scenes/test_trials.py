import pytest

from tests.chat.system_scenes.member import Member

_TRY = """
from agents.models import Agent
from agents.publishing import trial_of
print(trial_of(Agent.objects.get(slug="club")).pk)
"""


@pytest.fixture(scope="module")
def trial_id(club):
    return club.installation.manage("shell", "-v0", "-c", _TRY).split()[-1]


@pytest.fixture
def tester(club, member, trial_id, provider):
    club.sql(f"UPDATE chat_conversation SET release_id = {trial_id} WHERE id = '{member.chat.id}'")
    yield member
    assert not provider.requests
    for table in ("linkedaccount", "subscription"):
        assert not club.sql(f"SELECT 1 FROM chat_{table} WHERE visitor = '{member.key}'")


def test_staff_choose_how_a_sign_in_ends(tester):
    assert "This is a trial" in tester.say("sign in")
    assert tester.last["suggestions"] == ["LINKED", "REJECTED", "ERROR"]
    assert tester.say("ERROR") == "ERROR, NOT_LINKED"
    assert tester.say("sign in", "no") == "REJECTED, NOT_LINKED"
    assert tester.say("sign in", "linked") == "LINKED, LINKED"
    assert tester.say("profile").startswith("Sorry")
    assert Member(tester.server, tester.token).say("status") == "NOT_LINKED"
    assert tester.say("unlink", "status") == "NOT_LINKED"


def test_consent_is_only_remembered(tester):
    assert "nothing will be sent" in tester.say("notify me", "yes")
    assert tester.say("notify me") == "ALREADY_GRANTED"
    assert tester.say("daily menu", "8am").endswith("nothing will be sent.\n\nOK")
    assert tester.say("unsubscribe", "notify me") == "May I send you notifications?"
