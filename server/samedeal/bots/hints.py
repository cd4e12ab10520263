"""The fair player's next move, put into words."""

from dataclasses import dataclass

from samedeal.bots.player import best_choice, options
from samedeal.engine import Rules, View, card_name
from samedeal.engine.notation import DRAW


@dataclass(frozen=True, slots=True)
class Hint:
    move: str
    """One legal move."""
    reason: str
    """A short sentence for a player."""


def hint(rules: Rules, view: View) -> Hint | None:
    """What the fair player would do next, or None when it sees nothing useful."""
    choices = options(rules, view)
    if not choices:
        return None
    moves, card, why, _ = best_choice(rules)(choices)
    if card is None:
        return Hint(moves[0], why)
    if moves[0] == DRAW:
        return Hint(DRAW, f"Draw until the {card_name(card)} shows: it {why}.")
    return Hint(moves[0], f"The {card_name(card)} {why}.")
