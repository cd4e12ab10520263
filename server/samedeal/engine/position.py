"""The whole position, which only the server holds, and the parts of it that a player may know."""

from dataclasses import dataclass, field

from samedeal.engine.cards import Cards
from samedeal.engine.notation import STOCK, WASTE

FAN = 3
"""How many cards of the waste show."""
Survey = tuple[dict[int | None, tuple[str, ...]], list[str]]
"""The columns that would take each kind of card, and the legal moves from columns and foundations."""


@dataclass(slots=True)
class Pile:
    """A pile as it looks on the table: a number of cards that do not show, under those that do (top card last)."""

    hidden: int
    cards: Cards


@dataclass(slots=True)
class View:
    """All that a player with a perfect memory knows. It has no place for an unseen card."""

    up: dict[str, Cards]
    """Every face-up card, by pile, top card last. That includes the whole waste."""
    hidden: dict[str, int]
    """How many cards lie face down in the stock and under each column."""
    stock: Cards
    """The stock, next card first, once it has all been seen. Empty on the first pass."""
    turnovers: int


@dataclass(slots=True)
class Position:
    """Where every card lies. Never changed in place: a move makes a new one that shares the untouched piles."""

    up: dict[str, Cards]
    """Face-up cards by pile, top card last. Every pile has an entry."""
    down: dict[str, Cards]
    """Face-down cards: the stock (next card first) and what lies under columns (top card last)."""
    unseen: int
    """Cards that have never been face up."""
    home: int = 0
    """Cards on the foundations."""
    turnovers: int = 0
    """How often the waste has been turned over."""
    survey: Survey | None = field(default=None, init=False, repr=False, compare=False)
    """Kept by the rules, because turning the stock changes none of it."""

    def pile(self, name: str) -> Pile:
        cards = self.up[name]
        if name == WASTE:
            return Pile(len(cards) - len(fan := cards[-FAN:]), fan)
        return Pile(len(self.down.get(name, ())), cards)

    def changes_since(self, earlier: "Position") -> dict[str, Pile]:
        """The piles that look different."""
        if self.survey and self.survey is earlier.survey:  # nothing has happened but to the stock
            return {STOCK: Pile(len(self.down[STOCK]), ()), WASTE: self.pile(WASTE)}
        was = earlier.up
        changed = {name: self.pile(name) for name, cards in self.up.items() if cards != was[name]}
        if len(self.down[STOCK]) != len(earlier.down[STOCK]):
            changed[STOCK] = self.pile(STOCK)
        return changed

    def view(self) -> View:
        hidden = {name: len(cards) for name, cards in self.down.items()}
        return View(dict(self.up), hidden, self.down[STOCK] if self.turnovers else (), self.turnovers)
