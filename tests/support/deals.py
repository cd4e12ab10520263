"""Deals whose outcome is known."""

from functools import cache
from itertools import count

from samedeal.engine import CARDS, RANK, new_game
from samedeal.solver import solve


@cache
def winnable(game="klondike-1", skip=0):
    """A seed, and a line that wins it. `skip` picks another. Not for the games that are almost never won."""
    seeds = (f"{skip}-{number}" for number in count())
    solutions = ((seed, solve(new_game(game, seed=seed), states=20_000)) for seed in seeds)
    return next((seed, solution.moves) for seed, solution in solutions if solution.verdict == "winnable")


RISING = " ".join(sorted(CARDS, key=RANK.get))
"""Aces first and kings last: in `sir-tommy`, `w>f` 52 times wins it."""
FALLING = " ".join(reversed(RISING.split()))
"""Kings first and aces last."""
