"""What puts a player on a leaderboard, and with what score. On every board a lower score is better."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import get_args

from sqlalchemy import Connection

from samedeal.clock import SECOND
from samedeal.community.ratings import is_provisional
from samedeal.engine import CARDS, Score
from samedeal.protocol.community import BoardKind, Period
from samedeal.storage.community import boards
from samedeal.storage.community.boards import Entry
from samedeal.storage.community.careers import Career, Result

_PER_CARD = 10**9
"""On a daily's board one card outweighs any time."""
_WINNERS_BAND = 10 * SECOND


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def board_key(kind: BoardKind, game: str, period: Period = "all", day: date = date.min) -> str:
    """The board that holds the results of that day."""
    if kind == "daily":
        return f"daily/{game}/{day}"
    if kind == "rating" or period == "all":
        return f"{kind}/{game}"
    return f"{kind}/{game}/{monday_of(day)}" if period == "week" else f"{kind}/{game}/{day:%Y-%m}"


def daily_score(cards: int, time: int) -> int:
    return (len(CARDS) - cards) * _PER_CARD + time


def from_daily_score(score: int) -> Score:
    missing, time = divmod(score, _PER_CARD)
    return Score(len(CARDS) - missing, time)


def _band(score: int) -> int:
    """Winners are banded by time, and everyone else by cards."""
    return score - score % (_WINNERS_BAND if score < _PER_CARD else _PER_CARD)


def daily_rank(connection: Connection, board: str, score: int) -> int:
    return boards.count_better_by_bands(connection, board, _band(score), score) + 1


def post(connection: Connection, results: Iterable[Result], careers: Iterable[Career]) -> None:
    """Put one race on the boards, or a player's whole past. `careers` are those whose ratings are to be shown."""
    ranked = [result for result in results if result.ranked]
    won = [result for result in ranked if result.score.won]
    dailies = [_daily_entry(result) for result in ranked if result.kind == "daily"]
    ratings = [_rating_entry(career, career.rating) for career in careers if career.rating is not None]
    boards.replace(connection, dailies + ratings)
    boards.improve(connection, _fastest_entries(won))
    boards.add_up(connection, _wins_entries(won))
    boards.resize_bands(connection, _bands(dailies))


def withdraw(connection: Connection, player_id: int) -> None:
    """Take a player off every board."""
    dailies = [entry for entry in boards.remove_player(connection, player_id) if entry.board.startswith("daily/")]
    boards.resize_bands(connection, {band: -size for band, size in _bands(dailies).items()})


def _bands(dailies: list[Entry]) -> Counter[tuple[str, int]]:
    return Counter((entry.board, _band(entry.score)) for entry in dailies)


def _daily_entry(result: Result) -> Entry:
    score = daily_score(result.cards, result.time)
    return Entry(result.player_id, board_key("daily", result.game, day=result.day), score, score, result.code)


def _rating_entry(career: Career, rating: int) -> Entry:
    board = board_key("rating", career.game)
    return Entry(career.player_id, board, -rating, -rating, provisional=is_provisional(career))


def _periods(kind: BoardKind, result: Result) -> list[tuple[int, str]]:
    return [(result.player_id, board_key(kind, result.game, period, result.day)) for period in get_args(Period)]


def _fastest_entries(won: list[Result]) -> list[Entry]:
    entries: dict[tuple[int, str], Entry] = {}
    for result in sorted(won, key=lambda result: result.time):
        for key in _periods("fastest", result):
            entries.setdefault(key, Entry(*key, result.time, result.time, result.code))
    return list(entries.values())


def _wins_entries(won: list[Result]) -> list[Entry]:
    entries: dict[tuple[int, str], Entry] = {}
    for result in won:
        for key in _periods("wins", result):
            entry = entries.setdefault(key, Entry(*key, 0, 0))
            entry.score -= result.kind == "daily" or result.allowance is not None
            entry.group_score -= 1
    return list(entries.values())
