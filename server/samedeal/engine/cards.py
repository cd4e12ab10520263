"""Cards, decks and seeds."""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import TypeAlias

from samedeal.engine.errors import BadDeck

Card: TypeAlias = str
"""A rank and a suit, such as `TH` for the ten of hearts."""
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
CARDS: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in CARDS}
"""From 1 for an ace to 13 for a king."""
RED = frozenset(card for card in CARDS if card[1] in "DH")

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
_SHARED = {card: card for card in CARDS}  # so that every deck points at the same 52 strings


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, str(rank))


def card_name(card: Card) -> str:
    """`QH` is "queen of hearts"."""
    return f"{rank_name(RANK[card])} of {SUIT_NAMES[card[1]]}"


def plain(typed: str) -> str:
    """Upper case, with suit symbols and full-width forms turned into ordinary letters."""
    return unicodedata.normalize("NFKC", typed).translate(_SUIT_SYMBOLS).upper()


def parse_card(text: str) -> Card:
    """Read `TH`, `th`, `10h` or `10♥`."""
    card = _SHARED.get(plain(text).strip().replace("10", "T"))
    if card is None:
        raise BadDeck(f"{text[:20]!r} is not a card: write a rank and a suit, such as TH or 10♥")
    return card


def parse_deck(deck: str | Iterable[str]) -> Cards:
    """Read the 52 cards in dealing order, separated by spaces or commas."""
    words = re.findall(r"[^\s,;]+", deck) if isinstance(deck, str) else deck
    cards = tuple(_SHARED.get(word) or parse_card(word) for word in words)
    counts = Counter(cards)
    if len(cards) == len(counts) == len(CARDS):
        return cards
    faults = {
        "repeats": [card for card in CARDS if counts[card] > 1],
        "lacks": [card for card in CARDS if not counts[card]],
    }
    detail = " and ".join(f"{fault} {' '.join(which)}" for fault, which in faults.items() if which)
    raise BadDeck(f"a deck has the 52 cards once each; this one has {len(cards)} and {detail}")


def shuffled(seed: str) -> Cards:
    """The deck of a seed: the cards sorted by the SHA-256 digest of `SEED:CARD`."""
    return tuple(sorted(CARDS, key=lambda card: sha256(f"{seed}:{card}".encode()).digest()))


def random_seed() -> str:
    """256 random bits: seven face-up cards would give away anything much smaller."""
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    """What is shown before the first card, to prove afterwards that the deal was not swapped."""
    return sha256(seed.encode()).hexdigest()
