"""One line of the journal. It stands apart from the queries so that worker processes need not import SQLAlchemy."""

from typing import NamedTuple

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


def timed_moves(run: list[Entry]) -> list[tuple[int, str]]:
    return [(entry.at, entry.move) for entry in run if entry.move]
