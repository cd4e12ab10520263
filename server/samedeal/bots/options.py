"""What the fair player reasons about: a position with no secrets in it, and the things it could do there."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from samedeal.engine import Card, Position, Rules, View
from samedeal.engine.notation import STOCK

UNSEEN: Card = "??"
"""Stands in for every card that has never been face up."""

Features: TypeAlias = dict[str, float]


class Option(NamedTuple):
    """One thing worth doing: a move, any draws that lead to it, or a line to the end of the game."""

    moves: Sequence[str]
    card: Card | None
    """The card that it is about, unless it only turns the stock."""
    why: str
    """Ends a sentence that starts with the card. A whole sentence where there is no card."""
    features: Features
    """What counts for or against it. Each name has a tuned weight."""


def imagine(rules: Rules, view: View) -> Position:
    """A position that the engine can play on, up to the moment when an unseen card would show."""
    down = {name: (UNSEEN,) * count for name, count in view.hidden.items()}
    if view.turnovers:
        down[STOCK] = view.stock
    unseen = sum(view.hidden.values()) - len(view.stock)
    home = sum([len(view.up[name]) for name in rules.foundations])
    return Position(view.up, down, unseen, home, view.turnovers)
