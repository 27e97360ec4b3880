"""Models that stand in for one that cannot answer."""

import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from agents.llm.interface import Failure, Finished, Model, ModelError, ModelRequest, Text

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Fallback:
    """For one turn. The backup takes over if the first model fails before an answer's text."""

    first: Model
    backup: Model
    failure: ModelError | None = None  # the first one's

    async def stream(self, request: ModelRequest) -> AsyncGenerator[Text | Finished, None]:
        if self.failure is None:
            has_written = False
            try:
                async with aclosing(self.first.stream(request)) as answer:
                    async for event in answer:
                        has_written = True
                        yield event
                return
            except ModelError as error:
                # What one model has blocked is not put to another.
                if has_written or error.kind == Failure.SAFETY:
                    raise
                logger.warning("The backup model takes over (%s)", error.kind)
                self.failure = error
        async with aclosing(self.backup.stream(request)) as answer:
            async for event in answer:
                yield event


@dataclass(frozen=True, slots=True)
class Unusable:
    """Fails as a provider would, so that the backup answers and staff see the reason."""

    reason: str

    def stream(self, request: ModelRequest) -> AsyncGenerator[Text | Finished, None]:
        raise ModelError(Failure.PROVIDER, self.reason)
