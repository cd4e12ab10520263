"""What a request costs, in milliseconds of a server's time. The costs are estimates, so the same work costs the same.

Whoever answers a request opens a `Meter`. Code at any depth below can then charge it, knowing nothing of the asker.
"""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass

REQUEST = 0.1
GREETING = 1.0
"""With the handshake that came before it."""
HTTP_REQUEST = 0.4
STATEMENT = 0.15
MOVE_READ = 0.002
MOVE_REPLAYED = 0.015
BYTE_SENT = 0.00001
HINT = 5.0
QR_LETTER = 0.03


@dataclass(slots=True)
class Meter:
    book: Callable[[float], Awaitable[None]]
    """Takes a cost from the asker's allowance, and waits until the allowance covers it. May raise `Refused`."""
    owed: float = 0


METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


def charge(cost: float) -> None:
    """For work that is done. It delays the asker's next request."""
    if meter := METER.get():
        meter.owed += cost


async def prepay(cost: float) -> None:
    """Before heavy work, so that many requests at once cannot all begin on the same allowance."""
    if meter := METER.get():
        await meter.book(cost)
        meter.owed -= cost
