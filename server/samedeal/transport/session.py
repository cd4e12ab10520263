"""One socket's conversation: requests are read, limited, and answered in order."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from pydantic import ValidationError

from samedeal.protocol.base import Reply, Request
from samedeal.protocol.errors import Refused
from samedeal.protocol.play import Play
from samedeal.protocol.session import Done
from samedeal.protocol.wire import Envelope, adapter, explain
from samedeal.racing.member import Member
from samedeal.transport.services import Services

Handler: TypeAlias = Callable[["Session", Any], Awaitable[Reply | None]]
BACKLOG = 128
_parse = adapter(Request).validator.validate_json
_OPENERS = ("hello", "sign_in", "visit", "ping")
log = logging.getLogger(__name__)


class Session(Member):
    __slots__ = ("_backlog", "_handlers", "address", "greeted", "services", "token")

    def __init__(
        self, send: Callable[[bytes], None], address: str, services: Services, handlers: Mapping[type, Handler]
    ) -> None:
        super().__init__(send)
        self.address = address
        self.services = services
        self.token = ""
        self.greeted = False
        self._handlers = handlers
        self._backlog: list[tuple[Request, int]] | None = None
        """While a request is being answered, those that arrived after it, and when."""

    def receive(self, frame: bytes) -> None:
        try:
            request: Request = _parse(frame)
        except ValidationError as invalid:
            self._refuse_invalid(frame, invalid)
            return
        now = self.services.clock.now()
        if self._backlog is None and type(request) is Play and self.stay and (attempt := self.stay.attempt):
            attempt.submit(request.seq, request.move, now)  # with no task and no queue: this is nearly every message
        elif self._backlog is None:
            self._backlog = [(request, now)]
            self.services.background.spawn(self._work_through(self._backlog))
        elif len(self._backlog) < BACKLOG:
            self._backlog.append((request, now))
        else:
            self._refuse(request, Refused("rate_limited", f"{BACKLOG} requests are already waiting for their answers"))

    def end(self) -> None:
        """The socket has closed. What it had already asked for is still done."""
        self.closed = True
        if self._backlog is None:
            self.services.roster.forget(self)

    def _play(self, play: Play, now: int) -> None:
        try:
            self.attempt.submit(play.seq, play.move, now)
        except Refused as refusal:
            self._refuse(play, refusal)

    async def _work_through(self, backlog: list[tuple[Request, int]]) -> None:
        try:
            while backlog:
                request, arrived = backlog.pop(0)
                if isinstance(request, Play):
                    self._play(request, arrived)
                else:
                    await self._answer(request)
        finally:
            self._backlog = None
            if self.closed:
                self.end()

    async def _answer(self, request: Request) -> None:
        kind = getattr(request, "type")  # noqa: B009
        try:
            self.services.limits.requests.spend(self)
            if not self.greeted and kind not in _OPENERS:
                raise Refused("hello_first", "say hello with a name first")
            reply = await self._handlers[type(request)](self, request)
        except Refused as refusal:
            self._refuse(request, refusal)
        except Exception:
            log.exception("a request failed", extra={"request": kind})
            self._refuse(request, Refused("internal", "the server failed to do that, and has logged why"))
        else:
            if reply or request.ref is not None:
                self.send((reply or Done()).model_copy(update={"ref": request.ref}).encode())

    def _refuse(self, request: Request, refusal: Refused) -> None:
        self.send(refusal.as_error(ref=request.ref, seq=getattr(request, "seq", None)).encode())

    def _refuse_invalid(self, frame: bytes, invalid: ValidationError) -> None:
        envelope = Envelope()
        with suppress(ValidationError):
            envelope = Envelope.model_validate_json(frame)
        self._refuse(envelope, explain(invalid))
