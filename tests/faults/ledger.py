"""All that players were promised, and the check that the database kept every promise."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from samedeal.clock import Clock
from samedeal.community import ratings
from samedeal.engine import Score, ranks, score
from samedeal.protocol.play import Moved
from samedeal.protocol.rooms import Standing
from samedeal.racing.rooms.state import RoomState, find_room, first_position, state_of
from samedeal.storage.community import careers
from samedeal.storage.database import Database
from samedeal.storage.drivers.connect import connect
from samedeal.storage.races import journal
from samedeal.storage.races.seats import SeatRow
from samedeal_client import Client


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    database = connect(url, Clock(ZoneInfo("UTC")))
    try:
        yield database
    finally:
        await database.close()


class Ledger:
    def __init__(self) -> None:
        self.moves: defaultdict[tuple[str, int], set[tuple[int, str]]] = defaultdict(set)
        """Each acknowledged seq and move, by room and player."""
        self.results: defaultdict[str, list[list[Standing]]] = defaultdict(list)
        """By room, as each player was shown them."""

    def acknowledged(self, code: str, player: Client, moved: Moved) -> None:
        assert player.player
        self.moves[code, player.player.id].add((moved.seq, moved.move))

    async def wait_for_results(self, player: Client) -> list[Standing]:
        standings = await player.wait_for_results()
        self.results[player.room.code].append(standings)
        return standings

    async def audit(self, database_url: str) -> None:
        assert self.moves
        assert {code for code, _ in self.moves} <= set(self.results), "a race has no result"
        async with open_database(database_url) as database:
            races = [await database.read(self._audit_race, code) for code in self.results]
            await database.read(_audit_ratings, races)

    def _audit_race(self, connection: Connection, code: str) -> RoomState:
        state = state_of(connection, find_room(connection, code))
        scores = [self._audit_attempt(connection, state, seat) for seat in state.seats]
        assert [seat.rank for seat in state.seats] == ranks(scores), f"{code}: the ranks are not the journal's"
        assert all(shown == state.standings for shown in self.results[code]), f"{code}: more than one result"
        return state

    def _audit_attempt(self, connection: Connection, state: RoomState, seat: SeatRow) -> Score:
        where, entries = f"{state.room.code}, {seat.name}", journal.load_run(connection, seat.id)
        assert [entry.seq for entry in entries] == list(range(1, len(entries) + 1)), f"{where}: a gap"
        assert [entry for entry in entries if entry.ending] == entries[-1:], f"{where}: not one ending, at the end"
        stored = {(entry.seq, entry.move) for entry in entries if entry.move}
        promised = self.moves.get((state.room.code, seat.public_id), set())
        assert promised <= stored, f"{where}: lost {sorted(promised - stored)}"
        assert stored <= promised, f"{where}: stored but never acknowledged {sorted(stored - promised)}"
        game = first_position(state.room)
        start, counts = game.cards, []
        for entry in entries:
            if entry.move:
                game.play(entry.move)
                counts.append((entry.at, game.cards))
        replayed = score(counts, start=start)
        result = seat.cards, seat.time, seat.moves, seat.ending == "won"
        assert result == (*replayed, len(stored), game.won), f"{where}: the result is not the journal's"
        return replayed


def _audit_ratings(connection: Connection, races: list[RoomState]) -> None:
    """Each race began with the rating that the one before it left, and the career counts it once."""
    played = defaultdict(list)
    for race in sorted(races, key=lambda race: race.room.id):
        for seat in race.people if race.unranked_because() is None else ():
            played[seat.public_id, race.room.game].append(seat)
    for (player_id, game), seats in played.items():
        career = careers.of_player(connection, player_id)[game]
        before, after = [seat.rating_before for seat in seats], [seat.rating_after for seat in seats]
        assert [*before, career.rating] == [ratings.START, *after], f"{seats[0].name}: a rating changed twice, or never"
        assert career.races == career.played == len(seats), f"{seats[0].name}: a race counts twice, or never"
