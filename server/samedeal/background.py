"""Work that outlives the request that began it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from samedeal.protocol.errors import Refused

log = logging.getLogger(__name__)


class Background:
    """Keeps tasks alive, logs their failures, and stops them together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def every(self, seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
        """Do a chore now, and again after each pause, whether or not it failed."""

        async def repeat() -> None:
            while True:
                await tolerate(chore())
                await asyncio.sleep(seconds)

        self.spawn(repeat())

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


@contextmanager
def tolerating() -> Iterator[None]:
    """Log a failure and carry on."""
    try:
        yield
    except Exception as error:
        _report(error)


async def tolerate(work: Awaitable[object]) -> None:
    with tolerating():
        await work


def _report(error: BaseException) -> None:
    # A refusal here means that the room has moved on, or that storage is down, which it logs for itself.
    if not isinstance(error, Refused):
        log.error("background work failed", exc_info=error)
