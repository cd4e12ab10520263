"""One line of the journal. It stands apart from the queries so that worker processes need not import SQLAlchemy."""

from operator import attrgetter
from typing import NamedTuple, NewType

from msgspec.json import Decoder

from samedeal.protocol.rooms import Ending


class Entry(NamedTuple):
    attempt_id: int
    seq: int
    at: int
    """Milliseconds from the start of the race."""
    move: str | None
    cards: int
    buried: int
    ending: Ending | None


PackedRun = NewType("PackedRun", str)
"""A run as the database gives it, which is cheap to hand to a worker process."""
_decode = Decoder(list[Entry]).decode


def unpack(packed: PackedRun) -> list[Entry]:
    return sorted(_decode(packed), key=attrgetter("seq"))


def timed_moves(run: list[Entry]) -> list[tuple[int, str]]:
    return [(entry.at, entry.move) for entry in run if entry.move]
