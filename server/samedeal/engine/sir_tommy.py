"""Sir Tommy and its relatives: one set of rules, with a few traits."""

from dataclasses import dataclass

from samedeal.engine.cards import RANK, Card, Cards, rank_name
from samedeal.engine.notation import DRAW, FOUNDATION, STOCK, WASTE, Move
from samedeal.engine.position import Position
from samedeal.engine.rules import GO_UP, Rules, a


@dataclass(frozen=True, kw_only=True)
class SirTommy(Rules):
    width: int = 4
    by_suit: bool = False
    aces_up: bool = False
    """The aces start on the foundations."""
    must_go_up: bool = False
    """While a column top fits a foundation, nothing else is legal and the next card stays face down."""
    builds_down: bool = False
    """A column top may move onto another that is one rank higher."""
    deals_rows: bool = False
    """There is no card in hand: `d` deals one card to each column."""
    places_first: bool = False
    """Nothing goes up until every card is on a column."""

    def deal(self, deck: Cards) -> Position:
        hand = () if self.deals_rows else (WASTE,)
        up: dict[str, Cards] = dict.fromkeys((STOCK, *hand, *self.foundations, *self.columns), ())
        aces = [card for card in deck if self.aces_up and RANK[card] == 1]
        for ace in aces:
            self._send_up(up, ace)
        stock = tuple(card for card in deck if card not in aces)
        return self._deal_row(up, stock, len(aces)) if self.deals_rows else self._turn_up(up, stock, len(aces))

    def legal(self, position: Position) -> list[str]:
        up, stock, hand = position.up, position.down[STOCK], position.up.get(WASTE)
        rising = not (self.places_first and (stock or hand))
        moves = [GO_UP[name] for name in self._fitting(up)] if rising else []
        if moves and self.must_go_up:
            return moves
        if self.deals_rows and stock:
            moves.append(DRAW)
        if hand:
            if rising and self.foundation_for(up, hand[0]):
                moves.append(GO_UP[WASTE])
            moves += [f"{WASTE}>{name}" for name in sorted(self.columns, key=lambda name: _harm(up[name], hand[0]))]
        if self.builds_down:
            tops = {name: RANK[up[name][-1]] for name in self.columns if up[name]}
            moves += [f"{source}>{target}" for source in tops for target in tops if tops[target] == tops[source] + 1]
        return moves

    def apply(self, position: Position, move: Move) -> Position:
        up, stock, home = position.up.copy(), position.down[STOCK], position.home
        if move.source == DRAW:
            return self._deal_row(up, stock, home)
        card, up[move.source] = up[move.source][-1], up[move.source][:-1]
        if move.target == FOUNDATION:
            self._send_up(up, card)
            home += 1
        else:
            up[move.target] += (card,)
        return self._turn_up(up, stock, home)

    def _fitting(self, up: dict[str, Cards]) -> list[str]:
        return [name for name in self.columns if up[name] and self.foundation_for(up, up[name][-1])]

    def _send_up(self, up: dict[str, Cards], card: Card) -> None:
        foundation = self.foundation_for(up, card)
        assert foundation
        up[foundation] += (card,)

    def _deal_row(self, up: dict[str, Cards], stock: Cards, home: int) -> Position:
        for name, card in zip(self.columns, stock, strict=False):
            up[name] += (card,)
        rest = stock[self.width :]
        return Position(up, {STOCK: rest}, len(rest), home)

    def _turn_up(self, up: dict[str, Cards], stock: Cards, home: int) -> Position:
        if stock and up.get(WASTE) == () and not (self.must_go_up and self._fitting(up)):
            up[WASTE], stock = stock[:1], stock[1:]
        return Position(up, {STOCK: stock}, len(stock), home)

    def is_forced(self, position: Position) -> bool:
        return self.must_go_up and bool(self._fitting(position.up))

    def buried(self, position: Position) -> int:
        return position.unseen

    def is_safe(self, position: Position, source: str) -> bool:
        if self.by_suit:
            return not self.builds_down
        # With suits ignored, equal cards compete for places, unless each foundation has passed the rank below.
        rank = RANK[position.up[source][-1]]
        return all(len(position.up[name]) >= rank - 1 for name in self.foundations)

    def describe(self) -> list[str]:
        suits = "one suit each" if self.by_suit else "in any suit"
        sentences = {
            f"Build the four foundations from ace to king, {suits}. Nothing comes back from them.": True,
            "The aces start on the foundations.": self.aces_up,
            "The stock deals one card to each column, once through.": self.deals_rows,
            "Cards turn up one at a time, once through. Any card may go on any column.": not self.deals_rows,
            "The card in hand may go straight to a foundation.": not self.deals_rows and not self.places_first,
            "Nothing goes up until every card is on a column.": self.places_first,
            "A column's top card can only go to a foundation.": not self.builds_down,
            "A column's top card goes to a foundation, or onto a top card one rank higher.": self.builds_down,
            "A top card that fits a foundation must go up before the next card is turned.": self.must_go_up,
        }
        return [sentence for sentence, applies in sentences.items() if applies]

    def pile_name(self, name: str) -> str:
        return "the hand" if name == WASTE else super().pile_name(name)

    def _draw_refusal(self, position: Position) -> str:
        return "the stock is empty" if self.deals_rows else "in this game the next card turns up by itself"

    def _card_refusal(self, position: Position, move: Move, card: Card) -> str:
        if move.source[0] == FOUNDATION:
            return "nothing comes back from a foundation"
        if move.target == FOUNDATION:
            waiting = self.places_first and position.up[WASTE]
            return "nothing goes up until every card is on a column" if waiting else self._foundation_refusal(card)
        if not self.builds_down:
            return "a card on a column can only go to a foundation"
        if move.size > 1:
            return "cards move one at a time"
        if not position.up[move.target]:
            return "only the card in hand goes on an empty column"
        if RANK[card] == 13:
            return "a king on a column can only go to a foundation"
        return f"{a(rank_name(RANK[card]))} moves only onto {a(rank_name(RANK[card] + 1))}"


def _harm(column: Cards, card: Card) -> tuple[int, int]:
    """How bad a place this is for a tapped card: it should bury few lower cards, then sit close under the top."""
    rank = RANK[card]
    top = RANK[column[-1]] if column else 14
    return sum(RANK[other] < rank for other in column), abs(top - rank)
