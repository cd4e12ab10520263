"""A player's view of the dailies: today's, the calendar, streaks and the text to share."""

from calendar import monthrange
from datetime import date, timedelta

from sqlalchemy import Connection

from samedeal.clock import SECOND
from samedeal.community.boards import board_key, daily_rank, daily_score
from samedeal.engine import CARDS, GAMES
from samedeal.protocol.community import Calendar, CalendarDay, Daily, DailyResult, Streak
from samedeal.storage.community import boards, careers, history, players
from samedeal.storage.community.careers import Career
from samedeal.storage.community.history import DailyAttempt

_SQUARES = 13


def streak(career: Career | None, today: date, playing: date | None) -> Streak:
    """A streak lives until a whole day has passed unplayed. `playing` is the day of an attempt still under way."""
    if career is None or career.last_daily is None:
        return Streak(current=0, best=0)
    alive = career.last_daily >= (playing or today) - timedelta(days=1)
    return Streak(current=career.daily_streak if alive else 0, best=career.best_daily_streak)


def overview(connection: Connection, player_id: int | None, games: list[str], today: date, site: str) -> list[Daily]:
    programs = players.is_program(connection, player_id)
    board = {game: board_key("daily", game, day=today, programs=programs) for game in games}
    sizes = boards.sizes(connection, board.values())
    dailies = {g: Daily(game=g, players=sizes[board[g]], status="new", streak=Streak(current=0, best=0)) for g in games}
    if player_id is None:
        return list(dailies.values())
    for attempt in history.daily_attempts(connection, player_id, games, today, today):
        daily = dailies[attempt.game]
        daily.status, daily.result = "played", _result(attempt, site)
        if attempt.ranked:
            daily.rank = daily_rank(connection, board[attempt.game], daily_score(attempt.cards, attempt.time))
    career, playing = careers.of_player(connection, player_id), history.open_dailies(connection, player_id)
    for game, daily in dailies.items():
        daily.streak = streak(career.get(game), today, playing.get(game))
        if game in playing:
            daily.status, daily.began = "playing", playing[game]
    return list(dailies.values())


def calendar(connection: Connection, player_id: int | None, game: str, month: date, today: date, site: str) -> Calendar:
    first, last = month.replace(day=1), month.replace(day=monthrange(month.year, month.month)[1])
    results, career, playing = {}, None, None
    if player_id is not None:
        results = {
            each.day: _result(each, site) for each in history.daily_attempts(connection, player_id, [game], first, last)
        }
        career = careers.of_player(connection, player_id).get(game)
        playing = history.open_dailies(connection, player_id).get(game)
    days = [
        CalendarDay(day=day, closed=closed, result=results.get(day))
        for day, closed in history.daily_days(connection, game, first, last).items()
    ]
    return Calendar(game=game, month=first, today=today, days=days, streak=streak(career, today, playing))


def _result(attempt: DailyAttempt, site: str) -> DailyResult | None:
    """None until the attempt is over, or if it has been made void."""
    if not (attempt.ranked or attempt.too_fast):
        return None
    won = attempt.cards == len(CARDS)
    minutes, seconds = divmod(attempt.time // SECOND, 60)
    outcome = f"Won in {minutes}:{seconds:02}" if won else f"{attempt.cards} of {len(CARDS)} cards"
    outcome += ", too fast to count" if attempt.too_fast else ""
    filled = attempt.cards * _SQUARES // len(CARDS)
    bar = "🟩" * filled + "⬜" * (_SQUARES - filled)
    share = f"{site} daily {attempt.day}\n{GAMES[attempt.game].name}\n{bar}\n{outcome}"
    return DailyResult(
        day=attempt.day,
        code=attempt.code,
        won=won,
        cards=attempt.cards,
        time=attempt.time,
        too_fast=attempt.too_fast or None,
        share=share,
    )
