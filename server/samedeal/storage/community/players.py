"""Queries on players, their names and their tokens."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, Update, bindparam, delete, func, insert, select, update

from samedeal.protocol.base import Player
from samedeal.storage import rows
from samedeal.storage.database import upsert
from samedeal.storage.schema.community import reserved_names
from samedeal.storage.schema.races import players, tokens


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
    program: bool

    @property
    def public(self) -> Player:
        return Player(id=self.id, name=self.name, registered=self.name_key is not None, program=self.program or None)

    @property
    def listed(self) -> bool:
        """Whether the player belongs on leaderboards."""
        return self.banned_at is None and self.deleted_at is None


_ADD = insert(players).returning(*players.c)
_ADD_TOKEN = insert(tokens)
_BY_TOKEN = select(players).join(tokens).where(tokens.c.hash == bindparam("hash"))
_LOCK = select(players.c.id).where(players.c.id == bindparam("id")).with_for_update(key_share=True)
_CHANGED = select(players.c.id).where(players.c.changed_at > bindparam("since"))
_BY_ID = select(players).where(players.c.id == bindparam("id"))
_IS_PROGRAM = _BY_ID.with_only_columns(players.c.program)
_BY_NAME_KEY = select(players).where(players.c.name_key == bindparam("key"))
_LOCK_EACH = (
    select(players)
    .where(players.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(players.c.id)
    .with_for_update(key_share=True)
)
_HOLDERS = select(reserved_names.c.player_id).where(
    reserved_names.c.skeleton.in_(bindparam("skeletons", expanding=True))
)


def add(connection: Connection, now: int, name: str, *, program: bool) -> PlayerRow:
    return rows.one(PlayerRow, connection.execute(_ADD, {"name": name, "created_at": now, "program": program}))


def add_token(connection: Connection, now: int, player_id: int, token_hash: str) -> None:
    connection.execute(_ADD_TOKEN, {"hash": token_hash, "player_id": player_id, "created_at": now})


def by_token(connection: Connection, token_hash: str) -> PlayerRow | None:
    return rows.first(PlayerRow, connection.execute(_BY_TOKEN, {"hash": token_hash}))


def by_id(connection: Connection, player_id: int) -> PlayerRow | None:
    return rows.first(PlayerRow, connection.execute(_BY_ID, {"id": player_id}))


def is_program(connection: Connection, player_id: int | None) -> bool:
    """False for a visitor."""
    return player_id is not None and bool(connection.scalar(_IS_PROGRAM, {"id": player_id}))


def by_name_key(connection: Connection, key: str) -> PlayerRow | None:
    return rows.first(PlayerRow, connection.execute(_BY_NAME_KEY, {"key": key}))


def listed_among(connection: Connection, player_ids: Collection[int]) -> set[int]:
    """Those who are neither banned nor deleted."""
    query = select(players.c.id).filter_by(banned_at=None, deleted_at=None).where(players.c.id.in_(player_ids))
    return set(connection.scalars(query))


def guests_named(connection: Connection, name: str) -> list[int]:
    """Newest first. It reads the whole table, so it is for operators alone."""
    query = select(players.c.id).where(func.lower(players.c.name) == func.lower(name), players.c.deleted_at.is_(None))
    return list(connection.scalars(query.order_by(players.c.id.desc())))


def lock(connection: Connection, player_id: int) -> None:
    """Hold the player until the transaction ends."""
    connection.execute(_LOCK, {"id": player_id})


def changed_since(connection: Connection, since: int) -> list[int]:
    """Who has been renamed, banned or signed out since then."""
    return list(connection.scalars(_CHANGED, {"since": since}))


def lock_each(connection: Connection, player_ids: Collection[int]) -> list[PlayerRow]:
    """Hold the players, and so their careers and board rows. Always in order of id, which cannot deadlock."""
    return rows.every(PlayerRow, connection.execute(_LOCK_EACH, {"ids": list(player_ids)}))


def lock_to_change(connection: Connection, player_id: int) -> PlayerRow | None:
    # Changing `name_key` needs the strongest lock, and raising a weaker one to it could deadlock with a closing room.
    return rows.first(PlayerRow, connection.execute(_BY_ID.with_for_update(), {"id": player_id}))


def _changing(now: int, player_id: int) -> Update:
    """Every process then checks the player's sockets and its watched boards again."""
    return update(players).filter_by(id=player_id).values(changed_at=now).returning(*players.c)


def touch(connection: Connection, now: int, player_id: int) -> None:
    connection.execute(_changing(now, player_id))


def rename(connection: Connection, now: int, player_id: int, name: str) -> PlayerRow:
    return rows.one(PlayerRow, connection.execute(_changing(now, player_id).values(name=name)))


def register(connection: Connection, now: int, player_id: int, name_key: str) -> None:
    connection.execute(_changing(now, player_id).values(name_key=name_key))


def set_password(connection: Connection, now: int, player_id: int, password_hash: str) -> PlayerRow:
    return rows.one(PlayerRow, connection.execute(_changing(now, player_id).values(password_hash=password_hash)))


def ban(connection: Connection, now: int, player_id: int) -> PlayerRow:
    return rows.one(PlayerRow, connection.execute(_changing(now, player_id).values(banned_at=now)))


def unban(connection: Connection, now: int, player_id: int) -> PlayerRow:
    return rows.one(PlayerRow, connection.execute(_changing(now, player_id).values(banned_at=None)))


def mark_program(connection: Connection, now: int, player_id: int) -> PlayerRow:
    return rows.one(PlayerRow, connection.execute(_changing(now, player_id).values(program=True)))


def mark_deleted(connection: Connection, now: int, player_id: int, name: str) -> None:
    connection.execute(_changing(now, player_id).values(name=name, name_key=None, password_hash=None, deleted_at=now))


def remove_token(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(tokens).filter_by(hash=token_hash))


def remove_tokens(connection: Connection, player_id: int, *, keep: str | None = None) -> None:
    connection.execute(delete(tokens).filter_by(player_id=player_id).where(tokens.c.hash != keep))


def token_dates(connection: Connection, player_id: int) -> list[int]:
    return sorted(connection.scalars(select(tokens.c.created_at).filter_by(player_id=player_id)))


def name_holders(connection: Connection, skeletons: Collection[str]) -> set[int]:
    """Who has registered a name that looks like this."""
    return set(connection.scalars(_HOLDERS, {"skeletons": list(skeletons)}))


def reserve_name(connection: Connection, player_id: int, skeletons: Collection[str]) -> bool:
    """Reserve these and give up any others. False if someone else has one, and then the caller must roll back."""
    wanted = [{"skeleton": skeleton, "player_id": player_id} for skeleton in sorted(skeletons)]
    if wanted:
        connection.execute(upsert(connection, reserved_names).on_conflict_do_nothing(), wanted)
    if name_holders(connection, skeletons) - {player_id}:
        return False
    outgrown = reserved_names.c.skeleton.not_in(skeletons)
    connection.execute(delete(reserved_names).filter_by(player_id=player_id).where(outgrown))
    return True
