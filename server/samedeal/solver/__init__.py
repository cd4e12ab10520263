"""Proves deals winnable or not. It sees every card, so nothing it returns may reach a player who is still racing.

>>> from samedeal.engine import new_game
>>> solve(new_game("klondike-1", seed="friday")).verdict
'winnable'
"""

from samedeal.solver.search import Verdict
from samedeal.solver.solution import DEALING_STATES, DEFAULT_STATES, Solution, solve

__all__ = ["DEALING_STATES", "DEFAULT_STATES", "Solution", "Verdict", "solve"]
