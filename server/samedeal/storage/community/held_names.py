"""Queries on names that a ban holds, that players were given, or that have yet to be screened."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, select, update

from samedeal.storage import rows
from samedeal.storage.database import upsert
from samedeal.storage.schema.civility import banned_names, given_names, name_screening
from samedeal.storage.schema.races import players
from samedeal.storage.upserts import Merge


@dataclass(slots=True)
class StoredName:
    player_id: int
    name: str
    banned: bool
    given: bool
    withheld: str | None


_HOLDERS = select(banned_names.c.player_id).where(banned_names.c.skeleton.in_(bindparam("skeletons", expanding=True)))
_GIVE = Merge(given_names)
_BEGIN = Merge(name_screening, only_if=lambda new: new.rules != name_screening.c.rules)
_STORED = (
    select(
        players.c.id.label("player_id"),
        players.c.name,
        players.c.banned_at.is_not(None).label("banned"),
        given_names.c.player_id.is_not(None).label("given"),
        given_names.c.withheld,
    )
    .outerjoin_from(players, given_names)
    .where(players.c.id > bindparam("after_id"), players.c.deleted_at.is_(None))
    .order_by(players.c.id)
)


def banned_holders(connection: Connection, skeletons: Collection[str]) -> set[int]:
    return set(connection.scalars(_HOLDERS, {"skeletons": list(skeletons)}))


def hold_banned(connection: Connection, player_id: int, skeletons: Collection[str]) -> None:
    held = [{"skeleton": skeleton, "player_id": player_id} for skeleton in sorted(skeletons)]
    connection.execute(upsert(connection, banned_names).on_conflict_do_nothing(), held)


def release_banned(connection: Connection, player_id: int) -> None:
    connection.execute(delete(banned_names).filter_by(player_id=player_id))


def note_given(connection: Connection, player_id: int, *, withheld: str | None) -> None:
    _GIVE(connection, [{"player_id": player_id, "withheld": withheld}])


def forget_given(connection: Connection, player_id: int) -> None:
    connection.execute(delete(given_names).filter_by(player_id=player_id))


def withheld_from(connection: Connection, player_id: int) -> str | None:
    return connection.execute(select(given_names.c.withheld).filter_by(player_id=player_id)).scalar()


def stored(connection: Connection, after_id: int, limit: int) -> list[StoredName]:
    return rows.every(StoredName, connection.execute(_STORED.limit(limit), {"after_id": after_id}))


def begin_screening(connection: Connection, now: int, rules: str) -> None:
    """From the first player, unless these are the rules that were last applied."""
    _BEGIN(connection, [{"id": 1, "rules": rules, "after_id": 0}])


def screened_up_to(connection: Connection, rules: str) -> int | None:
    """None if the screening is over, or another process has begun one by other rules."""
    return connection.execute(select(name_screening.c.after_id).filter_by(rules=rules)).scalar()


def advance_screening(connection: Connection, rules: str, after_id: int, last_id: int | None) -> bool:
    """False if another process has got there first."""
    advance = update(name_screening).filter_by(rules=rules, after_id=after_id).values(after_id=last_id)
    return connection.execute(advance).rowcount > 0
