"""For long jobs that are done a batch at a time."""

import asyncio
import time
from collections.abc import Awaitable

from samedeal.storage.database import T


async def gently(step: Awaitable[T]) -> T:
    """Rest for as long as the step took. SQLite keeps no queue for its lock, so another process needs such gaps."""
    began = time.monotonic()
    result = await step
    await asyncio.sleep(time.monotonic() - began)
    return result
