"""How badly the columns of a Sir Tommy game stand in the way, now and for the cards still to come."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, compress
from math import comb, sqrt
from operator import mul
from typing import NamedTuple

from samedeal.bots.options import Features
from samedeal.engine import RANK, Card, Cards
from samedeal.engine.cards import SUITS
from samedeal.engine.klondike import KING

_RANKS = range(KING + 1)  # lists by rank leave place 0 unused


class _Column(NamedTuple):
    blocked: list[tuple[int, int]]
    """Each card under a higher one: its rank, and by how much the highest above it is higher."""
    doubly_blocked: int
    """Cards under two higher ones of one rank, which must wait for two foundations to pass."""
    harm: list[float]
    """By rank, how much one more card would add to those gaps. The root: the first harm matters most."""


@lru_cache(maxsize=256)
def _column(cards: Cards) -> _Column:
    blocked = []
    doubly_blocked = highest = highest_pair = 0
    above = set()
    held_by = [0] * (KING + 1)
    for card in reversed(cards):
        rank = RANK[card]
        if rank < highest:
            blocked.append((rank, highest - rank))
            doubly_blocked += rank < highest_pair
        else:
            highest = rank
        if rank in above and rank > highest_pair:
            highest_pair = rank
        above.add(rank)
        held_by[highest] += 1
    harm = [0.0, *map(sqrt, accumulate(accumulate(held_by[:KING])))]
    return _Column(blocked, doubly_blocked, harm)


def strain(columns: Sequence[Cards], gone_up: list[int], to_come: list[int]) -> Features:
    """The lists count cards by rank: those on the foundations, and those unseen."""
    profiles = list(map(_column, columns))
    gaps: dict[int, list[int]] = {}
    total = with_copies_up = with_copies_to_come = shared = wanted = cut_off = 0
    for profile in profiles:
        for rank, gap in profile.blocked:
            total += gap
            with_copies_up += gap * gone_up[rank]
            with_copies_to_come += gap * to_come[rank]
            wanted += gone_up[rank - 1] > gone_up[rank]
            copies = gaps.setdefault(rank, [])
            for other in copies:
                shared += min(gap, other)
            copies.append(gap)
            cut_off += len(copies) + gone_up[rank] == 4
    best, second_best, *_ = zip(*map(sorted, zip(*[profile.harm for profile in profiles], strict=True)), strict=True)
    expected = list(map(mul, to_come, best))
    return {
        "blocked: gaps": total / 8,
        "blocked: gaps, copies up": with_copies_up / 12,
        "blocked: gaps, copies to come": with_copies_to_come / 16,
        "blocked: gaps, two copies": shared / 6,
        "blocked: two copies": sum([comb(len(copies), 2) for copies in gaps.values()]) / 2,
        "blocked: three copies": len([copies for copies in gaps.values() if len(copies) >= 3]),
        "blocked: wanted now": wanted / 2,
        "blocked: every copy left": cut_off,
        "blocked: twice": sum([profile.doubly_blocked for profile in profiles]),
        "to come: harm": sum(expected) / 10,
        "to come: harm, by rank": sum(map(mul, expected, _RANKS)) / 100,
        "to come: harm, once a rank": sum(compress(best, to_come)) / 6,
        "to come: harm, kings": expected[KING] / 6,
        "to come: harm, second choice": sum(map(mul, to_come, second_best)) / 10,
        "to come: no clean place": sum(map(mul, to_come, map(bool, best))) / 8,
    }


def fit(card: Card, column: Cards, to_come: list[int]) -> Features:
    """How well the card would sit on the column, by rank."""
    rank = RANK[card]
    if not column:
        return {"place: space": 1, "place: space, rank": rank / 6}
    step = rank - RANK[column[-1]]
    below = [rank - RANK[other] for other in column if RANK[other] < rank]
    return {
        "place: next rank down": step == -1,
        "place: two ranks down": step == -2,
        "place: same rank": step == 0,
        "place: next rank up": step == 1,
        "place: higher": step > 0,
        "place: step down, early": max(-step, 0) * sum(to_come) / 100,
        "place: on a king, kings to come": to_come[KING] / 2 if step and RANK[column[-1]] == KING else 0,
        "place: height": len(column) / 4,
        "place: equals": len([other for other in column if RANK[other] == rank]),
        "place: step up" if step > 0 else "place: step down": abs(step) / 4,
        "place: clean": not below,
        "place: lower cards": len(below) / 2,
        "place: lower cards, gaps": sum(below) / 10,
    }


def fit_by_suit(card: Card, column: Cards, waits: dict[str, int]) -> Features:
    """What suits add to `fit`, given what the card `waits_for`."""
    if not column:
        return {}
    rank, suit = RANK[card], card[1]
    own = [RANK[other] for other in column if other[1] == suit]
    follows = column[-1][1] == suit and own[-1] > rank
    return {
        "suit: follows": follows,
        "suit: follows at once": follows and own[-1] == rank + 1,
        "suit: share": len(own) / len(column),
        "suit: step down": max(min(own, default=KING + 1) - rank, 0) / 4,
        "suit: deadlock": 4 * any(RANK[other] <= waits[other[1]] for other in column),
    }


def waits_for(card: Card, columns: Sequence[Cards]) -> dict[str, int]:
    """By suit, the highest rank that must go up before the card can. Covering any such card loses the game."""
    needed = dict.fromkeys(SUITS, 0) | {card[1]: RANK[card] - 1}
    growing = True
    while growing:
        growing = False
        for column in columns:
            in_the_way = False
            for other in column:
                if RANK[other] <= needed[other[1]]:
                    in_the_way = True
                elif in_the_way:
                    needed[other[1]], growing = RANK[other], True
    return needed
