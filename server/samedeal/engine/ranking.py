"""Who did better."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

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
    keys = [(-each.cards, each.time) for each in scores]
    best_first = sorted(keys)
    return [bisect_left(best_first, key) + 1 for key in keys]
