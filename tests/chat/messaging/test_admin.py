import pytest
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.models import Agent
from chat.messaging import inbound, outbox
from chat.messaging.errors import PlatformError, Reason
from chat.messaging.models import Arrival, Channel, Contact, Delivery
from chat.models import Alert, Message
from tests.chat.messaging.rows import hear, staff_message
from tests.standins.channels import create_channel
from tests.standins.server import free_port

CHANNELS, UNSENT = "/admin/chat/channel/", "/admin/chat/delivery/"

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff(client):
    user = User.objects.create_user("manager", is_staff=True)
    user.groups.add(Group.objects.get(name="Channel managers"))
    client.force_login(user)
    return client


def form_for(platform, **changes):
    agent = Agent.objects.get(slug="guide").pk
    own = {"name": "Shop", "agent": agent, "mode": "on", "language": "vi", "pause": 1}
    return own | {k: v for k, v in platform.settings.items() if v is not False} | changes


def test_a_channel_is_added_and_its_secrets_are_kept_but_never_shown(staff, platform):
    added = staff.post(f"{CHANNELS}add/?kind={platform.kind}", form_for(platform), follow=True)
    channel = Channel.objects.get()
    secrets = {k: v for k, v in platform.settings.items() if "secret" in k or "token" in k}
    assert f"/channels/{channel.pk}/" in added.text
    assert not any(secret in added.text + channel.ciphertext for secret in secrets.values())

    blank = form_for(platform, mode="off", **dict.fromkeys(secrets, ""))
    assert staff.post(f"{CHANNELS}{channel.pk}/change/", blank).status_code == 302
    channel = Channel.objects.get()
    assert (channel.mode, channel.adapter.settings) == ("off", platform.settings)


def test_a_gateway_on_a_private_address_is_refused_when_saved(staff, gateway, settings):
    settings.PLACARD_OUTBOUND_ALLOW = []
    answer = staff.post(f"{CHANNELS}add/?kind=text", form_for(gateway))
    assert "not a public address" in answer.text
    assert not Channel.objects.exists()


def test_staff_who_may_only_look_see_no_code_and_press_no_button(client, messenger):
    channel = create_channel("messenger", messenger.settings)
    user = User.objects.create_user("viewer", is_staff=True)
    user.user_permissions.set(
        Group.objects.get(name="Channel managers").permissions.filter(codename="view_channel")
    )
    client.force_login(user)
    page = client.get(f"{CHANNELS}messenger/change/")
    assert (page.status_code, channel.tester_code in page.text) == (200, False)
    assert client.post(f"{CHANNELS}messenger/test/").status_code == 403


def test_zalo_finds_its_verification_file(client, zalo):
    create_channel("zalo", zalo.settings | {"site_code": "Ab-1_c"})
    assert 'content="Ab-1_c"' in client.get("/zalo_verifierAb-1_c.html").text
    assert client.get("/zalo_verifierOther.html").status_code == 404


def test_consent_that_was_not_asked_for_here_is_refused(staff, zalo):
    create_channel("zalo", zalo.settings)
    staff.get(f"{CHANNELS}zalo/consent/")
    page = staff.get(f"{CHANNELS}zalo/consent/?code=c&state=forged", follow=True)
    assert "Consent was not given" in page.text
    assert zalo.requests == []


def test_only_testers_are_heard_in_testers_mode_and_nobody_when_off(staff, platform):
    channel = create_channel(platform.kind, platform.settings, mode="testers")
    hear(platform, "1", "hello")
    assert not Contact.objects.exists()
    hear(platform, "1", channel.tester_code.capitalize())
    hear(platform, "1", "hello")
    inbound.take(channel.visitor_for("1"))
    assert "You are now a tester" in Message.objects.get().cue["text"]
    assert Arrival.objects.filter(is_taken=False).get().as_event.text == "hello"

    staff.post(f"{CHANNELS}{channel.pk}/testers/")
    hear(platform, "1", channel.tester_code)
    Channel.objects.update(mode="off")
    hear(platform, "2", Channel.objects.get().tester_code)
    assert Arrival.objects.count() == 2


def test_staff_see_why_a_message_was_not_sent_and_send_all_of_it_again(staff, gateway):
    channel = create_channel("text", gateway.settings | {"text_length": 70}, mode="off")
    contact = staff_message(channel, text="A <b>sentence</b> of some length. " * 4)
    outbox.claim(contact.pk)
    page = staff.get(UNSENT).text
    assert "The channel was switched off" in page
    assert "A &lt;b&gt;sentence" in page

    Channel.objects.update(mode="on")
    first = Delivery.objects.order_by("pk").first()
    staff.post(UNSENT, {"action": "send_again", "_selected_action": first.pk})
    assert list(Delivery.objects.values_list("status", flat=True)) == ["waiting"] * 2
    assert outbox.claim(contact.pk) == first


def test_an_unsent_message_links_to_its_transcript_only_for_those_who_may_read_it(staff, gateway):
    outbox.claim(staff_message(create_channel("text", gateway.settings, mode="off")).pk)
    assert "/admin/chat/conversation/" not in staff.get(UNSENT).text
    User.objects.update(is_superuser=True)
    assert f"/conversation/{Message.objects.get().conversation_id}/" in staff.get(UNSENT).text


def test_the_inbox_counts_unsent_messages_for_those_who_may_see_them(staff, gateway):
    outbox.claim(staff_message(create_channel("text", gateway.settings, mode="off")).pk)
    User.objects.get().groups.set([Group.objects.get(name="Front desk")])
    assert "Unsent messages: 1" in staff.get("/admin/chat/handoff/live/").json()["queue"]
    Group.objects.get(name="Front desk").permissions.filter(codename="view_delivery").delete()
    assert "Unsent" not in staff.get("/admin/chat/handoff/live/").json()["queue"]


@pytest.mark.parametrize("path", [CHANNELS, UNSENT])
def test_a_list_takes_the_same_queries_at_any_length(staff, gateway, path):
    counts = []
    for number in range(3):
        channel = create_channel("text", gateway.settings, id=f"c{number}", mode="off")
        outbox.claim(staff_message(channel).pk)
        with CaptureQueriesContext(connection) as queries:
            assert staff.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_lost_encryption_key_loses_no_reply_and_is_explained(staff, gateway):
    create_channel("text", gateway.settings)
    Channel.objects.update(ciphertext="from another key")
    outbox.claim(staff_message(Channel.objects.get()).pk)
    assert Delivery.objects.get().reason == "credentials"
    assert "another encryption key" in staff.get(f"{CHANNELS}text/change/").text


def test_our_own_detail_is_in_the_readers_language(staff, gateway):
    create_channel("text", gateway.settings)
    Channel.objects.update(ciphertext="from another key")
    outbox.claim(staff_message(Channel.objects.get()).pk)
    for path in (UNSENT, f"{CHANNELS}text/change/"):
        assert "một khóa mã hóa khác" in staff.get(path, HTTP_ACCEPT_LANGUAGE="vi").text


def test_a_failed_connection_is_explained_in_the_readers_language(staff, messenger, settings):
    settings.META_API_URL = f"http://127.0.0.1:{free_port()}"
    create_channel("messenger", messenger.settings)
    staff.post(f"{CHANNELS}messenger/test/", HTTP_ACCEPT_LANGUAGE="vi")
    staff.get(CHANNELS)  # takes the message that the button left
    page = f"{CHANNELS}messenger/change/"
    assert "Could not connect to 127.0.0.1" in staff.get(page).text
    assert "Could not connect" not in staff.get(page, HTTP_ACCEPT_LANGUAGE="vi").text


def test_a_platforms_own_words_are_not_translated(staff, gateway):
    delivery = outbox.claim(staff_message(create_channel("text", gateway.settings)).pk)
    # These very words are in the catalog.
    outbox.settle(delivery, PlatformError(Reason.CREDENTIALS, "The file is empty."))
    for path in (UNSENT, f"{CHANNELS}text/change/"):
        assert "The file is empty." in staff.get(path, HTTP_ACCEPT_LANGUAGE="vi").text


def test_managers_get_one_email_when_a_channel_stops_working(staff, gateway, settings):
    settings.EMAIL_URL = "memorymail://"
    User.objects.update(email="manager@example.com")
    channel = create_channel("text", gateway.settings)
    for person in "12":
        delivery = outbox.claim(staff_message(channel, person).pk)
        outbox.settle(delivery, PlatformError(Reason.CREDENTIALS, "HTTP 401"))
    alert = Alert.objects.get()
    assert (alert.recipients, "HTTP 401" in alert.body) == (["manager@example.com"], True)


def test_a_channel_is_deleted_and_its_conversations_stay(staff, gateway):
    staff_message(create_channel("text", gateway.settings))
    assert staff.post(f"{CHANNELS}text/delete/", {"post": "yes"}).status_code == 302
    assert (Contact.objects.count(), Message.objects.count()) == (0, 1)
