"""What the two families of games have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

from samedeal.engine.cards import CARDS, RANK, SUITS, Card, Cards, card_name, rank_name
from samedeal.engine.notation import COLUMNS, DRAW, FOUNDATION, STOCK, WASTE, Move, parse_move
from samedeal.engine.position import Position

SUIT_FOUNDATIONS = tuple(FOUNDATION + suit for suit in SUITS)
SUIT_FOUNDATION = {card: FOUNDATION + card[1] for card in CARDS}
GO_UP = {pile: f"{pile}>{FOUNDATION}" for pile in (*COLUMNS, WASTE)}
_FINISH_ORDER = (*GO_UP.values(), DRAW)


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """One game's rules, as pure functions of a position."""

    id: str
    name: str
    width: int
    """The number of columns."""
    by_suit: bool
    """Whether each foundation keeps to one suit."""

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return COLUMNS[: self.width]

    @cached_property
    def foundations(self) -> tuple[str, ...]:
        return SUIT_FOUNDATIONS if self.by_suit else ("f1", "f2", "f3", "f4")

    @abstractmethod
    def deal(self, deck: Cards) -> Position: ...

    @abstractmethod
    def legal(self, position: Position) -> list[str]:
        """The card moves and `d`. Of the moves that lift the same cards, the best place comes first."""

    @abstractmethod
    def apply(self, position: Position, move: Move) -> Position:
        """The position after a legal move."""

    @abstractmethod
    def buried(self, position: Position) -> int:
        """The face-down cards that stand between a player and the endgame, for rivals to watch."""

    @abstractmethod
    def is_safe(self, position: Position, source: str) -> bool:
        """Whether sending up the top of `source`, which is legal, can never cost the game."""

    @abstractmethod
    def describe(self) -> list[str]:
        """The rules in a few sentences."""

    @abstractmethod
    def _draw_refusal(self, position: Position) -> str: ...

    @abstractmethod
    def _card_refusal(self, position: Position, move: Move, card: Card) -> str: ...

    def passes_left(self, position: Position) -> int | None:
        """How often the waste may still be turned over, or None for any number of times."""
        return 0

    def is_forced(self, position: Position) -> bool:
        """Whether a column top must go up before anything else happens."""
        return False

    def foundation_for(self, up: dict[str, Cards], card: Card) -> str | None:
        """The leftmost foundation that takes the card."""
        height = RANK[card] - 1
        for name in (SUIT_FOUNDATION[card],) if self.by_suit else self.foundations:
            if len(up[name]) == height:
                return name
        return None

    def finishing_line(self, position: Position) -> list[str] | None:
        """The moves that `finish` plays, or None where they would not win or a card is still unseen."""
        if position.unseen:
            return None
        line: list[str] = []
        idle_draws = 0
        while position.home < len(CARDS):
            legal = self.legal(position)
            move = next((move for move in _FINISH_ORDER if move in legal), None)
            idle_draws = idle_draws + 1 if move == DRAW else 0
            # Two whole passes with nothing sent up will only repeat themselves.
            if move is None or idle_draws > 2 * (len(position.down[STOCK]) + len(position.up.get(WASTE, ())) + 1):
                return None
            line.append(move)
            position = self.apply(position, parse_move(move))
        return line

    def can_finish(self, position: Position) -> bool:
        return self.finishing_line(position) is not None

    def refusal(self, position: Position, move: Move) -> str:
        """Why an illegal move is illegal, in a player's words."""
        if move.source == DRAW:
            return self._draw_refusal(position)
        for name in move.source, move.target:
            if name not in position.up and name not in ("", FOUNDATION):
                return f"this game has no {self.pile_name(name).removeprefix('the ')}"
        if self.is_forced(position):
            return "a column's top card fits a foundation, and must go up first"
        cards = position.up[move.source]
        if len(cards) < move.size:
            count = f"only {len(cards)} face up" if cards else "no card"
            return f"{self.pile_name(move.source)} has {count}"
        card = cards[-move.size]
        if move.source == move.target or move.source[0] == move.target == FOUNDATION:
            return f"the {card_name(card)} is already there"
        if move.size > 1 and (move.target == FOUNDATION or move.source not in self.columns):
            return "only the top card can go there" if move.target == FOUNDATION else "only the top card plays"
        if not move.target:
            return f"the {card_name(card)} has nowhere to go"
        return self._card_refusal(position, move, card)

    def _foundation_refusal(self, card: Card) -> str:
        if self.by_suit:
            below = CARDS[CARDS.index(card) - 1]
            return f"the {card_name(card)} goes up only onto the {card_name(below)}"
        return f"{a(rank_name(RANK[card]))} goes up only onto {a(rank_name(RANK[card] - 1))}"

    def pile_name(self, name: str) -> str:
        if name.startswith("t"):
            return f"column {name[1:]}"
        return "the waste" if name == WASTE else f"the foundation {name}"


def a(noun: str) -> str:
    """The noun with its indefinite article."""
    return f"an {noun}" if noun[0] in "a8" else f"a {noun}"
