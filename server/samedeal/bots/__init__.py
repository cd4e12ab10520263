"""A player that is given what has been seen and nothing else, and what rests on it.

>>> from samedeal.engine import new_game
>>> game = new_game("klondike-1", seed="friday")
>>> hint(game.rules, game.view()).move in game.legal_moves()
True
"""

from samedeal.bots.dead_ends import is_dead_end
from samedeal.bots.grades import GRADES, SCALES, Grade, Grading, grade_deal
from samedeal.bots.hints import Hint, hint
from samedeal.bots.rivals import LEVELS, Level, rival_run

__all__ = [
    "GRADES",
    "LEVELS",
    "SCALES",
    "Grade",
    "Grading",
    "Hint",
    "Level",
    "grade_deal",
    "hint",
    "is_dead_end",
    "rival_run",
]
