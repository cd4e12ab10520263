"""Whether a run was played faster than a person can decide.

It goes by the run's whole length, and never by the gaps between moves: a phone that reconnects sends many at once.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from samedeal.engine.game import Game
from samedeal.engine.notation import DRAW, FINISH, UNDO

DECISION_TIME = 200
"""Milliseconds."""
FEWEST_DECISIONS = 20
"""A run with fewer is never too fast."""
_NO_DECISIONS = (DRAW, FINISH, UNDO)


def decisions(dealt: Game, moves: Sequence[str]) -> Iterator[str]:
    """The moves that took a choice: not a draw, `undo` or `finish`, and not one that a client may make by itself."""
    game = dealt.copy()
    for move in moves:
        step = game.check(move)
        if step.move not in (*_NO_DECISIONS, game.forced_move(), *game.safe_moves()):
            yield step.move
        game.advance(step)


def is_too_fast(dealt: Game, moves: Sequence[str], length: int) -> bool:
    """`length` is from the start to the last move. The game is replayed only if that leaves it in doubt."""
    too_many = max(length // DECISION_TIME + 1, FEWEST_DECISIONS)
    if sum(move not in _NO_DECISIONS for move in moves) < too_many:
        return False
    return next(islice(decisions(dealt, moves), too_many - 1, None), None) is not None
