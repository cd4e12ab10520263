"""Every game. A new relative of Sir Tommy is one row."""

import re

from samedeal.engine.cards import plain
from samedeal.engine.errors import UnknownGame
from samedeal.engine.klondike import Klondike
from samedeal.engine.rules import Rules
from samedeal.engine.sir_tommy import SirTommy

GAMES: dict[str, Rules] = {
    rules.id: rules
    for rules in (
        Klondike(id="klondike-1", name="Klondike, draw one", draw=1),
        Klondike(id="klondike-3", name="Klondike, draw three", draw=3, passes=3),
        Klondike(id="klondike-3-unlimited", name="Klondike, draw three, unlimited", draw=3),
        SirTommy(id="sir-tommy", name="Sir Tommy", must_go_up=True),
        SirTommy(id="auld-lang-syne", name="Auld Lang Syne", aces_up=True, must_go_up=True),
        SirTommy(id="strategy", name="Strategy", by_suit=True, must_go_up=True),
        SirTommy(id="colonel", name="Colonel", builds_down=True),
        SirTommy(id="sir-tommy-classic", name="Sir Tommy, classic"),
        SirTommy(id="lady-betty-classic", name="Lady Betty, classic", width=6, by_suit=True),
        SirTommy(id="auld-lang-syne-classic", name="Auld Lang Syne, classic", aces_up=True, deals_rows=True),
        SirTommy(
            id="strategy-classic", name="Strategy, classic", width=8, by_suit=True, aces_up=True, places_first=True
        ),
    )
}
ALIASES = {"lady-betty": "sir-tommy"}


def find_rules(name: str) -> Rules:
    """The game with this id or alias, however it is typed: `Sir Tommy` is `sir-tommy`."""
    key = "-".join(re.findall(r"[^\W\d_]+|\d+", plain(name).lower()))
    rules = GAMES.get(ALIASES.get(key, key))
    if rules is None:
        raise UnknownGame(f"there is no game {name[:40]!r}: choose from {', '.join(GAMES)}")
    return rules
