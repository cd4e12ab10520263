"""Who did better."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from samedeal.engine.cards import CARDS


class Score(NamedTuple):
    cards: int
    """On the foundations at the end."""
    time: int
    """When the player last rose to that count, from the start. For a winner, that is the last move."""

    @property
    def won(self) -> bool:
        return self.cards == len(CARDS)


class Scorekeeper:
    """An attempt's score as it is played. `start` cards were up at the deal."""

    __slots__ = ("_cards", "_rose_at")

    def __init__(self, start: int = 0) -> None:
        self._cards = start
        self._rose_at = [0] * (len(CARDS) + 1)

    def note(self, time: int, cards: int) -> None:
        """A move was made at that time, and left that many cards up."""
        if cards > self._cards:
            self._rose_at[cards] = time
        self._cards = cards

    @property
    def time(self) -> int:
        return self._rose_at[self._cards]

    @property
    def score(self) -> Score:
        return Score(self._cards, self.time)


def score(timeline: Iterable[tuple[int, int]], *, start: int = 0) -> Score:
    """Score an attempt from the time of each move and the cards up after it. `start` cards were up at the deal."""
    keeper = Scorekeeper(start)
    for time, cards in timeline:
        keeper.note(time, cards)
    return keeper.score


def ranks(scores: Sequence[Score]) -> list[int]:
    """Each score's rank, in the order given: most cards first, then earliest. Exact ties share a rank (1, 1, 3)."""
    return _rank_by([(-each.cards, each.time) for each in scores])


class Finish(NamedTuple):
    score: Score
    runner: Literal["person", "program", "stand-in"]
    too_fast: bool = False


def places(field: Sequence[Finish]) -> list[int]:
    """In a room with a person, programs come after the rest. Runs that were too fast come last of all."""
    has_person = any(each.runner == "person" for each in field)
    return _rank_by([(fast, has_person and runner == "program", -cards, time) for (cards, time), runner, fast in field])


def _rank_by(keys: list[tuple[int, ...]]) -> list[int]:
    best_first = sorted(keys)
    return [bisect_left(best_first, key) + 1 for key in keys]
