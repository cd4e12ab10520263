"""One socket's conversation: requests are read, limited, and answered in order."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from pydantic import ValidationError

from samedeal import work
from samedeal.protocol.base import Reply, Request
from samedeal.protocol.errors import Refused
from samedeal.protocol.play import Play
from samedeal.protocol.session import Done
from samedeal.protocol.wire import adapter, envelope_of, explain
from samedeal.racing.live.member import Member
from samedeal.transport.privacy import OPEN_REQUESTS, keep_out
from samedeal.transport.services import Services

Handler: TypeAlias = Callable[["Session", Any], Awaitable[Reply | bytes | None]]
"""Bytes are a reply that is already encoded."""
BACKLOG = 128
_parse = adapter(Request).validator.validate_json
_GREETINGS = ("hello", "sign_in", "visit")
_NEVER_SLOWED = ("ping", "resign")
"""A clock is set by the one, and rivals wait for the other."""
_TOO_MANY = Refused("rate_limited", f"{BACKLOG} requests are already waiting for their answers")
log = logging.getLogger(__name__)


class _Waiting(NamedTuple):
    request: Request
    arrived_at: int
    refusal: Refused | None = None
    """Even what is refused on sight waits its turn."""


class Session(Member):
    __slots__ = ("_backlog", "_handlers", "_reading", "_said_hello", "address", "greeted", "services")

    def __init__(
        self,
        send: Callable[[bytes], None],
        ping: Callable[[], None],
        address: str,
        services: Services,
        handlers: Mapping[type, Handler],
    ) -> None:
        super().__init__(send, ping)
        self.address = address
        self.services = services
        self.may_visit = not services.privacy.is_private
        self.greeted = False
        self._said_hello = False
        self._handlers = handlers
        self._backlog: deque[_Waiting] | None = None
        """While a request is being answered, those that arrived after it."""
        self._reading: asyncio.Timeout | None = None
        """Cuts short the request being answered, if it only reads."""

    @property
    def sender(self) -> Hashable:
        """Whom messages are counted against. A player cannot begin afresh on another socket."""
        return self.identity.id if self.identity else self

    @property
    def why_ungreeted(self) -> str | None:
        """None while a greeting waits for its answer, since that delay is the server's."""
        if not self._said_hello:
            return "no hello in time"
        return "the hello was refused" if self._backlog is None else None

    def receive(self, frame: bytes) -> None:
        self.heard_at = now = self.services.clock.now()
        try:
            request: Request = _parse(frame)
        except ValidationError as invalid:
            self._line_up(_Waiting(envelope_of(frame), now, explain(invalid)))
            return
        if self._backlog is None and type(request) is Play and self.attempt:
            # This is nearly every message, so it gets no task and no queue.
            self.attempt.submit(request.seq, request.move, now)
        elif len(self._backlog or ()) < BACKLOG:
            self._line_up(_Waiting(request, now))
        else:
            self._line_up(_Waiting(envelope_of(frame), now, _TOO_MANY))

    def receive_pong(self) -> None:
        was_awaited, self.heard_at = self.owes_answer, self.services.clock.now()
        if was_awaited:
            self.services.hub.answered(self)

    def end(self) -> None:
        """The socket has closed. The changes that it had asked for are still made, but nothing more is read for it."""
        self.closed = True
        if self._reading and not self._reading.expired():
            self._reading.reschedule(0)
        if self._backlog is None:
            self.services.roster.forget(self)

    def _line_up(self, waiting: _Waiting) -> None:
        self._said_hello |= getattr(waiting.request, "type", None) in _GREETINGS
        if self._backlog is None:
            self._backlog = deque()
            self.services.background.spawn(self._work_through(self._backlog))
        self._backlog.append(waiting)

    async def _work_through(self, backlog: deque[_Waiting]) -> None:
        try:
            while backlog:
                request, arrived_at, refusal = backlog.popleft()
                await self._until_dealt()
                if isinstance(request, Play):
                    self._play(request, arrived_at)
                    continue
                if self.attempt:
                    await self.attempt.settled()
                if refusal:
                    self._refuse(request, refusal)
                elif request.only_reads:
                    await self._answer_while_open(request)
                else:
                    await self._answer(request)
        finally:
            self._backlog = None
            if self.closed:
                self.end()

    async def _until_dealt(self) -> None:
        if self.cards_coming:
            await asyncio.wait([self.cards_coming])

    def _play(self, play: Play, now: int) -> None:
        try:
            self._check_access(play.type)
            self.services.hub.attempt_of(self).submit(play.seq, play.move, now)
        except Refused as refusal:
            self._refuse(play, refusal)

    async def _answer_while_open(self, request: Request) -> None:
        if self.closed:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as self._reading:
                await self._answer(request)
        self._reading = None

    async def _answer(self, request: Request) -> None:
        kind = getattr(request, "type")  # noqa: B009
        # Visitors share an allowance with the others at their address, which must not keep anyone from signing in.
        payer = None if kind in _GREETINGS else self.identity.id if self.identity else self.address
        try:
            self.services.limits.requests.spend(self.sender)
            if not (self.greeted or kind in (*_GREETINGS, "ping")):
                raise Refused("hello_first", "say hello with a name first")
            self._check_access(kind)
            async with self.services.budget.metering(self.address, payer, waits=kind not in _NEVER_SLOWED):
                work.charge(work.GREETING if kind in _GREETINGS else 0)
                reply = await self._handlers[type(request)](self, request)
                await self._until_dealt()  # the board that a request causes comes before its answer
                self._reply(request, reply)
        except Refused as refusal:
            self._refuse(request, refusal)
        except Exception:
            log.exception("a request failed", extra={"request": kind})
            self._refuse(request, Refused("internal", "the server failed to do that, and has logged why"))

    def _check_access(self, kind: str) -> None:
        if self.is_stranger and kind not in OPEN_REQUESTS:
            raise keep_out()

    def _reply(self, request: Request, reply: Reply | bytes | None) -> None:
        if reply is None and request.ref is None:
            return
        frame = reply if isinstance(reply, bytes) else (reply or Done()).encode()
        work.charge(len(frame) * work.BYTE_SENT)
        self.send(frame if request.ref is None else b'{"ref":%d,%b' % (request.ref, frame[1:]))

    def _refuse(self, request: Request, refusal: Refused) -> None:
        refusal = refusal.with_contact(self.services.settings.contact)
        self.send(refusal.as_error(ref=request.ref, seq=getattr(request, "seq", None)).encode())
