"""What happens, as a stream."""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Self, TypeAlias

from samedeal.protocol.base import Reply


@dataclass(frozen=True)
class Offline:
    """The line has dropped, and the client is trying to get back."""

    reason: str


@dataclass(frozen=True)
class Online:
    """The client is back: as the same player, and in the same room."""


Event: TypeAlias = Reply | Offline | Online


class Events:
    """Every event from the moment that it was made until the client closes.

    A reader that falls more than `limit` behind loses the oldest, and `missed` counts them.
    """

    def __init__(self, limit: int) -> None:
        self.missed = 0
        self._unread: deque[Event] = deque(maxlen=limit)
        self._news = asyncio.Event()
        self._ended = False

    def put(self, event: Event) -> None:
        self.missed += len(self._unread) == self._unread.maxlen
        self._unread.append(event)
        self._news.set()

    def end(self) -> None:
        self._ended = True
        self._news.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        while not self._unread:
            if self._ended:
                raise StopAsyncIteration
            self._news.clear()
            await self._news.wait()
        return self._unread.popleft()
