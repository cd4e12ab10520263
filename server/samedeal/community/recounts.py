"""Works a player's careers and board rows out again from their results, after a void, a ban or the like.

A short history is recounted in the caller's transaction. A long one stays in a queue in SQL, where any process finds
it. It is added up by reads, and then only the rows that differ are written, a batch at a time. So no move waits long,
no board shows half a count, and a process that is killed leaves nothing to undo.
"""

from sqlalchemy import Connection

from samedeal.community import boards
from samedeal.community.pacing import gently
from samedeal.community.results import add_to_career
from samedeal.storage.community import boards as board_rows
from samedeal.storage.community import careers, players, recounts, shifts
from samedeal.storage.community.careers import Career
from samedeal.storage.community.recounts import Job
from samedeal.storage.community.shifts import Shift
from samedeal.storage.database import Database

BATCH = 200
"""Results or board rows, to a transaction."""


def recount(connection: Connection, now: int, player_id: int, *, at_once: int | None = None) -> None:
    """Ends every change to what a locked player's results count for. `at_once` is the most to count here and now."""
    work = _Recount(connection, recounts.queue(connection, player_id))
    if not careers.has_more_results(connection, player_id, than=BATCH if at_once is None else at_once):
        work.catch_up(connection)
        work.store(connection, now, work.boards(connection), last=True)


async def sweep(database: Database) -> None:
    """Do all that is queued. Processes that do so at the same time come to the same rows."""
    while work := await database.read(_next_recount):
        await _see_through(database, work)
    while shift := await database.read(shifts.oldest):
        await gently(database.write(_shift_batch, shift))


class _Recount:
    def __init__(self, connection: Connection, job: Job) -> None:
        player = players.by_id(connection, job.player_id)
        self._job = job
        self._listed = bool(player and player.listed)
        self._counted_to = 0
        self._careers: dict[str, Career] = {}
        self._places = boards.Places()

    def count_more(self, connection: Connection) -> bool:
        """Returns whether there may be more. Nobody sees the careers of the banned, and an unban counts them."""
        if not self._listed:
            return False
        batch = careers.results_after(connection, self._job.player_id, self._counted_to, BATCH)
        for result in batch:
            add_to_career(self._careers.setdefault(result.game, Career(result.player_id, result.game)), result)
            self._places.add(result)
            self._counted_to = result.id
        return len(batch) == BATCH

    def catch_up(self, connection: Connection) -> None:
        while self.count_more(connection):
            pass
        self._places.rate(self._careers.values())

    def boards(self, connection: Connection) -> list[str]:
        """Those that the player is on, or should be. Dailies come last, and the newest of each game first."""
        self.catch_up(connection)
        return sorted(self._places.boards().union(board_rows.of_player(connection, self._job.player_id)), reverse=True)

    def store(self, connection: Connection, now: int, batch: list[str], *, last: bool) -> bool:
        """Returns False, having changed nothing, if the job has been replaced or another process has finished it."""
        player_id = self._job.player_id
        players.lock(connection, player_id)
        if not recounts.is_queued(connection, self._job):
            return False
        self.catch_up(connection)  # with the races that have closed meanwhile
        boards.correct(connection, player_id, batch, self._places)
        if last:
            if self._listed:
                careers.replace(connection, player_id, self._careers.values())
            recounts.remove(connection, self._job)
            players.touch(connection, now, player_id)
        return True


def _next_recount(connection: Connection) -> _Recount | None:
    job = recounts.oldest(connection)
    return _Recount(connection, job) if job else None


async def _see_through(database: Database, work: _Recount) -> None:
    while await gently(database.read(work.count_more)):
        pass
    left = await database.read(work.boards)
    while await gently(database.write(work.store, left[:BATCH], last=len(left) <= BATCH)) and len(left) > BATCH:
        del left[:BATCH]


def _shift_batch(connection: Connection, now: int, shift: Shift) -> None:
    players.lock(connection, shift.player_id)
    if shifts.advance(connection, shift.id, BATCH):
        players.touch(connection, now, shift.player_id)
