"""Winning lines, and what it means when two are the same."""

from collections.abc import Iterable, Sequence
from typing import Literal

from samedeal.bots import hint
from samedeal.engine import Game
from samedeal.engine.notation import DRAW, FINISH, UNDO
from samedeal.engine.pace import FEWEST_DECISIONS, decisions

Character = Literal["forced", "obvious", "distinctive"]
DISTINCTIVE = 8
"""How many card moves must differ from the hint. `benchmarks.suspicions` counts them in lines shared by chance."""


def standing(moves: Iterable[str]) -> list[str]:
    """The moves that were not undone."""
    stood: list[str] = []
    for move in moves:
        if move == UNDO:
            del stood[-1:]
        else:
            stood.append(move)
    return stood


def line_of(moves: Iterable[str]) -> list[str]:
    """The card moves that stood. Draws are left out, since going round the stock again changes nothing."""
    return [move for move in standing(moves) if move not in (DRAW, FINISH)]


def departures(dealt: Game, moves: Sequence[str]) -> int:
    """How many of the card moves that stood were not what a hint would have said."""
    game, count = dealt.copy(), 0
    for move in standing(moves):
        if move not in (DRAW, FINISH):
            advice = hint(game.rules, game.view())
            count += advice is None or advice.move != move
        game.play(move)
    return count


def character(dealt: Game, moves: Sequence[str]) -> Character:
    """Every winner finds a forced line, good players often find an obvious one, and no two find a distinctive one."""
    if len(list(decisions(dealt, standing(moves)))) < FEWEST_DECISIONS:
        return "forced"
    return "distinctive" if departures(dealt, moves) >= DISTINCTIVE else "obvious"
