"""Sends messages over three channels through redeliveries, rate limits, expiry and a SIGKILL.

python -m tests.channel_chaos [--messages 500] [--seed 0]
"""

import argparse
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.standins.channels import end_leases, is_idle, serve_channels
from tests.standins.gateway import GatewayStandIn
from tests.standins.messenger import MessengerStandIn
from tests.standins.model import ModelStandIn, Pause
from tests.standins.platforms import Delivered
from tests.standins.server import Installation, wait_until
from tests.standins.zalo import ZaloStandIn

PEOPLE_A_PLATFORM = 7
DEADLINE = 180
WORD = re.compile(r"\bq\d+\b")


def script(body):
    """Slowly repeats the words that it is asked, so that a reply shows which it answers."""
    yield Pause(0.4)
    yield "You said " + " ".join(WORD.findall(body["messages"][-1]["content"]))


class Person:
    def __init__(self, platform, name, words, seed):
        self.platform, self.name, self.words = platform, name, words
        self.chance = random.Random(f"{seed}:{platform.kind}:{name}")
        self.counts = Counter()
        self.acknowledgements = []  # seconds
        self.said = 0

    def talk(self):
        posted = []
        for word in self.words:
            posted.append(self.platform.message(self.name, word))
            self.post(posted[-1])
            self.said += 1
            if self.chance.random() < 0.25:
                self.counts["redeliveries"] += 1
                self.post(self.chance.choice(posted))
            if self.chance.random() < 0.06:
                self.counts["rate limits"] += 1
                self.platform.faults.append(self.platform.RATE_LIMIT)
            elif self.chance.random() < 0.3:
                self.platform.faults.append(Delivered(delay=0.2))  # for the kill to fall into
            time.sleep(self.chance.choice([0.02, 0.5, 1, 1.5]))

    def post(self, document):
        """Until it is acknowledged, as the platforms do."""
        deadline = time.monotonic() + DEADLINE
        while (began := time.monotonic()) < deadline:
            try:
                assert self.platform.post(document) == 200
            except (OSError, HTTPException):
                time.sleep(0.3)
            else:
                self.acknowledgements.append(time.monotonic() - began)
                return
        raise AssertionError("the server never came back")

    def audit(self, in_doubt):
        texts = [message["text"] for message in self.platform.inboxes[self.name]]
        answered = [word for text in texts for word in WORD.findall(text)]
        missing = set(self.words) - set(answered)
        return self.counts + Counter(
            {
                "replies received": len(texts),
                "messages answered": len(set(answered)),
                "messages whose reply the kill left in doubt, for staff": len(missing & in_doubt),
                "FAULT: lost": len(missing - in_doubt),
                "FAULT: answered twice": len(answered) - len(set(answered)),
                "FAULT: out of order": answered != [w for w in self.words if w not in missing],
                "FAULT: an answer to nothing": sum(not WORD.search(text) for text in texts),
            }
        )


def break_things(server, zalo, people, messages, waits_for_leases):
    def have_said(share):
        return sum(person.said for person in people) >= messages * share

    wait_until(lambda: have_said(0.2), DEADLINE)
    zalo.expire_token()
    stored = "SELECT tokens FROM chat_channel WHERE kind = 'zalo'"
    before = server.sql(stored)
    # A kill between Zalo's answer and our commit would lose the pair; nothing can prevent that.
    wait_until(lambda: server.sql(stored) != before or (have_said(1) and is_idle(server)), DEADLINE)
    wait_until(lambda: have_said(0.5), DEADLINE)
    server.kill()
    if not waits_for_leases:
        end_leases(server)
    server.start()
    zalo.expire_token()


def run(
    messages, seed=0, people_a_platform=PEOPLE_A_PLATFORM, *, migrated=None, waits_for_leases=True
):
    with (
        tempfile.TemporaryDirectory() as folder,
        ModelStandIn() as model,
        ZaloStandIn() as zalo,
        MessengerStandIn() as messenger,
        GatewayStandIn() as gateway,
        Installation(folder, migrated) as installation,
        ThreadPoolExecutor(3 * people_a_platform + 1) as threads,
    ):
        if not migrated:
            installation.manage("migrate")
        model.responder = script
        platforms = [zalo, messenger, gateway]
        server = serve_channels(installation, model, platforms, pause=0.1)
        seats = platforms * people_a_platform
        words = [f"q{number}" for number in range(messages)]
        people = [Person(p, f"{n}", words[n :: len(seats)], seed) for n, p in enumerate(seats)]
        work = [threads.submit(person.talk) for person in people]
        faults = threads.submit(break_things, server, zalo, people, messages, waits_for_leases)
        for done in [faults, *work]:
            done.result()
        wait_until(lambda: is_idle(server), DEADLINE)

        doubts = server.sql("SELECT content FROM chat_delivery WHERE status = 'unknown'")
        in_doubt = set(WORD.findall(json.dumps(doubts)))
        counts = sum((person.audit(in_doubt) for person in people), Counter())
        counts["parts listed as “may have been sent”"] = len(doubts)
        counts["token refreshes"] = zalo.refreshes
        counts["FAULT: a refresh too many"] = zalo.refreshes > 2
        for name, rows in {
            "replies interrupted and written again": "chat_message WHERE status = 'failed'",
            "FAULT: a part given up": "chat_delivery WHERE status = 'failed'",
            "FAULT: our echo taken for staff": "chat_message WHERE role = 'staff'",
        }.items():
            [(counts[name],)] = server.sql(f"SELECT count(*) FROM {rows}")
        slowest = max(seconds for person in people for seconds in person.acknowledgements)
        counts["ms for the slowest acknowledgement"] = round(1000 * slowest)
        if "Traceback" in server.log:
            counts["FAULT: a traceback in the log"] = 1
            print(server.log[-5000:])
        return +counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    counts = run(options.messages, options.seed)
    for name, count in sorted(counts.items()):
        print(f"{count:6}  {name}")
    faults = sum(count for name, count in counts.items() if name.startswith("FAULT"))
    print(f"{options.messages} messages, one SIGKILL: {faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
