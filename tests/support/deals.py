"""Deals whose outcome is known."""

import random
from functools import cache
from itertools import count

from samedeal.engine import CARDS, RANK, new_game
from samedeal.solver import solve


@cache
def winnable(game="klondike-1", skip=0):
    """A seed, and a line that wins it. `skip` picks another. Not for the games that are almost never won."""
    seeds = (f"winnable {skip}.{number}" for number in count())
    solutions = ((seed, solve(new_game(game, seed=seed), states=20_000)) for seed in seeds)
    return next((seed, solution.moves) for seed, solution in solutions if solution.verdict == "winnable")


def walk(game, seed, steps):
    """Play random moves, undo included and with a liking for the foundations, yielding each."""
    chance = random.Random(seed)
    for _ in range(steps):
        legal = game.legal_moves()
        choices = legal + [move for move in legal if move.endswith("f")] * 3 + ["undo"] * game.can_undo
        if not choices:
            return
        yield game.play(chance.choice(choices))


RISING = " ".join(sorted(CARDS, key=RANK.get))
"""Aces first and kings last: in `sir-tommy`, `w>f` 52 times wins it."""
FALLING = " ".join(reversed(RISING.split()))
"""Kings first and aces last."""
