"""Queries on players and their tokens."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, insert, select

from samedeal.protocol.base import Player
from samedeal.storage.tables import players, tokens


@dataclass(slots=True, repr=False)  # it holds a password's hash
class PlayerRow:
    id: int
    name: str
    name_key: str | None
    password_hash: str | None
    created_at: int
    changed_at: int | None
    banned_at: int | None
    deleted_at: int | None

    @property
    def public(self) -> Player:
        return Player(id=self.id, name=self.name, registered=self.name_key is not None)


_ADD = insert(players).returning(*players.c)
_ADD_TOKEN = insert(tokens)
_BY_TOKEN = select(players).join(tokens).where(tokens.c.hash == bindparam("hash"))
_LOCK = select(players.c.id).where(players.c.id == bindparam("id")).with_for_update(key_share=True)
_CHANGED = select(players.c.id).where(players.c.changed_at > bindparam("since"))


def add(connection: Connection, now: int, name: str) -> PlayerRow:
    return PlayerRow(*connection.execute(_ADD, {"name": name, "created_at": now}).one())


def add_token(connection: Connection, now: int, player_id: int, token_hash: str) -> None:
    connection.execute(_ADD_TOKEN, {"hash": token_hash, "player_id": player_id, "created_at": now})


def by_token(connection: Connection, token_hash: str) -> PlayerRow | None:
    row = connection.execute(_BY_TOKEN, {"hash": token_hash}).first()
    return PlayerRow(*row) if row else None


def lock(connection: Connection, player_id: int) -> None:
    """Hold the player until the transaction ends."""
    connection.execute(_LOCK, {"id": player_id})


def changed_since(connection: Connection, since: int) -> list[int]:
    """Who has been renamed, banned or signed out since then."""
    return list(connection.scalars(_CHANGED, {"since": since}))
