"""Tells moderators' sockets how much waits for them. It goes by SQL, and costs other players nothing."""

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

    async def sweep(self) -> None:
        counts = await self._database.read(moderators.waiting_for_each)
        due = {member: (member.token, count) for each, count in counts.items() for member in self._roster.sockets(each)}
        for member in self._told.keys() - due.keys():
            if not member.closed:
                member.send(Duty(moderator=False, waiting=0).encode())
        for member, (_, waiting) in due.items() - self._told.items():
            member.send(Duty(moderator=True, waiting=waiting).encode())
        self._told = due
