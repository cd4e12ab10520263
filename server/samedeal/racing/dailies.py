"""The daily challenge. An attempt is a one-seat room, and the day's deal is a row that the first to ask inserts."""

import asyncio
from collections import defaultdict
from datetime import date

from sqlalchemy import Connection

from samedeal.clock import Clock
from samedeal.protocol.errors import Refused
from samedeal.racing.lobby import check_room_limit, new_room
from samedeal.racing.pool import DealPool
from samedeal.racing.starting import schedule, seat_alone
from samedeal.racing.state import RoomState, read_state
from samedeal.storage.community import players
from samedeal.storage.database import Database
from samedeal.storage.races import deals
from samedeal.storage.races.deals import DailyRow

TIME_LIMIT = 30 * 60


class Dailies:
    def __init__(self, database: Database, pool: DealPool) -> None:
        self._database = database
        self._pool = pool
        self._dealing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def play(self, player_id: int, game: str) -> RoomState:
        """The player's open attempt, or a new one for today."""
        while not (state := await self._database.write(_begin_or_resume, self._database.clock, player_id, game)):
            await self._deal_today(game)
        return state

    async def _deal_today(self, game: str) -> None:
        async with self._dealing[game]:  # a crowd at midnight needs only one search
            clock = self._database.clock
            day = clock.day_of(clock.now())
            if not await self._database.read(deals.daily, game, day):
                deal = await self._pool.ready(game) or await self._pool.find(game)
                new = DailyRow(game, day, deal.seed, deal.proven, deal.grade, clock.end_of(day), closed_at=None)
                await self._database.write(deals.add_daily_if_absent, new)


def _begin_or_resume(connection: Connection, now: int, clock: Clock, player_id: int, game: str) -> RoomState | None:
    """None if today has no deal yet."""
    day = clock.day_of(now)
    players.lock(connection, player_id)
    if room_id := deals.daily_room(connection, player_id, game, day):
        state = read_state(connection, room_id)
        if state and not state.seats[0].ending:
            return state
        raise Refused("already_played", "you have played today's daily: there is a new one tomorrow")
    if not (daily := deals.daily(connection, game, day, hold=True)):
        return None
    if daily.closed_at is not None:  # only if the clock or the time zone was put back, or at the stroke of midnight
        raise Refused("wrong_phase", "that daily has just closed: try again for the next one")
    room = new_room(connection, now, "daily", game, **_deal(daily), **schedule(now, 0, TIME_LIMIT))
    return seat_alone(connection, room, player_id, game=game, day=day)


def closed_daily(connection: Connection, game: str, day: date) -> DailyRow:
    daily = deals.daily(connection, game, day)
    if daily is None:
        raise Refused("not_found", f"nobody has played a daily of {game} on {day}")
    if daily.closed_at is None:
        raise Refused("sealed", "that daily stays sealed until its day is over and its last attempt has ended")
    return daily


def practise(connection: Connection, now: int, player_id: int, game: str, day: date, limit: int) -> RoomState:
    daily = closed_daily(connection, game, day)
    check_room_limit(connection, player_id, limit)
    aids = {"undo": "free", "hints": True}
    room = new_room(connection, now, "practice", game, **_deal(daily), **aids, **schedule(now, 0, TIME_LIMIT))
    return seat_alone(connection, room, player_id)


def _deal(daily: DailyRow) -> dict[str, object]:
    return {"day": daily.day, "seed": daily.seed, "proven": daily.proven, "grade": daily.grade}
