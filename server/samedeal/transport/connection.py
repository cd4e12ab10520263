"""One HTTP connection. uvicorn speaks the protocol; this adds limits, deadlines and the hand-over to a `Socket`."""

import asyncio
import sys
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Protocol, cast

import h11
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from samedeal.transport import descriptors
from samedeal.transport.handshake import Declined, accept
from samedeal.transport.http import Site
from samedeal.transport.socket import CLOSING_SECONDS, Port, Socket, stop_writing

HEADER_BYTES = 32 * 1024
IDLE_SECONDS = 30
RESPONSE_SECONDS = 60
_SLICE_BYTES = 4096
"""h11 measures a request's head only while it is incomplete, so it is given a little at a time."""
_TOO_MANY = "too many connections from your address"


class HttpPort(Port, Protocol):
    """What a connection needs of the listener that accepted it."""

    site: Site
    connections: set["Connection"]


class Connection(H11Protocol):
    def __init__(self, listener: HttpPort, config: Config, state: ServerState) -> None:
        super().__init__(config, state, app_state={})
        self.app = cast(Any, self._answer)
        self.tasks = set()  # its own rather than the server's, to be cancelled when the client goes
        self._listener = listener
        self._limits = listener.services.limits
        self._counted: str | None = None
        """The address whose limit this counts against. A proxy's connection carries one client after another."""
        self._idle = False
        self._reading = True
        self.due = 0.0
        """When `look_in` is next wanted, in the listener's time."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._listener.connections.add(self)
        self._allow(self._listener.services.settings.hello_seconds)
        shortage = descriptors.shortage(transport.get_extra_info("socket").fileno())
        if not self.client or shortage is descriptors.Shortage.SEVERE:  # with no client, it has gone already
            self.abort()
        elif shortage:
            self._turn_away(HTTPStatus.SERVICE_UNAVAILABLE, "the server is full: try again shortly")
        elif not self._limits.is_proxy(self.client[0]) and not self._count(self._address([])):
            self._turn_away(HTTPStatus.TOO_MANY_REQUESTS, _TOO_MANY)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_reading()
        self._leave()

    def data_received(self, data: bytes) -> None:
        if self._idle:
            self._idle = False
            self._allow(self._listener.services.settings.hello_seconds)
        for start in range(0, len(data), _SLICE_BYTES):
            if self._reading:
                super().data_received(data[start : start + _SLICE_BYTES])

    def look_in(self) -> None:
        """Deal with a client that is slow to ask, to read or to leave."""
        if self._reading and self._half_sent:
            self._turn_away(HTTPStatus.REQUEST_TIMEOUT, "the request did not arrive in time")
        else:
            self.abort()

    def shutdown(self) -> None:
        """Close, once any answer under way has been sent."""
        if self._reading and self.cycle and not self.cycle.response_complete:
            self.cycle.keep_alive = False
        else:
            self.transport.close()

    def abort(self) -> None:
        self._reading = False
        self.transport.abort()

    def send_400_response(self, msg: str) -> None:
        error = cast(h11.RemoteProtocolError, sys.exception())
        error.__traceback__ = None  # a cycle, which would keep all that was read
        if error.error_status_hint == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
            too_large = f"the address and headers of a request have at most {HEADER_BYTES // 1024} KB"
            self._turn_away(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, too_large)
        else:
            self._turn_away(HTTPStatus.BAD_REQUEST, "this is not valid HTTP: is the address percent-encoded?")

    def on_response_complete(self) -> None:
        self._idle = True
        self._allow(RESPONSE_SECONDS)
        if self.client and self._limits.is_proxy(self.client[0]):
            self._release()
        super().on_response_complete()

    def _should_upgrade(self) -> bool:
        """Any GET of the socket's path is a handshake, so that one which lacks a header is told which."""
        return self.scope["method"] == "GET" and self._listener.site.route(self.scope["path"]) == "/ws"

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        request, settings = HTTPConnection(dict(self.scope)), self._listener.services.settings
        address = self._address(request.headers.getlist("X-Forwarded-For"))
        try:
            if not self._count(address):
                raise Declined(HTTPStatus.TOO_MANY_REQUESTS, _TOO_MANY)
            self.transport.write(accept(request, settings.public_url))
        except Declined as declined:
            self._turn_away(declined.status, declined.reason)
            return
        socket = Socket(self._listener, address, self.due)
        self._counted = None  # the socket releases it
        self._reading = False
        self._leave()
        self.transport.set_protocol(socket)
        socket.connection_made(self.transport)
        socket.data_received(self.conn.trailing_data[0])

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        site, request = self._listener.site, HTTPConnection(scope)
        address = self._address(request.headers.getlist("X-Forwarded-For"))
        scope["client"] = address, 0
        with suppress(asyncio.CancelledError):  # the client has gone
            # No route takes a body, but many clients read no answer until they have sent theirs.
            while (await receive()).get("more_body"):
                pass
            self._idle = False
            self._allow(RESPONSE_SECONDS)
            if not (site.is_health_check(scope["path"]) or self._count(address)):
                self._turn_away(HTTPStatus.TOO_MANY_REQUESTS, _TOO_MANY)
                return
            if self._limits.is_crowded(address):  # idle connections must not use up a classroom's sockets
                self.cycle.keep_alive = False
            await site(scope, receive, send)

    def _turn_away(self, status: HTTPStatus, reason: str) -> None:
        """Answer, and then discard what still comes: closing on unread bytes would reset the line and lose this."""
        self._stop_reading()
        self._idle = False
        self._allow(CLOSING_SECONDS)
        if not self.transport.is_closing():
            self.transport.write(_last_words(status, reason))
            stop_writing(self.transport)
            self.flow.resume_reading()

    def _stop_reading(self) -> None:
        self._reading = False
        self._unset_keepalive_if_required()
        if self.cycle:
            self.cycle.disconnected = True
        for task in self.tasks:
            task.cancel()

    def _leave(self) -> None:
        self._release()
        self._listener.connections.discard(self)
        self.connections.discard(self)
        del self.app, self.cycle  # both lead back here, and cycles are seldom collected

    def _address(self, forwarded_for: list[str]) -> str:
        assert self.client
        return self._limits.client_address(self.client[0], forwarded_for)

    def _count(self, address: str) -> bool:
        if not self._counted and self._limits.admit(address):
            self._counted = address
        return self._counted is not None

    def _release(self) -> None:
        if self._counted:
            self._limits.release(self._counted)
            self._counted = None

    def _allow(self, seconds: float) -> None:
        self.due = self._listener.now() + seconds

    @property
    def _half_sent(self) -> bool:
        if self.conn.their_state is h11.IDLE:
            return bool(self.conn.trailing_data[0])
        return self.conn.their_state is h11.SEND_BODY


def _last_words(status: HTTPStatus, reason: str) -> bytes:
    body = f"{reason}\n".encode()
    headers = [
        f"HTTP/1.1 {status.value} {status.phrase}",
        "Connection: close",
        f"Content-Length: {len(body)}",
        "Content-Type: text/plain; charset=utf-8",
        "X-Content-Type-Options: nosniff",
    ]
    return "\r\n".join([*headers, "", ""]).encode() + body
