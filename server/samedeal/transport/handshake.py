"""Whether a request may open a socket. Where a proxy's set-up is the likely reason why not, the log says so."""

import logging
import re
from http import HTTPStatus

from pydantic import HttpUrl
from starlette.requests import HTTPConnection
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHandshake, InvalidUpgrade
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

_HANDSHAKE_HEADERS = ("connection", "upgrade", "sec-websocket-key", "sec-websocket-version")
_SCHEME_AND_USUAL_PORT = re.compile(r"^\w+://|:(80|443)$")
_LOGGED_CHARACTERS = 200
_checker = ServerProtocol()
log = logging.getLogger(__name__)


class Declined(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason


def accept(request: HTTPConnection, public_url: HttpUrl | None) -> bytes:
    """The answer that opens the socket."""
    key = _answer_to_key(request)
    _check_origin(request, public_url)
    headers = Headers({"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Accept": key})
    return Response(HTTPStatus.SWITCHING_PROTOCOLS.value, HTTPStatus.SWITCHING_PROTOCOLS.phrase, headers).serialize()


def _answer_to_key(request: HTTPConnection) -> str:
    try:
        headers = Headers((name, value) for name, value in request.headers.items() if name in _HANDSHAKE_HEADERS)
        return _checker.process_request(Request("/ws", headers))[0]
    except InvalidUpgrade:
        if "Sec-WebSocket-Key" in request.headers:
            remedy = "have it use HTTP/1.1, and pass on the headers Upgrade and Connection"
            log.warning("a proxy is not passing sockets on", extra={"remedy": remedy})
        raise Declined(HTTPStatus.UPGRADE_REQUIRED, "this address takes only WebSockets") from None
    except (InvalidHandshake, ValueError) as error:
        raise Declined(HTTPStatus.BAD_REQUEST, f"this is not a WebSocket handshake: {error}") from None


def _check_origin(request: HTTPConnection, public_url: HttpUrl | None) -> None:
    """Programs send no Origin. A page must be one of ours."""
    host = request.headers.get("Host", "")
    ours = {_site_of(host), _site_of(str(public_url).split("/")[2] if public_url else host)}
    for origin in request.headers.getlist("Origin"):
        if _site_of(origin) not in ours:
            facts = {
                "origin": origin[:_LOGGED_CHARACTERS],
                "host": host[:_LOGGED_CHARACTERS],
                "remedy": "if that origin is this site, set SAMEDEAL_PUBLIC_URL to the site's address, or have the "
                "proxy pass on Host with its port (in nginx: proxy_set_header Host $http_host)",
            }
            log.warning(
                "a page was refused a socket, as its Origin is neither the Host nor the public URL", extra=facts
            )
            raise Declined(HTTPStatus.FORBIDDEN, "other sites' pages cannot open this socket")


def _site_of(address: str) -> str:
    return _SCHEME_AND_USUAL_PORT.sub("", address.lower())
