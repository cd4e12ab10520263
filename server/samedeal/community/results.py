"""What a closed room does to careers, ratings and leaderboards."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import combinations

from sqlalchemy import Connection

from samedeal.community import boards, ratings
from samedeal.engine import ranks
from samedeal.kinds import POLICIES
from samedeal.storage.community import careers, players
from samedeal.storage.community.careers import Career, Meetings, Result
from samedeal.storage.database import clock_of
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

WINS_PER_RIVAL = 10
"""How many wins a week the public boards count from races with one rival, or with all newcomers together."""
NEWCOMERS = 0


def record_results(connection: Connection, now: int, room: RoomRow, people: list[SeatRow]) -> None:
    """Called once for every room, inside the transaction that closes it, once the seats have their ranks."""
    player = {each.id: each for each in players.lock_each(connection, [seat.public_id for seat in people])}
    career = careers.in_game(connection, [each.id for each in player.values() if each.deleted_at is None], room.game)
    race = [_result(connection, now, room, seat, career[seat.public_id]) for seat in people if seat.public_id in career]
    for result in race:  # the account may have been marked since its seat was read
        result.program = player[result.player_id].program
    if not race:
        return
    # Nobody gains or loses by a rival who has been banned or deleted. A banned player's result waits for an unban.
    listed = [result for result in race if player[result.player_id].listed]
    contenders = [result for result in listed if result.contends] if room.policy.rated else []
    for result in race:
        is_win = room.policy.rated and result.ranked and result.score.won
        result.allowance = _allowance(connection, result, contenders) if is_win else None
    for result in contenders:
        before = career[result.player_id]
        result.rating_before, result.sigma_before = ratings.rating_of(before), before.sigma or ratings.START_SIGMA
    ratings.rate(contenders)
    rated = [result for result in contenders if result.rating_after is not None]
    for result in race:
        add_to_career(career[result.player_id], result)
    careers.add_results(connection, race)
    careers.save(connection, career.values())
    for result in rated:
        careers.show_rating(connection, result, provisional=ratings.is_provisional(career[result.player_id]))
    count_meetings(connection, race)
    boards.post(connection, listed, [career[result.player_id] for result in rated])


def _result(connection: Connection, now: int, room: RoomRow, seat: SeatRow, career: Career) -> Result:
    assert room.starts_at is not None and seat.cards is not None and seat.time is not None and seat.rank is not None
    result = Result(
        attempt_id=seat.id,
        player_id=seat.public_id,
        game=room.game,
        day=room.day if room.day and room.kind == "daily" else clock_of(connection).day_of(room.starts_at),
        code=room.public_code,
        kind=room.kind,
        deal=room.options.deal,
        undo=room.options.undo,
        hints=room.options.hints,
        closed_at=now,
        ranked=seat.ranked,
        rank=seat.rank,
        cards=seat.cards,
        time=seat.time,
        too_fast=seat.too_fast,
        established=ratings.is_established(career, now),
        program=seat.program,
    )
    result.win_time = seat.time if result.score.won and _is_unaided(result) and not result.too_fast else None
    return result


def _is_unaided(result: Result) -> bool:
    """Played without help, on a deal that nobody could know. Only such an attempt sets a time or affects a streak."""
    is_secret = POLICIES[result.kind].unranked_because is None and result.deal != "chosen"
    return is_secret and result.undo == "fair" and not result.hints


def _allowance(connection: Connection, win: Result, race: Sequence[Result]) -> int | None:
    """The rival in this race whose weekly allowance the winner has used least, unless all are used up."""
    monday = boards.monday_of(win.day)
    used = careers.allowances_used(connection, win.player_id, win.game, monday, monday + timedelta(days=6))
    rivals = {rival.player_id if rival.established else NEWCOMERS for rival in race if rival is not win}
    count, rival = min((used.get(rival, 0), rival) for rival in rivals or {NEWCOMERS})
    return rival if count < WINS_PER_RIVAL else None


def count_meetings(connection: Connection, race: Sequence[Result], times: int = 1) -> None:
    """Add a race to each pair's head-to-head, or with -1 take it away. A run that was too fast can only lose."""
    in_order = sorted(race, key=lambda result: result.player_id)
    ranked = zip(in_order, ranks([result.score for result in in_order]), strict=True)
    pairs = [
        Meetings(
            one.player_id, other.player_id, times * (mine < theirs), times * (mine > theirs), times * (mine == theirs)
        )
        for (one, mine), (other, theirs) in combinations(ranked, 2)
        if not (one.too_fast and mine <= theirs) and not (other.too_fast and theirs <= mine)
    ]
    careers.add_meetings(connection, pairs)


def add_to_career(career: Career, result: Result) -> None:
    won = result.score.won
    career.played += 1
    career.won += won and not result.too_fast
    if _is_unaided(result) and not (won and result.too_fast):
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
        career.races += result.builds_rating
        career.first_race_at = career.first_race_at or result.closed_at
        career.rating, career.sigma = result.rating_after, result.sigma_after


def matchmaking_rating(connection: Connection, player_id: int, game: str) -> int:
    return ratings.rating_of(careers.in_game(connection, [player_id], game)[player_id])
