"""A line to the server that mends itself."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Callable
from itertools import count
from typing import Self, TypeVar
from weakref import WeakSet

from pydantic import ValidationError

from samedeal.protocol.base import Reply, Request
from samedeal.protocol.rooms import Room
from samedeal.protocol.session import Catalogue, Done, Ping, Pong, Welcome
from samedeal.protocol.wire import explain
from samedeal_client.address import Address
from samedeal_client.errors import SamedealError
from samedeal_client.events import Event, Events, Offline, Online
from samedeal_client.wire import Wire

R = TypeVar("R", bound=Reply)
Q = TypeVar("Q", bound=Request)
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 5.0
REQUEST_TRIES = 8
STEADY_SECONDS = 10
"""A line that drops sooner than this does not earn the shortest pause again."""


def pause(failures: int) -> float:
    """Seconds to wait: more after each failure, and at random, so that a crowd does not come back at once."""
    return random.uniform(0.2, 1) * min(FIRST_PAUSE * 2.0 ** min(failures, 10), LONGEST_PAUSE)


def compose(kind: type[Q], **fields: object) -> Q:
    """A request, or the very error that the server would give for it. None means the default."""
    given = {name: value for name, value in fields.items() if value is not None}
    try:
        return kind.model_validate(given, extra="forbid")
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        refusal = explain(invalid)
        raise SamedealError(refusal.code, refusal.message if fault["loc"] else fault["msg"]) from None


class Connection:
    """Subclasses keep state in `_hear`, and restore the server's side of it in `_resume`."""

    def __init__(self, url: str, heartbeat: float, patience: float | None) -> None:
        self.address = Address.parse(url)
        self.online = False
        self.closed: SamedealError | None = None
        """Why the client has stopped for good, once it has."""
        self._heartbeat = heartbeat
        self._patience = patience
        self._wire: Wire | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._streams: WeakSet[Events] = WeakSet()
        self._news = asyncio.Event()
        self._offset = time.time() - time.monotonic()

    async def open(self) -> Self:
        """Connect, or raise at once. From then on the client reconnects by itself until `close`."""
        if self._keeper or self.closed:
            raise RuntimeError("a client can be opened only once")
        wire = await self._connect()
        self._keeper = asyncio.create_task(self._keep(wire))
        return self

    async def close(self) -> None:
        """Any seat is kept, as when a browser's tab closes."""
        self._stop(SamedealError("closed", "the client has been closed"))
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        if self._wire:
            await self._wire.close()

    async def __aenter__(self) -> Self:
        return await self.open()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def now(self) -> int:
        """The server's clock, in milliseconds since 1970."""
        return round((time.monotonic() + self._offset) * 1000)

    def events(self, limit: int = 1000) -> Events:
        """Every message from the server, and `Offline` and `Online`. The client's state already reflects each."""
        stream = Events(limit)
        self._streams.add(stream)
        if self.closed:
            stream.end()
        return stream

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until the condition holds. It is tried now, and again whenever something has happened."""
        while not condition():
            if self.closed:
                raise SamedealError(self.closed.code, self.closed.message)
            self._news.clear()
            await self._news.wait()

    async def ping(self) -> float:
        """The round trip in seconds."""
        began = time.monotonic()
        await self._ask(Ping(), Pong)
        return time.monotonic() - began

    # Requests

    def _tell(self, request: Request) -> None:
        """For ending what a dropped line would end as well."""
        if self.online and self._wire:
            self._wire.send(request)

    async def _ask_once(self, request: Request, answer: type[R]) -> R:
        """For what must not happen twice. After `connection_lost` or `unavailable`, it may have happened or not."""
        if not (self._keeper or self.closed):
            raise RuntimeError("open the client first: `async with Client(...) as client`")
        await self.until(lambda: self.online and self._wire and self._wire.is_open)
        assert self._wire
        reply = await self._wire.ask(request)
        if not isinstance(reply, answer):
            raise SamedealError("unreadable", f"the server answered with {type(reply).__name__}")
        return reply

    async def _ask(self, request: Request, answer: type[R]) -> R:
        """For what does no harm twice."""
        for failures in range(REQUEST_TRIES - 1):
            try:
                return await self._ask_once(request, answer)
            except SamedealError as error:
                if not error.is_passing:
                    raise
            await asyncio.sleep(pause(failures))
        return await self._ask_once(request, answer)

    async def _bring_about(self, request: Request, has_happened: Callable[[], object]) -> None:
        """For what can be seen to have happened: after a fault, look before asking again."""
        for failures in count():
            try:
                await self._ask_once(request, Done)
                return
            except SamedealError as error:
                if failures and has_happened():
                    return
                if not error.is_passing or failures == REQUEST_TRIES:
                    raise
            await asyncio.sleep(pause(failures))
            await self.until(lambda: self.online)
            if has_happened():
                return

    async def _follow(
        self, request: Request, answer: type[Reply], wanted: Callable[[], bool] = lambda: True
    ) -> AsyncGenerator[Event, None]:
        """The answer to a request, then what the server sends unasked. The request is renewed on each new line."""
        while wanted():
            events = self.events()
            first = await self._ask(request, answer)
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
            await self._resume(wire)
        except BaseException:
            await wire.close()
            raise
        self.online = True
        return wire

    async def _keep(self, wire: Wire) -> None:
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
            await asyncio.sleep(pause(failures))
            try:
                return await self._connect()
            except SamedealError:
                failures += 1

    def _receive(self, event: Event) -> None:
        if type(event) in (Room, Welcome, Catalogue, Pong):
            self._offset = vars(event)["now"] / 1000 - time.monotonic()
        self._hear(event)
        for stream in self._streams:
            stream.put(event)
        self._news.set()

    def _stop(self, why: SamedealError) -> None:
        self.closed, self.online = self.closed or why, False
        for stream in self._streams:
            stream.end()
        self._news.set()

    def _hear(self, event: Event) -> None:
        raise NotImplementedError

    async def _resume(self, wire: Wire) -> None:
        raise NotImplementedError
