"""Klondike."""

from dataclasses import dataclass

from samedeal.engine.cards import CARDS, RANK, RED, Card, Cards, rank_name
from samedeal.engine.notation import COLUMNS, DRAW, FOUNDATION, STOCK, WASTE, Move
from samedeal.engine.position import Position, Survey
from samedeal.engine.rules import GO_UP, SUIT_FOUNDATION, SUIT_FOUNDATIONS, Rules, a

KING = 13
# Same-colour twins are interchangeable in a column, so a card is known there by one number: its rank, signed by colour.
_KIND = {card: 0 if RANK[card] == KING else RANK[card] * (1 if card in RED else -1) for card in CARDS}
_WANTS = {card: (RANK[card] - 1) * (-1 if card in RED else 1) if RANK[card] > 1 else None for card in CARDS}
_EMPTY_WANTS = 0  # a king of either colour
_TEXT = {
    source: {target: [str(Move(source, target, size)) for size in range(KING + 1)] for target in COLUMNS}
    for source in (*COLUMNS, WASTE, *SUIT_FOUNDATIONS)
}
_RED_FOUNDATIONS, _BLACK_FOUNDATIONS = ("fD", "fH"), ("fC", "fS")


@dataclass(frozen=True, kw_only=True)
class Klondike(Rules):
    draw: int
    passes: int | None = None
    """How often the stock may be gone through, or None for any number of times."""
    width: int = 7
    by_suit: bool = True

    def deal(self, deck: Cards) -> Position:
        cards = iter(deck)
        dealt: dict[str, Cards] = dict.fromkeys(self.columns, ())
        for row in range(self.width):
            for name in self.columns[row:]:
                dealt[name] += (next(cards),)
        up: dict[str, Cards] = dict.fromkeys((STOCK, WASTE, *self.foundations), ())
        up |= {name: column[-1:] for name, column in dealt.items()}
        down = {STOCK: tuple(cards)} | {name: column[:-1] for name, column in dealt.items()}
        return Position(up, down, unseen=len(deck) - self.width)

    def legal(self, position: Position) -> list[str]:
        up = position.up
        takers, on_the_table = position.survey = position.survey or self._survey(up)
        moves = [DRAW] if position.down[STOCK] or (up[WASTE] and self.passes_left(position) != 0) else []
        _add_moves(moves, up, (WASTE,), takers)
        return moves + on_the_table

    def _survey(self, up: dict[str, Cards]) -> Survey:
        takers: dict[int | None, tuple[str, ...]] = {}
        for name in self.columns:
            cards = up[name]
            wanted = _WANTS[cards[-1]] if cards else _EMPTY_WANTS
            takers[wanted] = (*takers[wanted], name) if wanted in takers else (name,)
        moves: list[str] = []
        _add_moves(moves, up, SUIT_FOUNDATIONS + self.columns, takers)
        return takers, moves

    def apply(self, position: Position, move: Move) -> Position:
        source, target, size = move
        if source == DRAW:
            return self._turn_stock(position)
        up, down, unseen, home = position.up.copy(), position.down, position.unseen, position.home
        lifted, up[source] = up[source][-size:], up[source][:-size]
        if target == FOUNDATION:
            target, home = SUIT_FOUNDATION[lifted[0]], home + 1
        elif source[0] == FOUNDATION:
            home -= 1
        up[target] += lifted
        if not up[source] and (under := down.get(source)):
            up[source], down, unseen = under[-1:], down | {source: under[:-1]}, unseen - 1
        return Position(up, down, unseen, home, position.turnovers)

    def _turn_stock(self, position: Position) -> Position:
        up, down, unseen, turnovers = position.up.copy(), position.down.copy(), position.unseen, position.turnovers
        if stock := down[STOCK]:
            drawn, down[STOCK] = stock[: self.draw], stock[self.draw :]
            up[WASTE] += drawn
            if not turnovers:
                unseen -= len(drawn)
        else:
            down[STOCK], up[WASTE], turnovers = up[WASTE], (), turnovers + 1
        turned = Position(up, down, unseen, position.home, turnovers)
        turned.survey = position.survey
        return turned

    def passes_left(self, position: Position) -> int | None:
        return None if self.passes is None else self.passes - 1 - position.turnovers

    def buried(self, position: Position) -> int:
        return position.unseen - (0 if position.turnovers else len(position.down[STOCK]))

    def can_finish(self, position: Position) -> bool:
        # Columns only descend, so when any stock card can be reached the lowest card left is always free to go up.
        reachable = (self.draw == 1 and self.passes is None) or not (position.down[STOCK] or position.up[WASTE])
        return not position.unseen and (reachable or super().can_finish(position))

    def is_safe(self, position: Position, source: str) -> bool:
        if source == WASTE and self.draw > 1:
            return False  # taking a card out changes which others come to the top on the next pass
        card = position.up[source][-1]
        opposite = _BLACK_FOUNDATIONS if card in RED else _RED_FOUNDATIONS
        return RANK[card] <= 2 or all(len(position.up[name]) >= RANK[card] - 1 for name in opposite)

    def describe(self) -> list[str]:
        turned = "one card" if self.draw == 1 else "three cards"
        passes = "as often as you like" if self.passes is None else f"{self.passes} times in all"
        return [
            "Build each suit on its foundation, from ace to king.",
            "Columns go down in alternating colours. Any face-up run moves as one, whole or in part.",
            "An empty column takes only a king, or a run that starts with one.",
            f"The stock turns {turned} at a time, and you may go through it {passes}. The top of the waste plays.",
            "A foundation's top card may come back to a column.",
        ]

    def _draw_refusal(self, position: Position) -> str:
        return f"all {self.passes} passes are used" if position.up[WASTE] else "the stock and the waste are empty"

    def _card_refusal(self, position: Position, move: Move, card: Card) -> str:
        if move.target == FOUNDATION:
            return self._foundation_refusal(card)
        if not position.up[move.target]:
            return "only a king goes on an empty column"
        if RANK[card] == KING:
            return "a king goes only on an empty column"
        own, other = ("red", "black") if card in RED else ("black", "red")
        return f"{a(own)} {rank_name(RANK[card])} goes on {a(other)} {rank_name(RANK[card] + 1)}"


def _add_moves(
    moves: list[str], up: dict[str, Cards], sources: tuple[str, ...], takers: dict[int | None, tuple[str, ...]]
) -> None:
    for source in sources:
        if not (cards := up[source]):
            continue
        top = cards[-1]
        if len(up[SUIT_FOUNDATION[top]]) + 1 == RANK[top]:
            moves.append(GO_UP[source])
        run = cards if source[0] == "t" else (top,)
        size = len(run)
        for card in run:
            if _KIND[card] in takers:
                for target in takers[_KIND[card]]:
                    moves.append(_TEXT[source][target][size])
            size -= 1
