"""What moderators can watch. Each reading checks the asker again, and a demotion is a change to a player."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from samedeal.clock import MINUTE
from samedeal.community.oversight import desk
from samedeal.protocol.community import PastAttempt
from samedeal.protocol.moderation import Cases, ModerationLog, PlayerFile
from samedeal.storage.changes import ANY_CASE, ANY_PLAYER, Change
from samedeal.transport.topics import Moment, Reading, Topic


def _unsealing(results: Iterable[PastAttempt | None]) -> set[Change]:
    return {("unsealed in", result.game) for result in results if result and result.sealed}


@dataclass(frozen=True)
class WaitingCases(Topic[Cases]):
    asker: int

    def read(self, connection: Connection, at: Moment) -> Reading[Cases]:
        reply = desk.waiting(connection, self.asker)
        rests_on = {ANY_PLAYER, ANY_CASE} | _unsealing(case.result for case in reply.rows)
        return Reading(reply, rests_on, expires_at=at.now + MINUTE)  # a report that expires leaves no row to say so


@dataclass(frozen=True)
class FileOnPlayer(Topic[PlayerFile]):
    asker: int
    player_id: int
    cursor: str | None

    def read(self, connection: Connection, at: Moment) -> Reading[PlayerFile]:
        reply = desk.player_file(connection, self.asker, self.player_id, self.cursor)
        return Reading(reply, {ANY_PLAYER, ("rooms of", self.player_id), *_unsealing(reply.rows)})


@dataclass(frozen=True)
class LogPage(Topic[ModerationLog]):
    asker: int
    player_id: int | None
    cursor: str | None

    def read(self, connection: Connection, at: Moment) -> Reading[ModerationLog]:
        return Reading(desk.log_page(connection, self.asker, self.player_id, self.cursor), {ANY_PLAYER, ANY_CASE})
