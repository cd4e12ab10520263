"""Sets of Klondike cards as integers.

Each rank has four bits. Twins (one rank, one colour) are neighbours, and the colours swap places from rank to rank,
so the two cards that a card can lie on, its parents, are the pair four bits higher.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from samedeal.engine import CARDS, RANK, RED, Card

BIT = {card: 1 << 4 * (RANK[card] - 1) + 2 * ((RANK[card] + (card in RED)) % 2) + (card[1] in "HS") for card in CARDS}
CARD = {bit: card for card, bit in BIT.items()}
DECK = sum(CARD)
FIRST_TWINS = DECK // 3
KINGS = 0b1111 << 48

_SUITS = {suit: [BIT[card] for card in CARDS if card[1] == suit] for suit in "CDHS"}
SUIT = {bit: sum(suit) for suit in _SUITS.values() for bit in suit}
NEXT_IN_SUIT = {bit: higher for suit in _SUITS.values() for bit, higher in zip(suit, [*suit[1:], 0], strict=True)}


def pack(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


@cache  # at most 14 ** 4 entries
def foundation_needs(home: int) -> tuple[int, int]:
    """The cards that can go up next, and those of them and of `home` that are safe: of no more use in a column.

    A card is safe when both cards that could lie on it are up or can go straight up, and so can the cards that could
    lie on those. A line that puts anything on it then works as well with that card sent up at the same moment.
    """
    height = {suit: (home & SUIT[cards[0]]).bit_count() for suit, cards in _SUITS.items()}
    rising = safe = 0
    for suit, twin, opposite in ("C", "S", "DH"), ("S", "C", "DH"), ("D", "H", "CS"), ("H", "D", "CS"):
        rising |= sum(_SUITS[suit][height[suit] : height[suit] + 1])
        limit = min(height[suit] + 1, height[twin] + 3, *(height[other] + 2 for other in opposite))
        safe |= sum(_SUITS[suit][:limit])
    return rising, safe
