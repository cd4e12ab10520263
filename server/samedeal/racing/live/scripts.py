"""A bot or a ghost is a run that is known in advance. Each process plays it back against the clock."""

from collections import deque
from collections.abc import Iterator

from samedeal.engine import Scorekeeper
from samedeal.storage.races.entry import Entry


class Script:
    def __init__(self, run: list[Entry], cards_at_start: int) -> None:
        self._left = deque(run)
        self._score = Scorekeeper(cards_at_start)

    @property
    def is_over(self) -> bool:
        return not self._left

    def play_until(self, elapsed: int) -> Iterator[tuple[Entry, int]]:
        """The entries that have come due, each with the time of the score after it."""
        while self._left and self._left[0].at <= elapsed:
            entry = self._left.popleft()
            self._score.note(entry.at, entry.cards)
            yield entry, self._score.time
