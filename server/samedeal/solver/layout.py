"""Klondike's rules on sets of cards.

A run can always cross from its parent to the parent's free twin and back. So it does not matter which twin it lies
on, nor in which column: only which cards are face up, and which of them still lie where they were dealt.
"""

from typing import TypeAlias

from samedeal.engine import Klondike, Position
from samedeal.solver.bits import BIT, FIRST_TWINS, KINGS, NEXT_IN_SUIT, foundation_needs, pack

State: TypeAlias = tuple[int, int, int, int, tuple[int, ...], int, int]
"""`shown, bases, home, stock, order, turned, passes`.

`shown` is face up in the columns. `bases` are those that lie on a face-down card or, unless kings, on the table.
`stock` includes the waste; `order` lists it, with the first `turned` in the waste. `passes` counts turnovers.
"""
Step: TypeAlias = int
"""A card's bit: positive to move it to a column, negative to send it up. Draws and crossings are implied."""


class Layout:
    """One deal, from one position on."""

    def __init__(self, rules: Klondike, position: Position) -> None:
        self.rules, self.position = rules, position
        self.open_stock = rules.draw == 1 and rules.passes is None
        """Whether any stock card can be had at any time, at no cost."""
        self.under: dict[int, int] = {}
        """The face-down card under each base to be, or 0 for the table."""
        for name in rules.columns:
            pile = [BIT[card] for card in position.down[name] + position.up[name][:1]]
            self.under |= zip(pile, [0, *pile], strict=False)
        self.floor = sum(card for card, under in self.under.items() if not under)
        self._bases_to_be = sum(self.under) & ~(self.floor & KINGS)
        self._last_pass = -1 if rules.passes is None else rules.passes - 1

        columns = [position.up[name] for name in rules.columns]
        order = tuple(BIT[card] for card in position.up["w"] + position.down["s"])
        shown = sum(map(pack, columns))
        home = sum(pack(position.up[name]) for name in rules.foundations)
        turned = len(position.up["w"])
        self.first: State = (shown, shown & self._bases_to_be, home, sum(order), order, turned, position.turnovers)

    def openings(self, state: State) -> tuple[int, int]:
        """The cards with a free top among their twins, and the cards that some column would take."""
        shown, bases = state[:2]
        loose = shown ^ bases
        one, other = shown & FIRST_TWINS, shown >> 1 & FIRST_TWINS
        rider, other_rider = loose << 4 & FIRST_TWINS, loose << 3 & FIRST_TWINS
        free = 3 * ((one | other) & ~(rider | other_rider) | one & other & ~(rider & other_rider))
        has_room = (bases | shown & KINGS).bit_count() < self.rules.width
        return free, free >> 4 | KINGS if has_room else free >> 4

    def drawable(self, state: State) -> int:
        """The stock cards that drawing alone can bring to the top of the waste."""
        _, _, _, stock, order, turned, passes = state
        if self.open_stock or not stock:
            return stock
        draw = self.rules.draw
        this_pass = sum(order[(turned or draw) - 1 :: draw]) | order[-1]
        return this_pass if passes == self._last_pass else this_pass | sum(order[draw - 1 :: draw])

    def allows(self, state: State, step: Step) -> bool:
        shown, bases, home = state[:3]
        free, taken = self.openings(state)
        if step < 0:
            return bool(-step & foundation_needs(home)[0] & (shown & free | self.drawable(state)))
        if step & home:
            return bool(step & taken and not NEXT_IN_SUIT[step] & home)
        return bool(step & taken & (bases | self.drawable(state)))

    def after(self, state: State, step: Step) -> State:
        shown, bases, home, stock, order, turned, passes = state
        card = abs(step)
        if card & bases:
            under = self.under[card]
            shown |= under
            bases ^= card | under & self._bases_to_be
        elif card & stock:
            stock ^= card
            if not self.open_stock:
                index = order.index(card)
                ahead = index + 1 - turned
                # A card that both this pass and the next would reach is taken now: the same position, a pass richer.
                if card != order[-1] and (ahead < 0 or ahead % self.rules.draw):
                    passes += 1
                order, turned = order[:index] + order[index + 1 :], index
        if step < 0:
            return shown & ~card, bases, home | card, stock, order, turned, passes
        return shown | card, bases, home & ~card, stock, order, turned, passes
