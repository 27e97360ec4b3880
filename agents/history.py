"""How much of a conversation the model is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.llm.interface import ChatMessage

MAX_EXCHANGES = 20
# About 4,000 tokens: with the prompt, a search and the answer, it fits a context of 8,000.
BUDGET_CHARACTERS = 12_000
_BRIEF_CHARACTERS = BUDGET_CHARACTERS // 2
# Many chat templates insist that the two sides take turns, the visitor first.
NO_QUESTION = "[The visitor wrote nothing.]"


@dataclass(frozen=True, slots=True)
class Exchange:
    question: str
    reply: str  # all of its text, tags included
    # Its assistant and tool messages. Empty if it did not finish.
    steps: Sequence[ChatMessage] = ()
    is_handoff: bool = False  # staff were called in it, or wrote it

    def in_full(self) -> list[ChatMessage]:
        if not self.steps:
            return self.in_brief()
        return [{"role": "user", "content": self.question}, *self.steps]

    def in_brief(self) -> list[ChatMessage]:
        reply = self.reply if self.steps else f"{self.reply}\n\n[This reply was not finished.]"
        return [
            {"role": "user", "content": self.question},
            {"role": "assistant", "content": reply.strip()[:_BRIEF_CHARACTERS]},
        ]


def trimmed(exchanges: Sequence[Exchange]) -> list[ChatMessage]:
    """The latest exchanges that fit. A tool call and its result stay or go together."""
    kept: list[ChatMessage] = []
    room = BUDGET_CHARACTERS
    for exchange in reversed(exchanges):
        messages = exchange.in_full()
        if size_of(messages) > room:
            messages = exchange.in_brief()
        room -= size_of(messages)
        if room < 0:
            break
        kept[:0] = messages
    return kept


def size_of(messages: Sequence[ChatMessage]) -> int:
    return sum(
        len(message["content"])
        + sum(len(call["arguments"]) for call in message.get("tool_calls", ()))
        for message in messages
    )
