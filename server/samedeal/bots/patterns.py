"""What a Klondike player knows at a glance: which cards go together, and which the stock will offer."""

from functools import cache
from itertools import pairwise

from samedeal.engine import CARDS, RANK, RED, Card, Cards, Klondike, Position
from samedeal.engine.notation import STOCK, WASTE
from samedeal.engine.rules import SUIT_FOUNDATION, SUIT_FOUNDATIONS

SPACE: Card = "--"
"""Stands for an empty column, which is to a king what a parent is to any other card."""

PARENTS: dict[Card, Cards] = {
    card: tuple(other for other in CARDS if RANK[other] == RANK[card] + 1 and (other in RED) != (card in RED))
    or (SPACE,)
    for card in CARDS
}
CHILDREN: dict[Card, Cards] = {
    parent: tuple(card for card in CARDS if parent in PARENTS[card]) for parent in (*CARDS, SPACE)
}
TWIN = {
    card: other
    for card in CARDS
    for other in CARDS
    if other != card and RANK[other] == RANK[card] and (other in RED) == (card in RED)
}
_SUITS = {name: tuple(card for card in CARDS if SUIT_FOUNDATION[card] == name) for name in SUIT_FOUNDATIONS}
NEXT_IN_SUIT = {card: following for suit in _SUITS.values() for card, following in pairwise(suit)}


def still_to_go_up(position: Position) -> list[Cards]:
    """For each unfinished suit, its cards that are not on the foundation, lowest first."""
    return [rest for name, suit in _SUITS.items() if (rest := suit[len(position.up[name]) :])]


def talon(position: Position) -> Cards:
    """The waste and the stock together, in the order of a pass."""
    return position.up[WASTE] + position.down[STOCK]


def offered(rules: Klondike, position: Position) -> dict[Card, int]:
    """Each card that drawing alone brings to the top of the waste, with the draws that takes, nearest first."""
    cards = talon(position)
    stops = _stops(len(cards), len(position.up[WASTE]), rules.draw, rules.passes_left(position) != 0)
    return {cards[index]: draws for index, draws in stops}


@cache
def _stops(size: int, drawn: int, step: int, turns_over: bool) -> list[tuple[int, int]]:
    def waste_sizes(start: int) -> list[int]:
        return [*range(start, size, step), size]

    first: dict[int, int] = {}
    for draws, waste in enumerate(waste_sizes(drawn) + (waste_sizes(0) if turns_over else [])):
        if waste:
            first.setdefault(waste - 1, draws)
    return list(first.items())
