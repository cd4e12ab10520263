"""A line to the server that mends itself."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from itertools import count
from typing import TypeVar
from weakref import WeakSet

from samedeal.protocol.base import Reply, Request
from samedeal.protocol.rooms import Room
from samedeal.protocol.session import Catalogue, Done, Pong, Welcome
from samedeal_client.address import Address
from samedeal_client.errors import SamedealError
from samedeal_client.events import Event, Events, Offline, Online
from samedeal_client.state import State
from samedeal_client.wire import Wire, back_off

R = TypeVar("R", bound=Reply)
REQUEST_TRIES = 8
STEADY_SECONDS = 10
"""A line that drops sooner than this does not earn the shortest pause again."""


class Connection:
    """It tells the state of every event before anyone else, and has the state resume each new wire."""

    def __init__(self, address: Address, state: State, heartbeat: float, patience: float | None) -> None:
        self.address = address
        self.online = False
        self.closed: SamedealError | None = None
        self._state = state
        self._heartbeat = heartbeat
        self._patience = patience
        self._wire: Wire | None = None
        self._task: asyncio.Task[None] | None = None
        self._streams: WeakSet[Events] = WeakSet()
        self._news = asyncio.Event()
        self._offset = time.time() - time.monotonic()

    async def open(self) -> None:
        if self._task or self.closed:
            raise RuntimeError("a client can be opened only once")
        wire = await self._connect()
        self._task = asyncio.create_task(self._stay_connected(wire))

    async def close(self) -> None:
        self._stop(SamedealError("closed", "the client has been closed"))
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if self._wire:
            await self._wire.close()

    @property
    def now(self) -> int:
        return round((time.monotonic() + self._offset) * 1000)

    def events(self, limit: int = 1000) -> Events:
        stream = Events(limit)
        self._streams.add(stream)
        if self.closed:
            stream.end()
        return stream

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if self.closed:
                raise SamedealError(self.closed.code, self.closed.message)
            self._news.clear()
            await self._news.wait()

    def wake(self) -> None:
        """Have every `until` look again."""
        self._news.set()

    # Requests

    def tell(self, request: Request) -> None:
        """For ending what a dropped line would end as well."""
        if self.online and self._wire:
            self._wire.send(request)

    async def ask_once(self, request: Request, answer: type[R]) -> R:
        """For what must not happen twice. After `connection_lost` or `unavailable`, it may have happened or not."""
        if not (self._task or self.closed):
            raise RuntimeError("open the client first: `async with Client(...) as client`")
        await self.until(lambda: self.online and self._wire and self._wire.is_open)
        assert self._wire
        reply = await self._wire.ask(request)
        if not isinstance(reply, answer):
            raise SamedealError("unreadable", f"the server answered with {type(reply).__name__}")
        return reply

    async def ask(self, request: Request, answer: type[R]) -> R:
        """For what does no harm twice."""
        for failures in range(REQUEST_TRIES - 1):
            try:
                return await self.ask_once(request, answer)
            except SamedealError as error:
                if not error.is_passing:
                    raise
            await back_off(failures)
        return await self.ask_once(request, answer)

    async def bring_about(self, request: Request, has_happened: Callable[[], object]) -> None:
        """For what can be seen to have happened: after a fault, look before asking again."""
        for failures in count():
            try:
                await self.ask_once(request, Done)
                return
            except SamedealError as error:
                if failures and has_happened():
                    return
                if not error.is_passing or failures == REQUEST_TRIES:
                    raise
            await back_off(failures)
            await self.until(lambda: self.online)
            if has_happened():
                return

    async def follow(
        self, request: Request, answer: type[Reply], wanted: Callable[[], bool] = lambda: True
    ) -> AsyncGenerator[Event, None]:
        """The answer to a request, then what the server sends unasked. The request is renewed on each new line."""
        while wanted():
            events = self.events()
            first = await self.ask(request, answer)
            yield first
            async for event in events:
                if event is first:
                    break
            async for event in events:
                if isinstance(event, Offline) or not wanted():
                    break
                if getattr(event, "ref", None) is None:
                    yield event

    # Staying connected

    async def _connect(self) -> Wire:
        wire = self._wire = await Wire.open(self.address, self._heartbeat, self._receive)
        try:
            await self._state.resume(wire)
        except BaseException:
            await wire.close()
            raise
        self.online = True
        return wire

    async def _stay_connected(self, wire: Wire) -> None:
        failures = 0
        try:
            while True:
                began = time.monotonic()
                reason = await wire.ended()
                failures = failures + 1 if time.monotonic() - began < STEADY_SECONDS else 1
                self.online = False
                self._receive(Offline(reason))
                async with asyncio.timeout(self._patience):
                    wire = await self._reconnect(min(failures, 3))
                self._receive(Online())
        except TimeoutError:
            self._stop(SamedealError("unreachable", f"{self.address.url} has been out of reach for {self._patience} s"))
        except Exception as fault:  # nobody awaits this task, so its waiters are told instead
            self._stop(SamedealError("closed", f"the client failed: {fault!r}"))
            raise

    async def _reconnect(self, failures: int) -> Wire:
        while True:
            await back_off(failures)
            try:
                return await self._connect()
            except SamedealError:
                failures += 1

    def _receive(self, event: Event) -> None:
        if type(event) in (Room, Welcome, Catalogue, Pong):
            self._offset = vars(event)["now"] / 1000 - time.monotonic()
        self._state.hear(event)
        for stream in self._streams:
            stream.put(event)
        self.wake()

    def _stop(self, why: SamedealError) -> None:
        self.closed, self.online = self.closed or why, False
        self._state.stop(why)
        for stream in self._streams:
            stream.end()
        self.wake()
