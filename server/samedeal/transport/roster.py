"""Who is on which socket, so that a rename, a mute, a sign-out or a ban reaches them all, on every process."""

from collections.abc import Collection

from sqlalchemy import Connection

from samedeal.community.guests import recognise
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.session import Account
from samedeal.racing.admissions import Admissions
from samedeal.racing.live.member import Member
from samedeal.racing.sweeper import COMMIT_LAG
from samedeal.storage.community import mutes, players
from samedeal.storage.database import Database


class Roster:
    def __init__(self, database: Database, admissions: Admissions, contact: str | None) -> None:
        self._contact = contact
        self._database = database
        self._admissions = admissions
        self._members: dict[int, tuple[Member, ...]] = {}
        self._looked_at = database.clock.now()
        self.changes = 0
        """Rises whenever the sweep finds that a player has changed, whether or not they are here."""

    def __len__(self) -> int:
        return len(self._members)

    def sockets(self, player_id: int) -> tuple[Member, ...]:
        return self._members.get(player_id, ())

    def identify(self, member: Member, player: Player, token: str, muted: Collection[int]) -> None:
        self.forget(member)
        member.identity, member.token, member.muted = player, token, muted
        self._members[player.id] = (*self._members.get(player.id, ()), member)

    def forget(self, member: Member) -> None:
        """The socket is a visitor again."""
        if member.identity:
            self._admissions.drop(member)
            player_id, member.identity, member.token = member.identity.id, None, ""
            if others := tuple(other for other in self._members.pop(player_id) if other is not member):
                self._members[player_id] = others

    async def recheck(self, player_id: int, *, asker: Member | None = None) -> None:
        """Read a player again for each of their sockets here. Other processes go by `players.changed_at`.

        The `asker` made the change, and hears of it in its reply.
        """
        for member in self._members.get(player_id, ()):
            token = member.token
            try:
                player, muted = await self._database.read(_read_again, token)
            except Refused as refusal:
                if refusal.code == "unavailable":
                    raise
                if token and member.token == token:
                    self.forget(member)
                    why = refusal if refusal.code == "banned" else Refused("signed_out", "you have been signed out")
                    member.send(why.with_contact(self._contact).as_error().encode())
            else:
                if member.token != token:
                    continue
                member.muted = muted
                if member.identity != player:
                    member.identity = player
                    if member is not asker:
                        member.send(Account(player=player).encode())

    async def sweep(self) -> None:
        now = self._database.clock.now()
        for player_id in await self._database.read(players.changed_since, self._looked_at - COMMIT_LAG):
            self.changes += 1
            await self.recheck(player_id)
        self._looked_at = now


def _read_again(connection: Connection, token: str) -> tuple[Player, Collection[int]]:
    player = recognise(connection, token)
    return player, mutes.muted_by(connection, player.id)
