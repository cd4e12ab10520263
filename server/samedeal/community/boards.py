"""What puts a player on a leaderboard, and with what score. On every board a lower score is better."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from itertools import chain
from typing import TypeAlias, get_args

from sqlalchemy import Connection

from samedeal.clock import SECOND
from samedeal.community.ratings import is_provisional
from samedeal.engine import CARDS, Score
from samedeal.kinds import POLICIES
from samedeal.protocol.community import BoardKind, Period
from samedeal.storage.community import boards
from samedeal.storage.community.boards import Entry
from samedeal.storage.community.careers import Career, Result

_PER_CARD = 10**9
"""On a daily's board one card outweighs any time."""
_WINNERS_BAND = 10 * SECOND
_PROGRAMS = "programs/"
"""Begins the key of every board of programs, so that no query has to tell them from people."""
_Key: TypeAlias = tuple[int, str]
"""A player and a board."""


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def board_key(
    kind: BoardKind, game: str, period: Period = "all", day: date = date.min, *, programs: bool = False
) -> str:
    """The board that holds the results of that day."""
    board = f"{_PROGRAMS if programs else ''}{kind}/{game}"
    if kind == "daily":
        return f"{board}/{day}"
    if kind == "rating" or period == "all":
        return board
    return f"{board}/{monday_of(day)}" if period == "week" else f"{board}/{day:%Y-%m}"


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


class Places:
    """The rows that some results come to: one race's, or a player's whole past, given oldest first."""

    def __init__(self) -> None:
        self.fixed: dict[_Key, Entry] = {}
        """Dailies and ratings, where a row is simply replaced."""
        self.fastest: dict[_Key, Entry] = {}
        self.wins: dict[_Key, Entry] = {}
        self._programs: set[int] = set()

    def add(self, result: Result) -> None:
        if result.program:
            self._programs.add(result.player_id)
        if result.ranked and result.kind == "daily":
            self._fix(_daily_entry(result))
        if not (result.ranked and result.score.won):
            return
        # A deal that is open all day can be scouted from a second account.
        for key in _periods("fastest", result) if POLICIES[result.kind].sealed_until == "room closes" else ():
            if key not in self.fastest or result.time < self.fastest[key].score:
                self.fastest[key] = Entry(*key, result.time, result.time, result.code)
        for key in _periods("wins", result):
            entry = self.wins.setdefault(key, Entry(*key, 0, 0))
            # Only a win over rivals can be farmed, and so needs an allowance.
            entry.score -= not POLICIES[result.kind].rated or result.allowance is not None
            entry.group_score -= 1

    def rate(self, careers: Iterable[Career]) -> None:
        """For players whose results have been added."""
        for career in careers:
            if career.races and career.rating is not None:
                self._fix(_rating_entry(career, career.rating, program=career.player_id in self._programs))

    def boards(self) -> set[str]:
        return {board for _, board in chain(self.fixed, self.fastest, self.wins)}

    def get(self, key: _Key) -> Entry | None:
        return self.fixed.get(key) or self.fastest.get(key) or self.wins.get(key)

    def _fix(self, entry: Entry) -> None:
        self.fixed[entry.player_id, entry.board] = entry


def post(connection: Connection, race: Iterable[Result], careers: Iterable[Career]) -> None:
    """Put a race on the boards. `careers` are those whose ratings are to be shown."""
    places = Places()
    for result in race:
        places.add(result)
    places.rate(careers)
    boards.replace(connection, places.fixed.values())
    boards.improve(connection, places.fastest.values())
    boards.add_up(connection, places.wins.values())
    boards.resize_bands(connection, _bands(places.fixed.values()))


def correct(connection: Connection, player_id: int, names: Collection[str], places: Places) -> None:
    """Make the player's rows on those boards what `places` has, which may be none."""
    stored = {entry.board: entry for entry in boards.entries_on(connection, player_id, names)}
    wanted = {name: entry for name in names if (entry := places.get((player_id, name)))}
    boards.remove(connection, player_id, stored.keys() - wanted)
    boards.replace(connection, [entry for name, entry in wanted.items() if entry != stored.get(name)])
    bands = _bands(wanted.values())
    bands.subtract(_bands(stored.values()))
    boards.resize_bands(connection, {band: change for band, change in bands.items() if change})


def _bands(entries: Iterable[Entry]) -> Counter[tuple[str, int]]:
    dailies = (entry for entry in entries if entry.board.removeprefix(_PROGRAMS).startswith("daily/"))
    return Counter((entry.board, _band(entry.score)) for entry in dailies)


def _daily_entry(result: Result) -> Entry:
    score = daily_score(result.cards, result.time)
    board = board_key("daily", result.game, day=result.day, programs=result.program)
    return Entry(result.player_id, board, score, score, result.code)


def _rating_entry(career: Career, rating: int, *, program: bool) -> Entry:
    board = board_key("rating", career.game, programs=program)
    return Entry(career.player_id, board, -rating, -rating, provisional=is_provisional(career))


def _periods(kind: BoardKind, result: Result) -> list[_Key]:
    return [
        (result.player_id, board_key(kind, result.game, period, result.day, programs=result.program))
        for period in get_args(Period)
    ]
