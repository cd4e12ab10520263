"""The cards that have gone out of sight. A `board` gives them, and from then on each move shows what became of them."""

from typing import NamedTuple, Self

from samedeal.engine import CARDS, Cards, Pile, Position, Rules, View, find_rules, parse_move
from samedeal.engine.notation import DRAW, FINISH, STOCK, UNDO, WASTE
from samedeal.protocol.play import Board

Piles = dict[str, Pile]


class Seen(NamedTuple):
    covered: Cards = ()
    """The waste, below the cards that show."""
    stock: Cards = ()
    turned: int = 0

    @classmethod
    def on(cls, board: Board) -> Self:
        if not (memory := board.memory):
            return cls()
        return cls(memory.waste[: board.piles[WASTE].hidden], memory.stock, memory.turned)

    def view(self, rules: Rules, piles: Piles) -> View:
        up = {name: self.covered + pile.cards if name == WASTE else pile.cards for name, pile in piles.items()}
        return View(up, {name: piles[name].hidden for name in rules.deal(CARDS).down}, self.stock, self.turned)

    def after(self, move: str, game: str, before: Piles, now: Piles) -> "Seen":
        if move == FINISH:
            return Seen(turned=self._turned_by_finishing(find_rules(game), before))
        if WASTE not in now:
            return self
        # Drawing moves the line between the waste and the stock, but never changes the order of their cards.
        in_order = self.covered + before[WASTE].cards + self.stock
        stock, growth = now[STOCK].hidden, now[STOCK].hidden - before[STOCK].hidden
        turned = self.turned + (move == DRAW and growth > 0) - (move == UNDO and growth < 0)
        return Seen(in_order[: now[WASTE].hidden], in_order[len(in_order) - stock :] if turned else (), turned)

    def _turned_by_finishing(self, rules: Rules, piles: Piles) -> int:
        """`finish` is one move that may go through the stock many times. Every card is known by then."""
        view = self.view(rules, piles)
        home = sum(len(view.up[name]) for name in rules.foundations)
        position = Position(view.up, {STOCK: view.stock}, 0, home, view.turnovers)
        for move in rules.finishing_line(position) or ():
            position = rules.apply(position, parse_move(move))
        return position.turnovers
