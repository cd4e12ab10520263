"""For background jobs: long ones that are done a batch at a time, and those that seldom have anything to do."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from samedeal.clock import Clock
from samedeal.storage.database import T


async def gently(step: Awaitable[T]) -> T:
    """Rest for as long as the step took. SQLite keeps no queue for its lock, so another process needs such gaps."""
    began = time.monotonic()
    result = await step
    await asyncio.sleep(time.monotonic() - began)
    return result


def when_due(clock: Clock, job: Callable[[], Awaitable[int]]) -> Callable[[], Awaitable[None]]:
    """A sweep that does nothing until the time that the job last returned."""
    due = 0

    async def sweep() -> None:
        nonlocal due
        if clock.now() >= due:
            due = await job()

    return sweep
