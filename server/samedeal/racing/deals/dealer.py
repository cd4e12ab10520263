"""Finds deals worth racing on. It takes CPU time, so call it in a worker process."""

from collections.abc import Callable

from samedeal.bots import GRADES, SCALES, Grade, grade_deal
from samedeal.deal import Deal
from samedeal.engine import Game, find_rules, random_seed, shuffled
from samedeal.solver import DEALING_STATES, solve

_DEALT_AT_RANDOM = {"strategy"}
"""Games that can be won too rarely to search for."""


def is_proven(game_id: str) -> bool:
    """Whether `find_deal` proves this game's deals winnable."""
    return find_rules(game_id).id not in _DEALT_AT_RANDOM


def is_graded(game_id: str) -> bool:
    """Whether this game's deals have a grade, and can be won without knowing the hidden cards."""
    return find_rules(game_id).id in SCALES


def grade_of(kind: str | None) -> Grade | None:
    """The grade that a room's choice of deal asks for."""
    return next((grade for grade in GRADES if grade == kind), None)


def find_deal(game_id: str, grade: Grade | None = None, *, seeds: Callable[[], str] = random_seed) -> Deal:
    """The first of `seeds` that is fit to race on, and has `grade` if one is asked for.

    Raises `ValueError` for a grade that the game does not have.
    """
    rules = find_rules(game_id)
    if grade is not None and not is_graded(game_id):
        raise ValueError(f"deals of {rules.name} have no grades")
    if grade is not None and grade not in GRADES:
        raise ValueError(f"there is no grade {grade!r}: choose from {', '.join(GRADES)}")
    if not is_proven(game_id):
        return Deal(seeds())
    graded = is_graded(game_id)
    while True:
        seed = seeds()
        deck = shuffled(seed)
        if not graded:
            if solve(Game(rules, deck), states=DEALING_STATES[rules.id]).verdict == "winnable":
                return Deal(seed, proven=True, grade=None)
        elif (grading := grade_deal(rules, deck)) and grade in (None, grading.grade):
            return Deal(seed, proven=_wins(Game(rules, deck), grading.line), grade=grading.grade)


def _wins(game: Game, line: list[str]) -> bool:
    for move in line:
        game.play(move)
    return game.won
