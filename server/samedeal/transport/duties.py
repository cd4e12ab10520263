"""Tells moderators' sockets how much waits for them. It asks SQL only while one is here, or after a player changes."""

from samedeal.protocol.moderation import Duty
from samedeal.racing.live.member import Member
from samedeal.storage.database import Database
from samedeal.storage.oversight import moderators
from samedeal.transport.roster import Roster


class Duties:
    def __init__(self, database: Database, roster: Roster) -> None:
        self._database = database
        self._roster = roster
        self._told: dict[Member, tuple[str, int]] = {}
        """The token that each socket had, and the count that it was sent."""
        self._moderators: set[int] = set()
        self._read_after: int | None = None
        """The roster's count of changes at the last reading. A promotion is one."""

    async def sweep(self) -> None:
        roster = self._roster
        if self._read_after == roster.changes and not self._told and not any(map(roster.sockets, self._moderators)):
            return
        changes, counts = roster.changes, await self._database.read(moderators.waiting_for_each)
        self._read_after, self._moderators = changes, set(counts)
        due = {member: (member.token, count) for each, count in counts.items() for member in roster.sockets(each)}
        for member in self._told.keys() - due.keys():
            if not member.closed:
                member.send(Duty(moderator=False, waiting=0).encode())
        for member, (_, waiting) in due.items() - self._told.items():
            member.send(Duty(moderator=True, waiting=waiting).encode())
        self._told = due
