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


def score(timeline: Iterable[tuple[int, int]], *, start: int = 0) -> Score:
    """Score an attempt from the time of each move and the cards up after it. `start` cards were up at the deal."""
    rose_at: dict[int, int] = {}
    cards = start
    for time, now_up in timeline:
        if now_up > cards:
            rose_at[now_up] = time
        cards = now_up
    return Score(cards, rose_at.get(cards, 0))


def ranks(scores: Sequence[Score]) -> list[int]:
    """Each score's rank, in the order given: most cards first, then earliest. Exact ties share a rank (1, 1, 3)."""
    keys = [(-each.cards, each.time) for each in scores]
    best_first = sorted(keys)
    return [bisect_left(best_first, key) + 1 for key in keys]
