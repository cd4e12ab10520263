"""Queries on rounds. A round is one deal that many rooms play, and a daily is a round with a day."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, bindparam, exists, select, update

from samedeal.deal import Deal
from samedeal.kinds import is_sealed
from samedeal.protocol.base import Level
from samedeal.storage import rows
from samedeal.storage.database import upsert
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.schema.races import rooms, rounds


@dataclass(slots=True, repr=False)  # it holds a secret seed
class RoundRow:
    id: int
    game: str
    day: date | None
    seed: str
    proven: bool
    grade: Level | None
    opens_at: int
    ends_at: int
    unsealed_at: int | None

    @property
    def deal(self) -> Deal:
        return Deal(self.seed, self.proven, self.grade)

    def is_open(self, now: int) -> bool:
        """Whether a ranked attempt may begin."""
        return self.opens_at <= now < self.ends_at and self.unsealed_at is None


_BY_ID = select(rounds).where(rounds.c.id == bindparam("id"))
_DAILY = select(rounds).where(rounds.c.game == bindparam("game"), rounds.c.day == bindparam("day"))
_HELD_DAILY = _DAILY.with_for_update(read=True)
_OVER = (rounds.c.unsealed_at.is_(None), rounds.c.ends_at <= bindparam("now"))
_ANY_OVER = select(exists().where(*_OVER))
_UNSEALED = select(rounds.c.id).where(rounds.c.unsealed_at > bindparam("since"))


def by_id(connection: Connection, round_id: int) -> RoundRow:
    return rows.one(RoundRow, connection.execute(_BY_ID, {"id": round_id}))


def keeps_sealed(connection: Connection, room: RoomRow) -> bool:
    """Whether the room's seed, deck and moves are still secret."""
    unsealed_at = by_id(connection, room.round_id).unsealed_at if room.round_id and room.closed_at else None
    return is_sealed(room.kind, closed_at=room.closed_at, round_id=room.round_id, unsealed_at=unsealed_at)


def daily(connection: Connection, game: str, day: date, *, hold: bool = False) -> RoundRow | None:
    """With `hold`, it cannot be unsealed until this transaction ends."""
    return rows.first(RoundRow, connection.execute(_HELD_DAILY if hold else _DAILY, {"game": game, "day": day}))


def add_daily_if_absent(
    connection: Connection, now: int, game: str, day: date, deal: Deal, *, opens_at: int, ends_at: int
) -> None:
    new = upsert(connection, rounds).values(
        game=game, day=day, seed=deal.seed, proven=deal.proven, grade=deal.grade, opens_at=opens_at, ends_at=ends_at
    )
    connection.execute(new.on_conflict_do_nothing())


def any_over(connection: Connection, now: int) -> bool:
    return connection.scalars(_ANY_OVER, {"now": now}).one()


def unseal(connection: Connection, now: int) -> None:
    """Unseal each round whose time and last attempt are over."""
    # Locked first, so that the second statement sees any attempt that began in the round's last moment.
    over = select(rounds.c.id).where(*_OVER).order_by(rounds.c.id).with_for_update()
    for round_id in connection.scalars(over, {"now": now}).all():
        playing = select(rooms.c.id).filter_by(round_id=round_id, closed_at=None).exists()
        connection.execute(update(rounds).filter_by(id=round_id).where(~playing).values(unsealed_at=now))


def unsealed_since(connection: Connection, since: int) -> set[int]:
    return set(connection.scalars(_UNSEALED, {"since": since}))
