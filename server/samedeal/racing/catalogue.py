"""The games as clients are told of them, so that they need no rules of their own."""

from functools import cache

from samedeal.engine import GAMES, Klondike, Rules, SirTommy
from samedeal.protocol.session import GameInfo
from samedeal.racing.deals.dealer import is_graded, is_proven

FEATURED = ("klondike-1", "klondike-3", "sir-tommy")


@cache
def catalogue() -> list[GameInfo]:
    """The featured games first."""
    return sorted(map(_describe, GAMES.values()), key=lambda game: not game.featured)


def _describe(rules: Rules) -> GameInfo:
    klondike = rules if isinstance(rules, Klondike) else None
    deals_rows = isinstance(rules, SirTommy) and rules.deals_rows
    return GameInfo(
        id=rules.id,
        name=rules.name,
        family="klondike" if klondike else "sir-tommy",
        featured=rules.id in FEATURED,
        columns=list(rules.columns),
        foundations=list(rules.foundations),
        waste="waste" if klondike else "none" if deals_rows else "hand",
        draw=klondike.draw if klondike else rules.width if deals_rows else 1,
        passes=klondike.passes if klondike else 1,
        proven=is_proven(rules.id),
        graded=is_graded(rules.id),
        rules=rules.describe(),
        tips=[tip for tip, applies in _tips(rules).items() if applies],
    )


def _tips(rules: Rules) -> dict[str, bool]:
    if isinstance(rules, Klondike):
        return {
            "Turn up face-down cards first, starting with the deepest column.": True,
            "Empty a column only when you have a king for it.": True,
            "Aces and twos can always go up. A higher card may still be needed to build on.": True,
            "Taking one card from the waste changes which cards come up on the next pass.": rules.draw > 1,
        }
    assert isinstance(rules, SirTommy)
    return {
        "Put low cards on high ones: a high card traps everything lower beneath it.": not rules.deals_rows,
        "Keep one column for kings and queens.": not rules.deals_rows,
        "Where suits do not matter, choose which card goes up by what lies under it.": not rules.by_suit,
        "A card may cover a lower one of another suit far more safely than one of its own.": rules.by_suit,
        "Send up what you can before you deal: the next row covers every column.": rules.deals_rows,
        "If nobody wins, the most cards up takes the race, and then whoever got there first.": True,
    }
