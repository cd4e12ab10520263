"""HTTP: the page, health checks, records and QR codes. It only reads; everything that writes goes over the socket."""

import asyncio
import json
import logging
import re
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from functools import cache
from http import HTTPStatus
from urllib.parse import unquote

from sqlalchemy import select
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from samedeal import work
from samedeal.clock import SECOND
from samedeal.protocol.errors import ErrorCode, Refused
from samedeal.protocol.schema import json_schema
from samedeal.protocol.typed import pass_in, room_code
from samedeal.transport.files import PAGE, TYPES, File, load_site
from samedeal.transport.privacy import keep_out
from samedeal.transport.qr import qr_svg
from samedeal.transport.services import Services

_PAGES = re.compile(
    r"|(daily|leaderboard|account|moderators|groups|games|(r|match|daily|replay|review|p|groups|g|games)/[^/]+"
    r"|(daily|ghost)/[^/]+/[^/]+)/?",
    re.IGNORECASE,
)
_SAFETY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_STATUS: dict[ErrorCode, HTTPStatus] = {
    "no_such_room": HTTPStatus.NOT_FOUND,
    "not_found": HTTPStatus.NOT_FOUND,
    "not_allowed": HTTPStatus.UNAUTHORIZED,
    "bad_token": HTTPStatus.UNAUTHORIZED,
    "banned": HTTPStatus.UNAUTHORIZED,
    "sealed": HTTPStatus.FORBIDDEN,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
QR_LENGTH = 300
log = logging.getLogger(__name__)


class Site:
    """An ASGI application. A route is cancelled if its client hangs up, and may raise `Refused`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._base = unquote(services.settings.base_path)
        self._files = load_site(services.settings.base_path, site_name=services.settings.site_name)
        self._downloads = services.limits.throttle(300, 30 * SECOND, "downloads from your address")
        self._probe: asyncio.Task[object] | None = None
        open_to_all = [
            Route("/healthz", self._health),
            Route("/readyz", self._readiness),
            Route("/protocol.json", self._protocol),
        ]
        routes = [
            Route("/qr.svg", self._qr_code),
            Route("/races/{code}/record", self._record),
            Route("/{path:path}", self._client),
        ]
        self._router = Router([*open_to_all, *routes], redirect_slashes=False)
        self._strangers_router = Router([*open_to_all, Route("/{path:path}", self._door)], redirect_slashes=False)

    def route(self, path: str) -> str:
        """The path from the site's root, whether or not a proxy has taken the sub-path off."""
        return f"/{path[len(self._base) :] if f'{path}/'.startswith(self._base) else path.removeprefix('/')}"

    def is_health_check(self, path: str) -> bool:
        return self.route(path) in ("/healthz", "/readyz")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if not self.is_health_check(scope["path"]):
                await self._charge(_address(Request(scope)))
            if scope["method"] in ("GET", "HEAD"):
                request = Request({**scope, "path": self.route(scope["path"]), "state": {"site_pass": None}})
                router = self._router if await self._is_inside(request) else self._strangers_router
                await router(request.scope, receive, send)
                return
            response = _text("only GET and HEAD", HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"})
        except Refused as refusal:
            refusal.__traceback__ = None  # one from the database is in a cycle, which would keep the whole request
            status = _STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST)
            challenge = {"WWW-Authenticate": "Bearer"} if status is HTTPStatus.UNAUTHORIZED else {}
            response = _text(refusal.message, status, challenge)
        except Exception:
            log.exception("an HTTP request failed")
            response = _text("the server failed to do that, and has logged why", HTTPStatus.INTERNAL_SERVER_ERROR)
        await response(scope, receive, send)

    async def _charge(self, address: str) -> None:
        """Apart from the allowance of the address's visitors, so that heavy reading keeps nobody from the page."""
        async with self._services.budget.metering(address, ("http", address)):
            work.charge(work.HTTP_REQUEST)

    async def _is_inside(self, request: Request) -> bool:
        """A private site goes by `Authorization`, which logs leave out. It notes the pass for the asker's links."""
        privacy, address = self._services.privacy, _address(request)
        scheme, _, shown = request.headers.get("Authorization", "").partition(" ")
        if not privacy.is_private or scheme.lower() not in ("bearer", "key"):
            return not privacy.is_private
        async with self._services.budget.metering(address, None):
            if scheme.lower() == "bearer":
                request.state.site_pass = await privacy.pass_for_token(shown)
            else:
                await privacy.check(address, unquote(shown))
                request.state.site_pass = pass_in(shown)
        return True

    async def _health(self, request: Request) -> Response:
        return _text("ok")

    async def _readiness(self, request: Request) -> Response:
        """All who ask at once share one query, so that no client can hold up the load balancer's."""
        services = self._services
        if not self._probe or self._probe.done():
            self._probe = services.background.spawn(services.database.read(lambda db: db.scalar(select(1))))
        await asyncio.shield(self._probe)
        return _text("ready" if services.hub.bus.healthy else "ready, without the bus")

    async def _protocol(self, request: Request) -> Response:
        return _file(request, _schema())

    async def _qr_code(self, request: Request) -> Response:
        text = request.query_params.get("text", "")
        if not 0 < len(text.encode()) <= QR_LENGTH:
            raise Refused("bad_message", f"give ?text= of 1 to {QR_LENGTH} bytes")
        if site_pass := request.state.site_pass:  # added here, since in the query it would reach a proxy's log
            text += f"#{site_pass}"
        async with self._metering(request):
            await work.prepay(len(text) * work.QR_LETTER)
            return _response(await self._services.workers.run(qr_svg, text), TYPES[".svg"])

    async def _record(self, request: Request) -> Response:
        code = room_code(request.path_params["code"])
        async with self._metering(request):
            body = await self._services.archive.record(code)
            await work.prepay(len(body) * work.BYTE_SENT)
        return _download(body, "application/jsonl; charset=utf-8", f"samedeal-{code}.jsonl")

    def _metering(self, request: Request) -> AbstractAsyncContextManager[None]:
        address = _address(request)
        self._downloads.spend(address)
        return self._services.budget.metering(address, address)

    async def _client(self, request: Request) -> Response:
        if file := self._file_at(request.path_params["path"]):
            return _file(request, file)
        raise Refused("not_found", "there is no such page")

    async def _door(self, request: Request) -> Response:
        """A stranger gets the client as it was read at the start, which holds nothing of any player's."""
        if file := self._file_at(request.path_params["path"]):
            return _file(request, file)
        raise keep_out()

    def _file_at(self, path: str) -> File | None:
        return self._files.get(PAGE if _PAGES.fullmatch(path) else path)


@cache
def _schema() -> File:
    return File(TYPES[".json"], json.dumps(json_schema()).encode())


def _address(request: Request) -> str:
    """The client's, as limits know it: from behind any trusted proxy."""
    assert request.client
    return request.client.host


def _file(request: Request, file: File) -> Response:
    headers = {"ETag": file.etag, "Vary": "Accept-Encoding"}
    if file.immutable:
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if any(file.etag in tags for tags in request.headers.getlist("If-None-Match")):
        return _response(b"", file.content_type, HTTPStatus.NOT_MODIFIED, headers)
    if any("gzip" in codings for codings in request.headers.getlist("Accept-Encoding")):
        return _response(file.gzipped, file.content_type, headers=headers | {"Content-Encoding": "gzip"})
    return _response(file.plain, file.content_type, headers=headers)


def _download(body: bytes, content_type: str, name: str) -> Response:
    return _response(body, content_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _text(text: str, status: HTTPStatus = HTTPStatus.OK, headers: Mapping[str, str] = {}) -> Response:
    return _response(f"{text}\n".encode(), TYPES[".txt"], status, {"Cache-Control": "no-store", **headers})


def _response(
    body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK, headers: Mapping[str, str] = {}
) -> Response:
    return Response(body, status.value, {"Cache-Control": "no-cache", **_SAFETY, **headers}, content_type)
