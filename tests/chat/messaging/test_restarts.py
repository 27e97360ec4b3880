import json

import pytest

from tests import channel_chaos
from tests.standins.channels import end_leases, is_idle, serve_channels
from tests.standins.client import call
from tests.standins.model import Gate
from tests.standins.platforms import Delivered
from tests.standins.server import is_listening, wait_until


def test_a_kill_loses_no_question_and_repeats_no_part(site, meet, model):
    answered, waiting = meet("text"), meet("text")
    model.reply("In flight.")
    site.text.faults.append(Delivered(hold=True))
    answered.say("hello")
    assert answered.texts() == ["In flight."]
    model.reply("Half of", gate := Gate())
    waiting.say("hello")
    gate.wait_reached()
    waiting.say("and this")
    site.server.kill()

    model.responder = lambda body: [f"About {body['messages'][-1]['content']}."]
    end_leases(site.server)
    site.server.start()
    assert waiting.texts(2) == ["About hello.", "About and this."]
    assert answered.has_nothing_more()
    assert answered.rows("status") + waiting.rows("status") == [("unknown",), ("sent",), ("sent",)]


def test_a_stop_waits_for_the_part_in_flight(site, meet, model):
    person = meet("text")
    model.reply("In flight.")
    site.text.faults.append(Delivered(hold=True))
    person.say("hello")
    person.read()
    site.server.terminate()
    wait_until(lambda: not is_listening(site.server.port))
    site.text.release()

    assert site.server.process.wait(40) == 0
    assert person.rows("status") == [("sent",)]


@pytest.mark.cluster
def test_two_processes_answer_once_and_spend_one_refresh_token(installation, model, zalo, redis):
    model.responder = lambda body: ["Hi."]
    first = serve_channels(installation, model, [zalo], env={"REDIS_URL": redis.url})
    env = {"REDIS_URL": redis.url, "PLACARD_OUTBOUND_ALLOW": "127.0.0.1", **zalo.env}
    servers = [first, installation.serve(model, **env)]
    zalo.expire_token()
    zalo.token_delay = 1
    for person in "123456":
        body = json.dumps(zalo.message(person, "hello")).encode()
        servers.reverse()
        for server in servers:
            assert call(server, "POST", "/channels/zalo/", body, zalo.signed(body)).status == 200

    wait_until(lambda: is_idle(first))
    assert [zalo.texts_to(person, 1) for person in "123456"] == [["Hi."]] * 6
    assert (zalo.refreshes, len(model.requests)) == (1, 6)
    assert first.sql("SELECT id FROM chat_message WHERE role = 'staff'") == []
    assert not any("Traceback" in server.log for server in servers)


def test_a_short_run_of_faults_loses_and_repeats_nothing(migrated):
    counts = channel_chaos.run(24, people_a_platform=2, migrated=migrated, waits_for_leases=False)
    assert [name for name in counts if name.startswith("FAULT")] == []
    assert counts["messages answered"] > 0
