"""One TCP connection, on websockets' Sans-I/O layer: an HTTP request, or a WebSocket and its session."""

import asyncio
from collections.abc import Mapping
from http import HTTPStatus
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from samedeal.protocol.errors import Refused
from samedeal.transport.http import Site
from samedeal.transport.services import Services
from samedeal.transport.session import Handler, Session

QUIET_SECONDS = 45
"""A socket that is silent for this long is pinged, and dropped after as long again."""
CLOSING_SECONDS = 5
RESPONSE_SECONDS = 60
_TEXT = (Opcode.TEXT, Opcode.CONT)
_FRAMES_A_CHARGE = 16
"""Frames are counted against the rate in batches, which keeps the count off the path of most moves."""


class Port(Protocol):
    """What a socket needs of the listener that accepted it."""

    services: Services
    site: Site
    handlers: Mapping[type, Handler]
    sockets: set["Socket"]
    accepting: bool

    def flush_soon(self, connection: "Socket") -> None: ...


class Socket(asyncio.Protocol):
    __slots__ = (
        "_address",
        "_frames",
        "_heard",
        "_listener",
        "_parts",
        "_pinged",
        "_transport",
        "_wire",
        "due",
        "session",
    )
    _transport: asyncio.Transport

    def __init__(self, listener: Port) -> None:
        self._listener = listener
        self._wire = ServerProtocol(max_size=listener.services.settings.max_frame_bytes)
        self._address: str | None = None
        self._parts = b""
        self._frames = self._heard = 0
        self._pinged = False
        self.session: Session | None = None
        self.due = 0.0
        """When `look_in` is next wanted, in the event loop's time."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        settings = self._listener.services.settings
        self._transport.set_write_buffer_limits(settings.write_buffer_bytes)
        self._listener.sockets.add(self)
        self._allow(settings.hello_seconds)
        if not transport.get_extra_info("peername"):  # it has gone already
            self._transport.abort()
        elif not self._listener.services.limits.is_proxy(self._peer):
            self._count_against([])

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.sockets.discard(self)
        if self._address:
            self._listener.services.limits.release(self._address)
        self._end_session()
        self._wire.receive_eof()

    def pause_writing(self) -> None:
        if self.session:  # it has stopped reading, and a room never waits for a socket
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        wire = self._wire
        wire.receive_data(data)
        for event in wire.events_received():
            if isinstance(event, Frame):
                self._frame_received(event)
            elif isinstance(event, Request) and not wire.close_expected():
                self._request_received(event)
        self.flush()

    def send(self, message: bytes) -> None:
        if self._wire.state is OPEN:
            self._wire.send_text(message)
            self._listener.flush_soon(self)

    def ping(self) -> None:
        if self._wire.state is OPEN:
            self._wire.send_ping(b"")
            self._listener.flush_soon(self)

    def close(self, code: CloseCode, reason: str = "") -> None:
        if self._wire.state is OPEN:
            self._wire.fail(code, reason)
            self.flush()
        else:
            self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def look_in(self) -> None:
        """Deal with a socket that is late to say hello, silent, or slow to close."""
        if self.session is None or (self._pinged and self._heard == self._frames):
            self._transport.abort()
        elif not self.session.greeted:
            self.close(CloseCode.POLICY_VIOLATION, "no hello in time")
        else:
            self._pinged, self._heard = self._heard == self._frames, self._frames
            self._allow(QUIET_SECONDS)
            if self._pinged:
                self.ping()

    def _frame_received(self, frame: Frame) -> None:
        if not (session := self.session) or not self._listener.accepting:
            return
        self._frames += 1
        if not self._frames % _FRAMES_A_CHARGE:
            try:
                session.services.limits.messages.spend(session, _FRAMES_A_CHARGE)
            except Refused as refusal:
                self.send(refusal.as_error().encode())
                self.close(CloseCode.POLICY_VIOLATION, "too many messages")
                return
        if frame.opcode in _TEXT:
            self._parts += frame.data
            if frame.fin:
                message, self._parts = self._parts, b""
                session.receive(message)
        elif frame.opcode is Opcode.PONG:
            session.receive_pong()
        elif frame.opcode is Opcode.BINARY:
            self.close(CloseCode.UNSUPPORTED_DATA, "messages are JSON in text frames")

    def _request_received(self, request: Request) -> None:
        listener = self._listener
        if not (self._address or self._count_against(request.headers.get_all("X-Forwarded-For"))):
            return
        assert self._address
        if not listener.site.is_socket(request):
            self._allow(RESPONSE_SECONDS)
            self._transport.pause_reading()
            listener.services.background.spawn(self._serve(request, self._address))
        elif not listener.site.allows_origin(request):
            self._respond(self._wire.reject(HTTPStatus.FORBIDDEN, "Other sites' pages cannot open this socket.\n"))
        else:
            self._respond(self._wire.accept(request))
            if self._wire.state is OPEN:
                self.session = Session(self.send, self.ping, self._address, listener.services, listener.handlers)

    async def _serve(self, request: Request, address: str) -> None:
        response = await self._listener.site.respond(request, address)
        if not self._transport.is_closing():
            self._transport.write(response.serialize())
            self._transport.close()

    def _respond(self, response: Response) -> None:
        self._wire.send_response(response)
        self.flush()

    def _count_against(self, forwarded_for: list[str]) -> bool:
        limits = self._listener.services.limits
        address = limits.client_address(self._peer, forwarded_for)
        if limits.admit(address):
            self._address = address
        else:
            self._respond(self._wire.reject(HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address.\n"))
        return self._address is not None

    def flush(self) -> None:
        for data in self._wire.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:  # the end of what we have to say; reading on lets the last words arrive
                self._transport.write_eof()
                self._end_session()
                self._allow(CLOSING_SECONDS)

    def _end_session(self) -> None:
        if session := self.session:
            self.session = None
            # Not at once: a failed write can close a socket in the middle of a room's broadcast.
            asyncio.get_running_loop().call_soon(session.end)

    def _allow(self, seconds: float) -> None:
        self.due = asyncio.get_running_loop().time() + seconds

    @property
    def _peer(self) -> str:
        return str(self._transport.get_extra_info("peername")[0])
