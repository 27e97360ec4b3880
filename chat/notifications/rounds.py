"""The background work. It is one query while there is nothing to send."""

from collections.abc import Callable

from agents import database
from chat.notifications import broadcast, daily, pushes

_VISITORS_A_ROUND = 100  # each starts a reply, and visitors who are chatting come first


async def send_what_is_due() -> None:
    if not await database.read(is_anything_due):
        return
    await _repeat(daily.send_next)
    await _repeat(broadcast.tell_next)
    await pushes.send_due()


def is_anything_due() -> bool:
    first, *others = (
        due.values("pk") for due in (daily.due(), broadcast.unfinished(), pushes.due())
    )
    return first.union(*others, all=True).exists()


async def _repeat(step: Callable[[], bool]) -> None:
    for _visitor in range(_VISITORS_A_ROUND):
        if not await database.write(step):
            return
