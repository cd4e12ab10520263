"""Whether a position can be won by someone who knows every card."""

from dataclasses import dataclass
from typing import Any

from samedeal.engine import CARDS, Game, Klondike, SirTommy, parse_move
from samedeal.solver.klondike import KlondikePuzzle
from samedeal.solver.search import Puzzle, Verdict, search
from samedeal.solver.sir_tommy import SirTommyPuzzle

DEFAULT_STATES = 50_000
"""Up to about one CPU-second."""

DEALING_STATES = {
    "klondike-1": 2_000,
    "klondike-3": 2_000,
    "klondike-3-unlimited": 2_000,
    "sir-tommy": 5_000,
    "auld-lang-syne": 5_000,
    "strategy": 5_000,
    "colonel": 5_000,
    "sir-tommy-classic": 5_000,
    "lady-betty-classic": 5_000,
    "auld-lang-syne-classic": 5_000,
    "strategy-classic": 5_000,
}
"""What a dealer should spend on one candidate before it tries the next."""


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: list[str]
    """The winning line from the position that was solved. Empty unless it is winnable."""
    states: int
    """How many positions the search expanded."""


def solve(game: Game, *, states: int | None = DEFAULT_STATES, seconds: float | None = None) -> Solution:
    """Search on from where the game stands, without `undo` and without changing it.

    The verdict is `unknown` once `states` positions are expanded (the same on any machine), `seconds` of CPU time are
    spent, or the memory cap is reached, whichever comes first. None lifts a limit.
    """
    puzzle = _puzzle(game)
    verdict, steps, expanded = search(puzzle, states, seconds)
    if verdict != "winnable":
        return Solution(verdict, [], expanded)
    moves = puzzle.moves(steps)
    if not _wins(game, moves):
        raise AssertionError(f"the engine refuses the solver's line for {game.rules.id}")
    return Solution(verdict, moves, expanded)


def _puzzle(game: Game) -> Puzzle[Any, Any]:
    if isinstance(game.rules, Klondike):
        return KlondikePuzzle(game.rules, game.position)
    assert isinstance(game.rules, SirTommy)
    return SirTommyPuzzle(game.rules, game.position)


def _wins(game: Game, moves: list[str]) -> bool:
    position = game.position
    for move in moves:
        if move not in game.rules.legal(position):
            return False
        position = game.rules.apply(position, parse_move(move))
    return position.home == len(CARDS)
