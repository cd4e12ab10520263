"""One WebSocket, from opening to closing: frames in, and each request matched with its answer."""

import asyncio
import errno
import random
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Self, TypeVar

from pydantic import BaseModel, ValidationError
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.connection import broadcast
from websockets.exceptions import ConnectionClosed, InvalidStatus, ProxyError, WebSocketException
from websockets.frames import CloseCode

from samedeal.protocol.base import Reply, Request
from samedeal.protocol.errors import Error
from samedeal.protocol.wire import HALF_A_CHARACTER, explain, parse_reply
from samedeal_client.address import Address
from samedeal_client.errors import SamedealError
from samedeal_client.proxy import proxy_for

Q = TypeVar("Q", bound=Request)
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 5.0
LARGEST_REPLY = 16 * 2**20
CLOSING_SECONDS = 1


async def back_off(failures: int) -> None:
    """Wait longer after each failure, and at random, so that a crowd does not come back at once."""
    await asyncio.sleep(random.uniform(0.2, 1) * min(FIRST_PAUSE * 2.0 ** min(failures, 10), LONGEST_PAUSE))


def compose(kind: type[Q], **fields: object) -> Q:
    """A request, or the very error that the server would give for it. None means the default."""
    given = {name: value for name, value in fields.items() if value is not None}
    try:
        for text in given.values():
            if isinstance(text, str):
                text.encode()
        return kind.model_validate(given, extra="forbid")
    except UnicodeEncodeError:
        raise SamedealError("bad_message", HALF_A_CHARACTER) from None
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        refusal = explain(invalid)
        raise SamedealError(refusal.code, refusal.message if fault["loc"] else fault["msg"]) from None


class Wire:
    def __init__(self, socket: ClientConnection, hear: Callable[[Reply], None]) -> None:
        self._socket = socket
        self._hear = hear
        self._refs = count(1)
        self._asked: dict[int, asyncio.Future[Reply]] = {}
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, address: Address, heartbeat: float, hear: Callable[[Reply], None]) -> Self:
        proxy = proxy_for(address)
        # Protocol pings, unlike the `ping` request, never wait behind a slow request.
        try:
            socket = await connect(
                address.socket,
                proxy=True if proxy else None,
                compression=None,
                max_size=LARGEST_REPLY,
                open_timeout=2 * heartbeat,
                ping_interval=heartbeat,
                ping_timeout=heartbeat,
                close_timeout=CLOSING_SECONDS,
            )
        except (OSError, WebSocketException) as fault:
            way = f" through the proxy at {proxy.host}:{proxy.port}" if proxy else ""
            raise SamedealError("unreachable", f"cannot reach {address.url}{way}: {_cause(fault)}") from fault
        return cls(socket, hear)

    @property
    def is_open(self) -> bool:
        return not self._reader.done()

    def send(self, request: Request) -> None:
        """Never waits. On a line that has dropped, it does nothing."""
        broadcast([self._socket], request.encode().decode())

    async def ask(self, request: Request) -> Reply:
        if not self.is_open:
            raise self._lost()
        ref = next(self._refs)
        answer = self._asked[ref] = asyncio.get_running_loop().create_future()
        self.send(request.model_copy(update={"ref": ref}))
        try:
            reply: Reply = await answer
        finally:
            del self._asked[ref]
        if isinstance(reply, Error):
            raise SamedealError(reply.code, reply.message)
        return reply

    async def ended(self) -> str:
        """Wait for the line to drop, and say why it did."""
        await asyncio.shield(self._reader)
        restart = self._socket.close_code == CloseCode.SERVICE_RESTART
        return "the server is restarting" if restart else self._socket.close_reason or "the connection dropped"

    async def close(self) -> None:
        await self._socket.close()
        await asyncio.wait([self._reader])

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while True:
                    if reply := _decode(await self._socket.recv(decode=False)):
                        self._hear(reply)
                        if (answer := self._asked.get(reply.ref or 0)) and not answer.done():
                            answer.set_result(reply)
        finally:
            for answer in self._asked.values():
                if not answer.done():
                    answer.set_exception(self._lost())

    def _lost(self) -> SamedealError:
        why = f": {self._socket.close_reason}" if self._socket.close_reason else ""
        return SamedealError("connection_lost", f"the connection dropped before the answer came{why}")


class _Unknown(BaseModel):
    """What can be read of a message from a newer server."""

    type: str
    ref: int | None = None
    seq: int | None = None
    code: str = ""
    message: str = ""


def _decode(frame: bytes) -> Reply | None:
    """Messages that this version does not know are passed over, unless someone is waiting for them."""
    with suppress(ValidationError):
        return parse_reply(frame)
    with suppress(ValidationError):
        unknown = _Unknown.model_validate_json(frame)
        if unknown.type == "error":
            return Error.model_construct(**unknown.model_dump())
        if unknown.ref is not None:
            unknown.code, unknown.message = "unreadable", f"this client is too old to read {unknown.type!r}"
            return Error.model_construct(**unknown.model_dump(include={"ref", "code", "message"}))
    return None


def _cause(fault: BaseException) -> str:
    match fault:
        case InvalidStatus(response=response):
            return f"it answers {response.status_code} {response.reason_phrase} where Samedeal should be"
        case ProxyError(__cause__=Exception() as cause):
            return _cause(cause)
        case OSError(errno=errno.ECONNREFUSED):
            return "no server is running there"
        case TimeoutError():
            return "it does not answer"
        case OSError(strerror=str(words)):
            return words
    return str(fault) or type(fault).__name__
