"""The chat in a terminal."""

import re
from collections.abc import Callable, Iterable, Sequence

from chat.errors import Refusal, RefusedError
from chat.models import Conversation, Message
from chat.presentation import present
from chat.sitting import sit

CHANNEL = "terminal"

# A terminal obeys these, and a reply may quote anything from the catalog or a service.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def converse(
    conversation: Conversation, lines: Iterable[str], write: Callable[[str], None]
) -> None:
    """Answer each line. An empty one shows what staff have said meanwhile."""

    def show(replies: Sequence[Message]) -> bool:
        """And say whether the agent has ended the conversation."""
        for reply in present(conversation, [reply for reply in replies if not reply.is_held]):
            failure = reply["error"] and f"! {reply['error']['message']}"
            chips = " ".join(f"[{suggestion}]" for suggestion in reply["suggestions"])
            write(printable("\n".join(filter(None, [reply["text"], chips, failure]))) + "\n\n")
        return any(reply.ends_conversation for reply in replies)

    with sit(conversation) as sitting:
        if show(sitting.listen()):
            return
        for line in lines:
            try:
                if show(sitting.send(text=line) if line.strip() else sitting.listen()):
                    return
            except RefusedError as error:
                if error.kind == Refusal.UNAUTHORIZED:
                    raise
                write(f"! {error.message}\n\n")
