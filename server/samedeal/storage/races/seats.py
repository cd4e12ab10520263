"""Queries on seats, whose table is `attempts`."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, true, update

from samedeal.engine import Finish, Score
from samedeal.protocol.base import Level, Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Ending
from samedeal.storage import rows
from samedeal.storage.races import journal as runs
from samedeal.storage.races.entry import Entry
from samedeal.storage.schema.races import attempts, journal, players, rooms


@dataclass(slots=True)
class Sitter:
    """A person, a bot or a ghost."""

    player_id: int | None
    stand_in: int | None
    bot: Level | None
    name: str | None
    registered: bool
    gone: bool
    """The account, or that of a ghost's runner, is deleted or banned."""
    program: bool
    """The account, or that of a ghost's runner, is a program's. A bot is not one."""

    @property
    def public_id(self) -> int:
        return self.player_id or -(self.stand_in or 0)

    @property
    def player(self) -> Player:
        if self.bot:
            number = f" {self.stand_in}" if self.stand_in != 1 else ""
            return Player(id=self.public_id, name=f"{self.bot.title()} bot{number}", kind="bot")
        person = Player(id=self.public_id, name=self.name or "", registered=self.registered, gone=self.gone or None)
        person.kind = "human" if self.player_id else "ghost"
        person.program = self.program or None
        return person


@dataclass(slots=True)
class SeatRow(Sitter):
    id: int
    ghost_of: int | None
    head_start: int
    ready: bool
    dealt: bool
    called_until: int | None
    ending: Ending | None
    cards: int | None
    time: int | None
    moves: int | None
    too_fast: bool | None
    rank: int | None
    ranked: bool
    series_point: bool
    rating_before: int | None
    rating_after: int | None
    provisional: bool | None
    last: Entry | None
    """The end of its run. A bot's or a ghost's lies in the future."""

    def finish(self, score: Score) -> Finish:
        if self.stand_in:
            return Finish(score, "stand-in")
        return Finish(score, "program" if self.program else "person", bool(self.too_fast))


def _seat(**columns: Any) -> SeatRow:
    last = Entry._make([columns.pop(f"last_{name}") for name in Entry._fields])
    return SeatRow(last=last if last.seq else None, **columns)


_GONE = players.c.deleted_at.is_not(None) | players.c.banned_at.is_not(None)
NAMED = (
    players.c.name,
    players.c.name_key.is_not(None).label("registered"),
    _GONE.label("gone"),
    players.c.program.is_(true()).label("program"),
)
_original, _later = attempts.alias("original"), journal.alias("later")
_runner = func.coalesce(attempts.c.ghost_of, attempts.c.id)
_last_seq = select(func.max(_later.c.seq)).where(_later.c.attempt_id == _runner).correlate(attempts).scalar_subquery()
_IN_ROOM = (
    select(*(attempts.c[field.name] for field in fields(SeatRow) if field.name in attempts.c), *NAMED)
    .add_columns(*(column.label(f"last_{column.name}") for column in journal.c))
    .outerjoin_from(attempts, _original, _original.c.id == attempts.c.ghost_of)
    .outerjoin(players, players.c.id == func.coalesce(attempts.c.player_id, _original.c.player_id))
    .outerjoin(journal, (journal.c.attempt_id == _runner) & (journal.c.seq == _last_seq))
    .where(attempts.c.room_id == bindparam("room_id"))
    .order_by(attempts.c.id)
)
_THIS = attempts.c.id == bindparam("seat_id")
_ADD, _CHANGE, _REMOVE = insert(attempts), update(attempts).where(_THIS), delete(attempts).where(_THIS)
_HOLD = select(attempts.c.id).where(_THIS).with_for_update(read=True, key_share=True)


def in_room(connection: Connection, room_id: int) -> list[SeatRow]:
    """In the order in which they were taken."""
    return rows.every(_seat, connection.execute(_IN_ROOM, {"room_id": room_id}))


def hold(connection: Connection, seat_id: int) -> None:
    """Keep a finished seat from being erased until the transaction ends, so that a new row can refer to it."""
    if connection.scalar(_HOLD, {"seat_id": seat_id}) is None:
        raise Refused("not_found", "that run has just been erased, with its player's account")


def add_person(connection: Connection, room_id: int, player_id: int, *, ready: bool = False) -> None:
    connection.execute(_ADD, {"room_id": room_id, "player_id": player_id, "ready": ready})


def add_daily(connection: Connection, room_id: int, player_id: int, game: str, day: date) -> None:
    """The player's one ranked attempt of that day, which an index keeps unique."""
    connection.execute(_ADD, {"room_id": room_id, "player_id": player_id, "ready": True, "game": game, "day": day})


def add_with_head_start(connection: Connection, room_id: int, player_id: int, opening: list[Entry]) -> None:
    """Only the last entry of the opening is copied, so that every seat's journal ends where its run does."""
    if not opening:
        return add_person(connection, room_id, player_id, ready=True)
    continues = opening[-2].attempt_id if len(opening) > 1 else None
    if continues:
        hold(connection, continues)
    new = {
        "room_id": room_id,
        "player_id": player_id,
        "ready": True,
        "head_start": len(opening),
        "continues": continues,
    }
    seat_id = connection.scalars(_ADD.returning(attempts.c.id), new).one()
    runs.append(connection, [opening[-1]._replace(attempt_id=seat_id, at=0)])
    return None


def add_bot(connection: Connection, room_id: int, number: int, level: Level) -> None:
    connection.execute(_ADD, {"room_id": room_id, "stand_in": number, "bot": level, "ready": True})


def add_ghost(connection: Connection, room_id: int, original: SeatRow) -> None:
    hold(connection, original.id)
    connection.execute(_ADD, {"room_id": room_id, "stand_in": 1, "ghost_of": original.id, "ready": True})


def remove(connection: Connection, seat: SeatRow) -> None:
    connection.execute(_REMOVE, {"seat_id": seat.id})


def set_ready(connection: Connection, seat: SeatRow, ready: bool) -> None:
    connection.execute(_CHANGE, {"seat_id": seat.id, "ready": ready})


def deal_in(connection: Connection, room_id: int, player_ids: Collection[int]) -> None:
    theirs = update(attempts).where(attempts.c.room_id == room_id, attempts.c.player_id.in_(player_ids))
    connection.execute(theirs.values(dealt=True))


def call_time(connection: Connection, seat: SeatRow, until: int | None) -> None:
    connection.execute(_CHANGE, {"seat_id": seat.id, "called_until": until})


def finish(connection: Connection, seat: SeatRow) -> None:
    """Store what the seat's run has come to."""
    result = {"ending": seat.ending, "cards": seat.cards, "time": seat.time, "moves": seat.moves}
    connection.execute(_CHANGE, {"seat_id": seat.id, "called_until": None, "too_fast": seat.too_fast, **result})


def close(connection: Connection, now: int, game: str, placed: list[SeatRow]) -> None:
    """Store the place of each, and what it counts for."""
    places = [{"seat_id": s.id, "rank": s.rank, "ranked": s.ranked, "series_point": s.series_point} for s in placed]
    if places:
        connection.execute(_CHANGE, [{"game": game, "closed_at": now, **place} for place in places])


_OPEN = attempts.c.closed_at.is_(None)
_MINE = attempts.c.player_id == bindparam("player_id")
_COUNT_OPEN = select(func.count()).select_from(attempts).where(_MINE, _OPEN)
_UNENDED = select(rooms.c.code).join_from(attempts, rooms).where(_MINE, _OPEN, attempts.c.ending.is_(None))
_UNDER_WAY = _UNENDED.where(rooms.c.starts_at.is_not(None))
_MATCHED = _UNENDED.with_only_columns(rooms.c.id).where(
    rooms.c.kind == "quick",
    rooms.c.game == bindparam("game"),
    rooms.c.starts_at.is_(None) | (rooms.c.starts_at > bindparam("now")),
)
_DAILY = select(attempts.c.room_id).where(
    _MINE,
    attempts.c.game == bindparam("game"),
    attempts.c.day.is_not(None),
    (attempts.c.day == bindparam("day")) | ((attempts.c.day == bindparam("eve")) & attempts.c.ending.is_(None)),
)


def count_open(connection: Connection, player_id: int) -> int:
    """How many unfinished rooms the player has a seat in."""
    return connection.scalars(_COUNT_OPEN, {"player_id": player_id}).one()


def under_way(connection: Connection, player_id: int) -> list[str]:
    """The codes of the rooms in which the player is racing, or can still sit down."""
    return list(connection.scalars(_UNDER_WAY, {"player_id": player_id}))


def matched_room(connection: Connection, now: int, player_id: int, game: str) -> int | None:
    """A quick match that holds a seat for the player and has yet to show its cards."""
    return connection.scalars(_MATCHED, {"player_id": player_id, "game": game, "now": now}).first()


def daily_room(connection: Connection, player_id: int, game: str, day: date) -> int | None:
    """The player's room for the day, or for the day before if that attempt is still going."""
    which = {"player_id": player_id, "game": game, "day": day, "eve": day - timedelta(days=1)}
    return connection.scalars(_DAILY, which).first()


_ending = select(journal.c.ending).where(journal.c.attempt_id == attempts.c.id).order_by(journal.c.seq.desc())
_WAITED_FOR = (
    select(attempts.c.room_id).join_from(attempts, players).where(_OPEN, attempts.c.ending.is_(None)).distinct()
)
_LEFT_BEHIND = _WAITED_FOR.where(
    attempts.c.room_id.in_(select(rooms.c.id).where(rooms.c.closed_at.is_(None), rooms.c.ends_at > 0)),
    _GONE | _ending.limit(1).scalar_subquery().is_not(None),
)
_OF_THE_GONE = _WAITED_FOR.where(_GONE, players.c.changed_at > bindparam("since"))


def rooms_left_behind(connection: Connection) -> list[int]:
    """Races that still wait for a run that has ended or for a player who is gone, as a crash can leave them."""
    return list(connection.scalars(_LEFT_BEHIND))


def rooms_of_the_gone(connection: Connection, since: int) -> list[int]:
    """Rooms that still wait for someone who has been deleted or banned since then."""
    return list(connection.scalars(_OF_THE_GONE, {"since": since}))
