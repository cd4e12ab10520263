"""Where a game was lost.

Positions are named by `after`: how many moves of the player's whole log, `undo` included, had been made. Moves that
were taken back are never blamed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, TypeAlias

from samedeal.engine import Cards, new_game
from samedeal.engine.notation import UNDO
from samedeal.solver.solution import Solution, solve

PROBE_STATES = 100_000
"""One to two CPU-seconds."""
_SECOND_LOOKS = 2

Finding: TypeAlias = Literal["won", "turning_point", "winnable_to_end", "winnable_until", "never_winnable", "unknown"]


@dataclass(frozen=True, slots=True)
class Review:
    finding: Finding
    """`winnable_until` says nothing of the later moves: the budget could not decide."""
    winnable_after: int | None = None
    """The deal could still be won after this many moves of the log."""
    losing_move: str | None = None
    """At a `turning_point`, the move with that index, after which it could not."""
    line: list[str] = field(default_factory=list)
    """A win from `winnable_after`."""


@dataclass(frozen=True, slots=True)
class Parting:
    after: int
    """The index in my log of the first move that differs, or its length if I stopped there."""
    mine: str | None
    their_after: int
    theirs: str | None


class Bisection:
    """Chooses the positions to probe. Once lost a deal stays lost, so each verdict settles all those on one side.

    while (after := bisection.next_probe()) is not None:
        bisection.record(after, probe(game, deck, free_undo, log, after))
    """

    def __init__(self, log: Sequence[str]) -> None:
        self._log = log
        self._stops = _stops(log)
        self._winnable, self._lost = -1, len(self._stops)  # the nearest stops that are proven either way
        self._undecided: list[int] = []
        self._second_looks = _SECOND_LOOKS
        self._line: list[str] = []
        self.probes_done = 0

    def next_probe(self) -> int | None:
        """The position to probe, or None when `result` is ready."""
        low, high = self._gap()
        if high - low < 2:
            return None
        # The end comes first: it is the cheapest to decide, and may settle everything.
        return self._stops[(low + high) // 2 if self.probes_done else -1]

    def record(self, after: int, solution: Solution) -> None:
        stop = self._stops.index(after)
        self.probes_done += 1
        self._second_looks -= any(self._winnable < undecided < stop for undecided in self._undecided)
        if solution.verdict == "winnable":
            self._winnable, self._line = stop, solution.moves
            # For as long as the player followed this line, it still wins.
            while self._line and self._line[0] == _move_at(self._log, self._stops[self._winnable]):
                self._winnable, self._line = self._winnable + 1, self._line[1:]
        elif solution.verdict == "unwinnable":
            self._lost = stop
        else:
            self._undecided.append(stop)

    @property
    def probes_left(self) -> int:
        """An estimate, which is 0 only at the end."""
        low, high = self._gap()
        return (high - low - 1).bit_length() + (not self.probes_done)

    def _gap(self) -> tuple[int, int]:
        """The stops between which to look: before the first undecided one, and then a few times beyond it."""
        undecided = sorted(stop for stop in self._undecided if self._winnable < stop < self._lost)
        gaps = list(pairwise([self._winnable, *undecided, self._lost]))
        if gaps[0][1] - gaps[0][0] > 1 or not self._second_looks:
            return gaps[0]
        return max(gaps, key=lambda gap: gap[1] - gap[0])

    def result(self) -> Review:
        if self._winnable < 0:
            return Review("never_winnable" if self._lost == 0 else "unknown")
        after = self._stops[self._winnable]
        if after == len(self._log):
            return Review("winnable_to_end" if self._line else "won", after, line=self._line)
        if self._lost == self._winnable + 1:
            return Review("turning_point", after, self._log[after], self._line)
        return Review("winnable_until", after, line=self._line)


def probe(
    game: str, deck: str | Cards, free_undo: bool, log: Sequence[str], after: int, states: int = PROBE_STATES
) -> Solution:
    """Solve the position after some moves of a log. This is the job to give to a worker process."""
    played = new_game(game, deck=deck, free_undo=free_undo)
    for move in log[:after]:
        played.play(move)
    return solve(played, states=states)


def review(game: str, deck: str | Cards, free_undo: bool, log: Sequence[str], states: int = PROBE_STATES) -> Review:
    """Run a whole review here and now, spending up to `states` on each probe. `log` is as in `Game.moves`."""
    bisection = Bisection(log)
    while (after := bisection.next_probe()) is not None:
        bisection.record(after, probe(game, deck, free_undo, log, after, states))
    return bisection.result()


def parting(mine: Sequence[str], theirs: Sequence[str]) -> Parting | None:
    """Where the moves that stand in two logs of one deal first differ, or None if they never do."""
    for my_stop, their_stop in zip(_stops(mine), _stops(theirs), strict=False):
        my_move, their_move = _move_at(mine, my_stop), _move_at(theirs, their_stop)
        if my_move != their_move:
            return Parting(my_stop, my_move, their_stop, their_move)
    return None


def _stops(log: Sequence[str]) -> list[int]:
    """The index of each move that still stands, and then the end of the log."""
    standing: list[int] = []
    for index, move in enumerate(log):
        if move == UNDO:
            standing.pop()
        else:
            standing.append(index)
    return [*standing, len(log)]


def _move_at(log: Sequence[str], index: int) -> str | None:
    return log[index] if index < len(log) else None
