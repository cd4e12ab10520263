"""Where each card goes on a grid of characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from textual.geometry import Region

from samedeal.engine import Card, Pile
from samedeal.engine.notation import STOCK, WASTE
from samedeal.protocol.session import GameInfo

CARD_SIZES = (9, 5), (7, 4), (5, 3)
"""Width and height, the most generous first."""


class Spot(NamedTuple):
    """A card and those on top of it or, with no card, a pile as a whole."""

    pile: str
    card: Card | None = None


class Shape(NamedTuple):
    """A card, or the strip of it that shows."""

    spot: Spot
    region: Region
    kind: Literal["face", "back", "slot", "more"]
    caption: str = ""


@dataclass
class Layout:
    """The stock, waste and foundations stand at the left, which leaves the whole height to the columns."""

    game: GameInfo
    width: int
    height: int

    def __post_init__(self) -> None:
        wide_enough = (size for size in CARD_SIZES if narrowest(self.game, size[0]) <= self.width)
        roomy = (size for size in wide_enough if size[1] * 3 + 9 <= self.height)
        self.card_width, self.card_height = next(roomy, CARD_SIZES[-1])
        pitch, left = self.card_width + 1, max(self.width - narrowest(self.game, self.card_width), 0) // 2 + 1
        self.zones = {STOCK: Region(left, 1, self.card_width, self.card_height)}
        """The room that each pile has, under its label."""
        if self.game.waste != "none":
            self.zones[WASTE] = Region(left + pitch, 1, self.card_width, self.card_height + 2)
        for index, name in enumerate(self.game.foundations):
            top = self.card_height + 5 + index // 2 * (self.card_height + 1)
            self.zones[name] = Region(left + index % 2 * pitch, top, self.card_width, self.card_height)
        for index, name in enumerate(self.game.columns):
            self.zones[name] = Region(left + (index + 2) * pitch + 1, 1, self.card_width, max(self.height - 1, 3))

    def shapes(self, piles: dict[str, Pile]) -> Iterator[Shape]:
        for name, zone in self.zones.items():
            pile = piles.get(name) or Pile(0, ())
            whole = Region(zone.x, zone.y, zone.width, self.card_height)
            if name == STOCK and pile.hidden:
                yield Shape(Spot(name), whole, "back", str(pile.hidden))
            elif not pile.cards:
                yield Shape(Spot(name), whole, "slot")
            elif name in self.game.columns:
                yield from self._fan(name, pile)
            else:
                yield from self._fan(name, Pile(0, pile.cards[-(self.game.draw if name == WASTE else 1) :]))

    def spot_at(self, piles: dict[str, Pile], x: int, y: int) -> Spot | None:
        """Forgiving: a pile's label, the gap beside it and the felt under a column all count as the pile."""
        for shape in self.shapes(piles):
            if shape.region.contains(x, y):
                return shape.spot
        return next((Spot(name) for name, zone in self.zones.items() if zone.grow((1, 1, 0, 0)).contains(x, y)), None)

    def _fan(self, name: str, pile: Pile) -> Iterator[Shape]:
        """A column that is too long gives up its face-down rows, then its top card's height, then its deepest cards."""
        zone, cards = self.zones[name], pile.cards
        strips: list[tuple[Card | None, Literal["face", "back", "more"], str]] = []
        if pile.hidden + len(cards) - 1 + self.card_height <= zone.height:
            strips += [(None, "back", "")] * pile.hidden
        elif pile.hidden:
            strips.append((None, "back", str(pile.hidden)))
        if (excess := len(strips) + len(cards) + 1 - zone.height) > 0:
            strips.append((None, "more", f"+{excess + 1}"))
            cards = cards[excess + 1 :]
        strips += [(card, "face", "") for card in cards]
        for row, (card, kind, caption) in enumerate(strips):
            height = min(self.card_height, zone.height - row) if row == len(strips) - 1 else 1
            yield Shape(Spot(name, card), Region(zone.x, zone.y + row, zone.width, height), kind, caption)


def narrowest(game: GameInfo, card_width: int = CARD_SIZES[-1][0]) -> int:
    return (len(game.columns) + 2) * (card_width + 1) + 2
