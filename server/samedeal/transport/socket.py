"""One open WebSocket and its session, on websockets' Sans-I/O layer."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from samedeal.protocol.errors import Refused
from samedeal.transport.services import Services
from samedeal.transport.session import Handler, Session

QUIET_SECONDS = 25
"""How often a socket is looked in on. A quiet one is pinged within twice this, and proxies commonly allow 60."""
UNANSWERED_PINGS = 2
CLOSING_SECONDS = 5
_TEXT = (Opcode.TEXT, Opcode.CONT)
_FRAMES_A_CHARGE = 16
"""Frames are counted against the rate in batches, which keeps the count off the path of most moves."""


def stop_writing(transport: asyncio.Transport) -> None:
    try:
        transport.write_eof()
    except OSError:  # the last write found that the client had gone, which only asyncio's own loop raises
        transport.abort()


class Port(Protocol):
    """What a socket needs of the listener that accepted it."""

    services: Services
    handlers: Mapping[type, Handler]
    sockets: set["Socket"]
    accepting: bool
    now: Callable[[], float]

    def flush_soon(self, connection: "Socket") -> None: ...


class Socket(asyncio.Protocol):
    __slots__ = (
        "_address",
        "_frames",
        "_heard",
        "_listener",
        "_parts",
        "_pings",
        "_transport",
        "_wire",
        "due",
        "session",
    )
    _transport: asyncio.Transport

    def __init__(self, listener: Port, address: str, hello_due: float) -> None:
        """The `address` has been admitted, and is released when the socket closes."""
        self._listener = listener
        self._wire = ServerProtocol(state=OPEN, max_size=listener.services.settings.max_frame_bytes)
        self._address = address
        self._parts = b""
        self._frames = self._heard = self._pings = 0
        self.session: Session | None = Session(self.send, self.ping, address, listener.services, listener.handlers)
        self.due = hello_due
        """When `look_in` is next wanted, in the listener's time."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(self._listener.services.settings.write_buffer_bytes)
        self._listener.sockets.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.sockets.discard(self)
        self._listener.services.limits.release(self._address)
        self._end_session()
        self._wire.receive_eof()
        # Both lead back to the wire and its buffer, and cycles are seldom collected.
        self._wire.parser.close()
        self._wire.parser_exc = None

    def pause_writing(self) -> None:
        if self.session:  # it has stopped reading, and a room never waits for a socket
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        wire = self._wire
        wire.receive_data(data)
        for frame in wire.events_received():
            self._frame_received(frame)  # type: ignore[arg-type]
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
        if self.session is None or (self._pings == UNANSWERED_PINGS and self._heard == self._frames):
            self._transport.abort()
        elif not self.session.greeted:
            if why := self.session.why_ungreeted:
                self.close(CloseCode.POLICY_VIOLATION, why)
        else:
            self._pings = self._pings + 1 if self._heard == self._frames else 0
            self._heard = self._frames
            self._allow(QUIET_SECONDS)
            if self._pings:
                self.ping()

    def _frame_received(self, frame: Frame) -> None:
        if not (session := self.session) or not self._listener.accepting:
            return
        self._frames += 1
        if not self._frames % _FRAMES_A_CHARGE:
            try:
                session.services.limits.messages.spend(session.sender, _FRAMES_A_CHARGE)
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

    def flush(self) -> None:
        for data in self._wire.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:  # the end of what we have to say; reading on lets the last words arrive
                stop_writing(self._transport)
                self._end_session()
                self._allow(CLOSING_SECONDS)

    def _end_session(self) -> None:
        if session := self.session:
            self.session = None
            # Not at once: a failed write can close a socket in the middle of a room's broadcast.
            asyncio.get_running_loop().call_soon(session.end)

    def _allow(self, seconds: float) -> None:
        self.due = self._listener.now() + seconds
