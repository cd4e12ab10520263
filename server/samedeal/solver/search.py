"""The search that every game shares: a beam that keeps widening until it has been everywhere."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from heapq import heappop, heappush
from time import process_time
from typing import Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

State = TypeVar("State")
Step = TypeVar("Step")
Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
_Trail: TypeAlias = "tuple[_Trail[Step], Sequence[Step]] | None"

MAX_KEPT = 1_000_000
"""The most positions that one search holds in memory."""
_STATES_PER_CLOCK_READ = 128


class Puzzle(Protocol[State, Step]):
    """A game with every card known, packed for searching."""

    def start(self) -> tuple[State, Sequence[Step]]:
        """The first position worth a thought, and the steps that lead to it."""

    def children(self, state: State) -> Iterable[tuple[State, Sequence[Step]]]:
        """Where to go next. If the position can be won, so can one of these."""

    def identify(self, state: State) -> tuple[Hashable, int]:
        """A key and an amount of wear. Of two positions with one key, the less worn can do all that the other can."""

    def assess(self, state: State) -> tuple[int, int]:
        """The distance from a win (0 once won), and a cost that ranks positions at the same distance."""

    def moves(self, steps: list[Step]) -> list[str]:
        """The engine's moves for a winning series of steps."""


class Outcome(NamedTuple, Generic[Step]):
    verdict: Verdict
    steps: list[Step]
    states: int


def search(puzzle: Puzzle[State, Step], states: int | None, seconds: float | None) -> Outcome[Step]:
    """Sweep from the start towards the win again and again, expanding the cheapest position at each distance.

    After N sweeps this has done the work of a beam N wide. It drops nothing, so running dry proves a loss.
    """
    deadline = None if seconds is None else process_time() + seconds
    children, identify, assess = puzzle.children, puzzle.identify, puzzle.assess
    waiting: defaultdict[int, list[tuple[int, int, State, _Trail[Step]]]] = defaultdict(list)
    least_wear: dict[Hashable, int] = {}
    found: Iterable[tuple[State, Sequence[Step]]] = [puzzle.start()]
    trail: _Trail[Step] = None
    expanded = kept = distance = 0
    while True:
        kept_before = kept
        for state, steps in found:
            key, wear = identify(state)
            if least_wear.get(key, wear + 1) > wear:
                least_wear[key] = wear
                left, cost = assess(state)
                if not left:
                    return Outcome("winnable", _unwind((trail, steps)), expanded)
                kept += 1
                heappush(waiting[left], (cost, -kept, state, (trail, steps)))
        if not waiting:
            return Outcome("unwinnable", [], expanded)
        late = deadline is not None and not expanded % _STATES_PER_CLOCK_READ and process_time() > deadline
        if late or kept >= MAX_KEPT or (states is not None and expanded >= states):
            return Outcome("unknown", [], expanded)
        distance -= kept > kept_before  # a dead end does not use up its distance's turn
        while distance not in waiting:
            distance = distance - 1 if distance > 0 else max(waiting)
        _, _, state, trail = heappop(queue := waiting[distance])
        if not queue:
            del waiting[distance]
        found = children(state)
        expanded += 1


def _unwind(trail: "_Trail[Step]") -> list[Step]:
    backwards: list[Step] = []
    while trail:
        trail, steps = trail
        backwards += reversed(steps)
    return backwards[::-1]
