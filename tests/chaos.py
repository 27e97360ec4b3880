"""Sends replies through two processes while connections, a process and Redis fail.

DATABASE_URL=postgres://… python -m tests.chaos [--replies 1000] [--seed 0]
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from websockets.exceptions import WebSocketException

from tests.standins.client import ENDINGS, Transcript, Visitor
from tests.standins.model import ModelStandIn, Pause
from tests.standins.server import Installation, wait_until
from tests.standins.services import OwnRedis

VISITORS = 25
WORDS = 40
REPLY_DEADLINE = 90
CUTS = (OSError, HTTPException, WebSocketException)


def words_of(question):
    return [f"{question}w{number}" for number in range(WORDS)]


def script(body):
    for number, word in enumerate(words_of(body["messages"][-1]["content"])):
        yield f"**{word}**\n\n" if number % 9 == 8 else f"{word} "
        yield Pause(0.03)


def words_in(html):
    return re.sub(r"<[^>]*>", " ", html).split()


class RestlessVisitor:
    """Asks one question after another, over any transport to any process, and misbehaves."""

    def __init__(self, servers, seed, counts):
        self.servers, self.counts = servers, counts
        self.chance = random.Random(seed)
        self.visitor = Visitor(servers[0])
        self.transcript = Transcript()  # raises on any skipped or repeated event
        self.stream = None
        self.asked = {}  # question → whether it was told to stop

    def converse(self, questions):
        for question in questions:
            self.asked[question] = self.chance.random() < 0.1
            deadline = time.monotonic() + REPLY_DEADLINE
            while self.reply_to(question).get("status") not in ENDINGS:
                assert time.monotonic() < deadline, f"{question} never ended"
                try:
                    self.visit(question)
                except CUTS:
                    self.counts["connections lost to a fault"] += 1
                    time.sleep(0.1)

    def reply_to(self, question):
        replies = self.transcript.replies.items()
        return next((r | {"id": i} for i, r in replies if r["request_id"] == question), {})

    def visit(self, question):
        server = self.chance.choice(self.servers)
        if self.chance.random() < 0.8:
            connection, self.stream = self.visitor.connect(self.transcript, server), None
        else:
            cursor = self.stream and self.stream.last_event_id
            connection = self.stream = self.visitor.listen(self.transcript, cursor, server)
        with connection:
            if not self.reply_to(question) or self.chance.random() < 0.2:
                self.send(connection, question)
            while (reply := self.reply_to(question)).get("status") not in ENDINGS:
                shown = words_in(reply.get("html", ""))
                if shown != words_of(question)[: len(shown)]:
                    self.counts["FAULT: wrong text on screen"] += 1
                if self.asked[question] and len(shown) > WORDS // 4:
                    self.visitor.post(f"messages/{reply['id']}/cancel/", server=server)
                connection.receive()
                if self.chance.random() < 0.08:
                    self.counts["cuts"] += 1
                    return

    def send(self, connection, question):
        request = {"request_id": question, "text": question}
        copies = self.chance.choice([1, 1, 2, 3])
        self.counts["repeated sends"] += copies - 1
        for _ in range(copies):
            if hasattr(connection, "send") and self.chance.random() < 0.7:
                connection.send("send", **request)
            else:
                self.visitor.post("messages/", request, self.chance.choice(self.servers))

    def audit(self):
        stored, path = [], "messages/"
        while path:
            page = self.visitor.get(path).json
            stored[:0] = page["results"]
            path = page["previous"] and page["previous"].removeprefix(self.visitor.path)
        if [m["text"] for m in stored if m["role"] == "user"] != list(self.asked):
            self.counts["FAULT: a question lost or stored twice"] += 1
        for reply in (message for message in stored if message["role"] == "assistant"):
            question, words = reply["request_id"], words_in(reply["html"])
            self.counts[reply["status"]] += 1
            expected = words_of(question)[: WORDS if reply["status"] == "completed" else len(words)]
            seen = self.reply_to(question)
            if words != expected:
                self.counts["FAULT: duplicated or missing text"] += 1
            if (seen["html"], seen["status"]) != (reply["html"], reply["status"]):
                self.counts["FAULT: the screen differs from the database"] += 1
            if reply["status"] == "cancelled" and not self.asked[question]:
                self.counts["FAULT: stopped unasked"] += 1
            if reply["status"] == "failed" and reply["error"]["kind"] != "interrupted":
                self.counts["FAULT: failed for another reason than the kill"] += 1


def break_things(servers, redis, model, replies):
    wait_until(lambda: len(model.requests) >= replies // 4, 600)
    redis.kill()
    time.sleep(3)
    redis.start()
    wait_until(lambda: len(model.requests) >= replies // 2, 600)
    servers[1].kill()
    servers[1].start()


def run(replies, seed):
    with (
        tempfile.TemporaryDirectory() as folder,
        ModelStandIn() as model,
        OwnRedis() as redis,
        Installation(folder) as installation,
        ThreadPoolExecutor(VISITORS + 1) as threads,
    ):
        installation.manage("migrate")
        model.responder = script
        servers = [installation.serve(model, REDIS_URL=redis.url) for _ in range(2)]
        visitors = [RestlessVisitor(servers, f"{seed}:{n}", Counter()) for n in range(VISITORS)]
        questions = [f"q{number}" for number in range(replies)]
        work = [threads.submit(v.converse, questions[n::VISITORS]) for n, v in enumerate(visitors)]
        for done in [*work, threads.submit(break_things, servers, redis, model, replies)]:
            done.result()

        counts = Counter()
        for visitor in visitors:
            visitor.audit()
            counts += visitor.counts
        calls = Counter(body["messages"][-1]["content"] for body in model.requests)
        counts["model calls"] = calls.total()
        counts["FAULT: a second model call"] = sum(count > 1 for count in calls.values())
        [(counts["FAULT: left unfinished"],)] = installation.sql(
            "SELECT count(*) FROM chat_message WHERE status IN ('accepted', 'running')"
        )
        counts["FAULT: a traceback in a log"] = sum("Traceback" in s.log for s in servers)
        for server in servers:
            if "Traceback" in server.log:
                print(server.log[-5000:])
        return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not os.environ.get("DATABASE_URL"):
        sys.exit("Set DATABASE_URL to a PostgreSQL server on which a database may be created.")
    counts = run(options.replies, options.seed)
    for name, count in sorted(counts.items()):
        print(f"{count:6}  {name}")
    faults = sum(count for name, count in counts.items() if name.startswith("FAULT"))
    print(f"{options.replies} replies, one SIGKILL, one Redis restart: {faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
