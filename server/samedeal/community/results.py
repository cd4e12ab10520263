"""What a closed room does to careers, ratings and leaderboards."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import combinations

from sqlalchemy import Connection

from samedeal.community import boards, ratings
from samedeal.engine import ranks
from samedeal.storage.community import careers, players
from samedeal.storage.community.careers import Career, Meetings, Result
from samedeal.storage.community.players import PlayerRow
from samedeal.storage.database import clock_of
from samedeal.storage.races import seats
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

WINS_PER_RIVAL = 10
"""How many wins a week the public boards count from races with one rival, or with all newcomers together."""
NEWCOMERS = 0


def record_results(connection: Connection, now: int, room: RoomRow, people: list[SeatRow]) -> None:
    """Called once for every room, inside the transaction that closes it."""
    if not people:
        return
    locked = players.lock_each(connection, [seat.public_id for seat in people])
    career = careers.in_game(connection, [player.id for player in locked], room.game)
    race = [_result(connection, now, room, seat, career[seat.public_id]) for seat in people]
    is_rated = len(race) > 1 and race[0].ranked
    if is_rated:
        for result in race:
            before = career[result.player_id]
            result.rating_before, result.sigma_before = ratings.rating_of(before), before.sigma or ratings.START_SIGMA
            result.allowance = _allowance(connection, result, race) if result.score.won else None
        ratings.rate(race)
    for result in race:
        add_to_career(career[result.player_id], result)
    careers.add_results(connection, race)
    careers.save(connection, career.values())
    count_meetings(connection, race)
    if is_rated:
        seats.change_each(connection, {each.attempt_id: _rating_columns(each, career[each.player_id]) for each in race})
    listed = [player.id for player in locked if player.listed]
    shown = [career[player_id] for player_id in listed if is_rated]
    boards.post(connection, [result for result in race if result.player_id in listed], shown)


def _result(connection: Connection, now: int, room: RoomRow, seat: SeatRow, career: Career) -> Result:
    assert room.starts_at is not None and seat.cards is not None and seat.time is not None
    return Result(
        attempt_id=seat.id,
        player_id=seat.public_id,
        game=room.game,
        day=room.day if room.day and room.kind == "daily" else clock_of(connection).day_of(room.starts_at),
        code=room.public_code,
        kind=room.kind,
        closed_at=now,
        ranked=seat.ranked,
        cards=seat.cards,
        time=seat.time,
        win_time=seat.time if seat.ending == "won" and not room.opening else None,
        established=ratings.is_established(career, now),
    )


def _allowance(connection: Connection, win: Result, race: Sequence[Result]) -> int | None:
    """The rival in this race whose weekly allowance the winner has used least, unless all are used up."""
    monday = boards.monday_of(win.day)
    used = careers.allowances_used(connection, win.player_id, win.game, monday, monday + timedelta(days=6))
    rivals = {rival.player_id if rival.established else NEWCOMERS for rival in race if rival is not win}
    count, rival = min((used.get(rival, 0), rival) for rival in rivals)
    return rival if count < WINS_PER_RIVAL else None


def _rating_columns(result: Result, after: Career) -> dict[str, int | None]:
    provisional = ratings.is_provisional(after)
    return {"rating_before": result.rating_before, "rating_after": result.rating_after, "provisional": provisional}


def count_meetings(connection: Connection, race: Sequence[Result], times: int = 1) -> None:
    """Add a race to each pair's head-to-head, or with -1 take it away."""
    places = sorted(zip([each.player_id for each in race], ranks([each.score for each in race]), strict=True))
    pairs = [
        Meetings(player, rival, times * (mine < theirs), times * (mine > theirs), times * (mine == theirs))
        for (player, mine), (rival, theirs) in combinations(places, 2)
    ]
    careers.add_meetings(connection, pairs)


def add_to_career(career: Career, result: Result) -> None:
    won = result.score.won
    career.played += 1
    career.won += won
    career.win_streak = career.win_streak + 1 if won else 0
    career.best_win_streak = max(career.best_win_streak, career.win_streak)
    if result.win_time is not None:
        career.timed_wins += 1
        career.best_time = result.win_time if career.best_time is None else min(career.best_time, result.win_time)
    if result.kind == "daily" and (career.last_daily is None or result.day > career.last_daily):
        career.daily_streak = career.daily_streak + 1 if career.last_daily == result.day - timedelta(days=1) else 1
        career.best_daily_streak = max(career.best_daily_streak, career.daily_streak)
        career.last_daily = result.day
    if result.rating_after is not None:
        career.races += 1
        career.first_race_at = career.first_race_at or result.closed_at
        career.rating, career.sigma = result.rating_after, result.sigma_after


def recount(connection: Connection, player: PlayerRow) -> None:
    """Work out a locked player's careers and board rows afresh from their results."""
    past, by_game = careers.results_of_player(connection, player.id), dict[str, Career]()
    for result in past:
        add_to_career(by_game.setdefault(result.game, Career(player.id, result.game)), result)
    careers.remove(connection, player.id)
    careers.save(connection, by_game.values())
    boards.withdraw(connection, player.id)
    if player.listed:
        boards.post(connection, past, by_game.values())


def matchmaking_rating(connection: Connection, player_id: int, game: str) -> int:
    return ratings.rating_of(careers.in_game(connection, [player_id], game)[player_id])
