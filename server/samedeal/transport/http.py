"""HTTP: the page, health checks, records and QR codes. It only reads; everything that writes goes over the socket."""

import asyncio
import io
import json
import logging
import re
from functools import cache
from http import HTTPStatus
from urllib.parse import parse_qs

import segno
from sqlalchemy import select
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from samedeal.clock import SECOND
from samedeal.protocol.errors import ErrorCode, Refused
from samedeal.protocol.schema import json_schema
from samedeal.protocol.typed import room_code
from samedeal.racing.replays.finished import race_runs
from samedeal.racing.replays.races import records
from samedeal.transport.files import TYPES, File, load_site
from samedeal.transport.services import Services

_PAGES = re.compile(
    r"|(daily|leaderboard|account|groups|games|(r|match|daily|replay|review|p|groups|g|games)/[^/]+"
    r"|(daily|ghost)/[^/]+/[^/]+)/?",
    re.IGNORECASE,
)
_RECORD = re.compile(r"races/([^/]+)/record")
_SAFETY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_STATUS: dict[ErrorCode, HTTPStatus] = {
    "no_such_room": HTTPStatus.NOT_FOUND,
    "not_found": HTTPStatus.NOT_FOUND,
    "sealed": HTTPStatus.FORBIDDEN,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
QR_LENGTH = 300
log = logging.getLogger(__name__)


class Site:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._base = services.settings.base_path
        self._files = load_site(self._base)
        self._downloads = services.limits.throttle(300, 30 * SECOND, "downloads from your address")

    def _route(self, request: Request) -> str:
        """The path below the site's root, whether or not a proxy has taken the sub-path off."""
        path = request.path.partition("?")[0]
        return path[len(self._base) :] if f"{path}/".startswith(self._base) else path.removeprefix("/")

    def is_socket(self, request: Request) -> bool:
        return self._route(request) == "ws"

    def allows_origin(self, request: Request) -> bool:
        """Programs send no Origin. A page must be one of ours."""
        public = self._services.settings.public_url
        ours = {host.lower() for host in request.headers.get_all("Host")}
        if public:
            ours.add(str(public).split("/")[2])
        return all(origin.lower().partition("://")[2] in ours for origin in request.headers.get_all("Origin"))

    async def respond(self, request: Request, address: str) -> Response:
        try:
            response = await self._get(request, address)
        except Refused as refusal:
            response = _text(_STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST), refusal.message)
        except Exception:
            log.exception("an HTTP request failed")
            response = _text(HTTPStatus.INTERNAL_SERVER_ERROR, "the server failed to do that, and has logged why")
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _get(self, request: Request, address: str) -> Response:
        route, database = self._route(request), self._services.database
        if request.method not in ("GET", "HEAD"):
            return _response(HTTPStatus.METHOD_NOT_ALLOWED, TYPES[".txt"], b"only GET and HEAD\n", Allow="GET, HEAD")
        if file := self._files.get("index.html" if _PAGES.fullmatch(route) else route):
            return _file(request, file)
        if route == "protocol.json":
            return _file(request, _schema())
        if route == "healthz":
            return _text(HTTPStatus.OK, "ok")
        if route == "readyz":
            await database.read(lambda connection: connection.scalar(select(1)))
            return _text(HTTPStatus.OK, "ready" if self._services.hub.bus.healthy else "ready, without the bus")
        if route == "qr.svg":
            self._downloads.spend(address)
            return _qr(parse_qs(request.path.partition("?")[2]).get("text", [""])[0])
        if race := _RECORD.fullmatch(route):
            self._downloads.spend(address)
            lines = await asyncio.to_thread(records, await database.read(race_runs, room_code(race[1])))
            body = "".join(f"{record.model_dump_json(exclude_none=True)}\n" for record in lines).encode()
            download = {"Content-Disposition": f'attachment; filename="samedeal-{lines[0].race}.jsonl"'}
            return _response(HTTPStatus.OK, "application/jsonl; charset=utf-8", body, **download)
        raise Refused("not_found", "there is no such page")


@cache
def _schema() -> File:
    return File.of(TYPES[".json"], json.dumps(json_schema()).encode())


def _qr(text: str) -> Response:
    if not 0 < len(text.encode()) <= QR_LENGTH:
        raise Refused("bad_message", f"give ?text= of 1 to {QR_LENGTH} bytes")
    image = io.BytesIO()
    segno.make_qr(text, mask=0).save(image, kind="svg", light="white", omitsize=True, border=2)
    return _response(HTTPStatus.OK, TYPES[".svg"], image.getvalue())


def _file(request: Request, file: File) -> Response:
    headers = {"ETag": file.etag, "Vary": "Accept-Encoding"}
    if any(file.etag in tags for tags in request.headers.get_all("If-None-Match")):
        return _response(HTTPStatus.NOT_MODIFIED, file.content_type, b"", **headers)
    if any("gzip" in codings for codings in request.headers.get_all("Accept-Encoding")):
        return _response(HTTPStatus.OK, file.content_type, file.gzipped, **headers, **{"Content-Encoding": "gzip"})
    return _response(HTTPStatus.OK, file.content_type, file.plain, **headers)


def _text(status: HTTPStatus, text: str) -> Response:
    return _response(status, TYPES[".txt"], f"{text}\n".encode())


def _response(status: HTTPStatus, content_type: str, body: bytes, **extra: str) -> Response:
    headers = {"Content-Type": content_type, "Cache-Control": "no-cache", "Connection": "close", **extra}
    if status != HTTPStatus.NOT_MODIFIED:
        headers["Content-Length"] = str(len(body))
    if not content_type.startswith(("text/javascript", "text/css")):  # there the rest would only add weight
        headers |= _SAFETY
    return Response(status.value, status.phrase, Headers(headers), body)
