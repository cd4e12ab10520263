"""Fetching runs, so that a long one holds nobody else up."""

from samedeal.protocol.errors import Refused
from samedeal.storage.database import Database
from samedeal.storage.races import journal
from samedeal.storage.races.entry import Entry, PackedRun, unpack
from samedeal.storage.races.seats import SeatRow

LONG = 1000
"""Moves. A game that is played to win has a few hundred."""


async def fetch_packed(database: Database, seat: SeatRow) -> PackedRun:
    read = database.read_heavily if seat.last and seat.last.seq >= LONG else database.read
    packed = await read(journal.load_packed_run, seat.id)
    if seat.moves and packed == "[]":
        raise Refused("not_found", "that run has just been deleted")
    return packed


async def fetch(database: Database, seat: SeatRow) -> list[Entry]:
    return unpack(await fetch_packed(database, seat))
