"""The stand-in model as a process: `python -m tests.benchmarks.model_process PORT`."""

import json
import sys
import threading
import time
from functools import lru_cache

from tests.benchmarks import replies
from tests.standins.model import CallTool, ModelStandIn, Pause, Raw, delta

KINDS = {question: kind for kind, question in replies.QUESTIONS.items()}


def respond(body):
    last = body["messages"][-1]
    question = next(m["content"] for m in reversed(body["messages"]) if m["role"] == "user")
    kind = KINDS[question.removesuffix(replies.WARM_UP)]
    place_ids = []
    if kind == "cards":
        if last["role"] != "tool":
            return [CallTool("search_places", {"query": "coffee"})]
        place_ids = [place["id"] for place in json.loads(last["content"])["places"]]
    rate = replies.TOKENS_A_SECOND * (10 if question.endswith(replies.WARM_UP) else 1)
    return paced(events(replies.reply_text(kind, place_ids[: replies.CARDS])), rate)


@lru_cache
def events(text):
    return [f"data: {json.dumps(delta(content=t))}\n\n".encode() for t in replies.tokens(text)]


def paced(events, rate):
    """On a fixed timetable. When this process falls behind, it sends all that is due at once."""
    start = time.monotonic()
    sent = 0
    while sent < len(events):
        if sent:
            yield Pause(start + sent / rate - time.monotonic())
        due = max(sent + 1, int((time.monotonic() - start) * rate) + 1)
        yield Raw(b"".join(events[sent:due]))
        sent = due


if __name__ == "__main__":
    with ModelStandIn(port=int(sys.argv[1])) as model:
        model.responder = respond
        threading.Event().wait()
