"""What every process does once a second. It goes by SQL, so nothing depends on the bus or on any one process living."""

from dataclasses import dataclass

from sqlalchemy import Connection

from samedeal.background import tolerating
from samedeal.clock import SECOND
from samedeal.racing.live.hub import Hub
from samedeal.racing.live.series import LOBBY_LIFE
from samedeal.racing.starter import Starter
from samedeal.storage.community import players
from samedeal.storage.races import rooms, rounds, seats

COMMIT_LAG = 8 * SECOND
"""A change is stamped when its transaction begins, so each look goes back this far before the last one."""
TIDY_EVERY = 10 * SECOND


@dataclass
class _Findings:
    changed_rooms: list[tuple[int, int, int]]
    changed_players: set[int]
    unsealed_rounds: set[int]
    due: list[int]
    round_over: bool


class Sweeper:
    def __init__(self, hub: Hub, starter: Starter) -> None:
        self._hub = hub
        self._starter = starter
        self._looked_at = hub.clock.now()
        self._tidy_due = 0

    async def sweep(self) -> None:
        hub, now = self._hub, self._hub.clock.now()
        tidying = now >= self._tidy_due
        found = await hub.database.read(_look, now, self._looked_at - COMMIT_LAG, tidying)
        self._looked_at = now
        self._pass_on(found)
        hub.do_chores()
        for room_id in found.due:
            with tolerating():  # one bad room must not hold up the rest
                self._starter.take_up(await hub.settle(room_id))
        if found.round_over:
            await hub.database.write(rounds.unseal)
        if tidying:
            self._tidy_due = now + TIDY_EVERY
            await hub.database.write(_expire_lobbies)

    def _pass_on(self, found: _Findings) -> None:
        """A room also looks different, with no new version, once a player is renamed or its round is unsealed."""
        for changed in found.changed_rooms:
            self._hub.notice(*changed)
        for series in self._hub.series.values() if found.changed_players or found.unsealed_rounds else ():
            for state in series.newest, *(room.state for room in series.rooms.values()):
                named = {state.room.host_id, *(seat.player_id for seat in state.seats)}
                if named & found.changed_players or (state.sealed and state.room.round_id in found.unsealed_rounds):
                    self._hub.refresh(state.room.id)


def _look(connection: Connection, now: int, since: int, tidying: bool) -> _Findings:
    changed_players = set(players.changed_since(connection, since))
    due = rooms.due(connection, now)
    due += seats.rooms_of_the_gone(connection, since) if changed_players else []
    due += seats.rooms_left_behind(connection) if tidying else []
    return _Findings(
        changed_rooms=rooms.changed_since(connection, since),
        changed_players=changed_players,
        unsealed_rounds=rounds.unsealed_since(connection, since),
        due=list(dict.fromkeys(due)),
        round_over=rounds.any_over(connection, now),
    )


def _expire_lobbies(connection: Connection, now: int) -> None:
    rooms.delete_lobbies(connection, now - LOBBY_LIFE)
