from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

BATCH_SIZE = 2000


class Progress:
    """Tells nobody how far an import has come. Subclasses override `update`."""

    def update(self, step: str, done: int = 0, total: int = 0) -> None:
        """`total` is 0 when it is not known. Never called inside the import's transactions."""

    def batches(
        self, step: str, items: Iterable[T], total: int, size: int | None = None
    ) -> Iterator[list[T]]:
        done = 0
        for batch in batches(items, size):
            self.update(step, min(done, total), total)
            yield batch
            done += len(batch)


def batches(items: Iterable[T], size: int | None = None) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size or BATCH_SIZE)):
        yield batch
