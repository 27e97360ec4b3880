import re

from tests.chat.system_scenes.test_accounts import code_on
from tests.chat.system_scenes.test_notifications import send


def test_by_text_message(club, member, provider):
    heard = []

    def say(text=None):
        if text:
            club.gateway.say("7001", text)
        heard.append(club.gateway.received("7001", len(heard) + 1)[len(heard)]["text"])
        return heard[-1]

    link = re.search(r"/sign-in/[\w-]+/", say("sign in"))[0]
    assert say(code_on(member.open(link))) == "LINKED, LINKED"
    say("notify me")
    assert say("1").endswith("PERMISSION_GRANTED")
    assert "browser" not in heard[-1]
    send(club, title="Open late", in_chat=False, template_id="place", data={"place": "p1"})
    assert re.search(r"(?s)Open late.*Phở Hòa.*unsubscribe", say())
    assert say("unsubscribe").startswith("You are unsubscribed")
