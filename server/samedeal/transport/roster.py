"""Who is on which socket, so that a rename, a sign-out or a ban reaches them all, on every process."""

from typing import TYPE_CHECKING

from samedeal.community.guests import recognise
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.session import Account
from samedeal.racing.admissions import Admissions
from samedeal.racing.sweeper import COMMIT_LAG
from samedeal.storage.community import players
from samedeal.storage.database import Database

if TYPE_CHECKING:
    from samedeal.transport.session import Session


class Roster:
    def __init__(self, database: Database, admissions: Admissions) -> None:
        self._database = database
        self._admissions = admissions
        self._sessions: dict[int, tuple[Session, ...]] = {}
        self._looked_at = database.clock.now()

    def __len__(self) -> int:
        return len(self._sessions)

    def identify(self, session: "Session", player: Player, token: str) -> None:
        self.forget(session)
        session.identity, session.token = player, token
        self._sessions[player.id] = (*self._sessions.get(player.id, ()), session)

    def forget(self, session: "Session") -> None:
        """The socket is a visitor again."""
        if session.identity:
            self._admissions.drop(session)
            player_id, session.identity, session.token = session.identity.id, None, ""
            if others := tuple(other for other in self._sessions.pop(player_id) if other is not session):
                self._sessions[player_id] = others

    async def recheck(self, player_id: int, *, asker: "Session | None" = None) -> None:
        """Read a player again for each of their sockets here. Other processes go by `players.changed_at`.

        The `asker` made the change, and hears of it in its reply.
        """
        for session in self._sessions.get(player_id, ()):
            token = session.token
            try:
                player = await self._database.read(recognise, token)
            except Refused as refusal:
                if refusal.code == "unavailable":
                    raise
                if token and session.token == token:
                    self.forget(session)
                    why = refusal if refusal.code == "banned" else Refused("signed_out", "you have been signed out")
                    session.send(why.as_error().encode())
            else:
                if session.token == token and session.identity != player:
                    session.identity = player
                    if session is not asker:
                        session.send(Account(player=player).encode())

    async def sweep(self) -> None:
        now = self._database.clock.now()
        for player_id in await self._database.read(players.changed_since, self._looked_at - COMMIT_LAG):
            await self.recheck(player_id)
        self._looked_at = now
