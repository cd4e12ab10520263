"""Which Klondike moves are worth searching, and which positions look best."""

from collections.abc import Hashable, Iterator
from typing import TypeAlias

from samedeal.solver.bits import DECK, NEXT_IN_SUIT, each, foundation_needs, with_twins
from samedeal.solver.layout import Layout, State, Step
from samedeal.solver.line import write_line

Child: TypeAlias = tuple[State, tuple[Step, ...]]


class KlondikePuzzle(Layout):
    def start(self) -> Child:
        return self._settled(self.first, ())

    def children(self, state: State) -> Iterator[Child]:
        """Every move but two kinds: those with a safe card (see `foundation_needs`), and idle ones with a spare card.

        A spare card is one on a foundation or in an open stock. Putting it on a column changes nothing else, so that
        can wait until the very move that needs it: to lie on it, or to free its twin by crossing to it.
        """
        shown, bases, home, stock = state[:4]
        rising, safe = foundation_needs(home)
        free, taken = self.openings(state)
        drawable = self.drawable(state)
        for card in each(rising & (shown & free | drawable)):
            yield self._settled(self.after(state, -card), (-card,))

        # While there is a column for every king, emptying another gains nothing.
        movers = bases if bases.bit_count() + 4 > self.rules.width else bases & ~self.floor
        spare = home & ~safe
        if self.open_stock:
            spare |= stock
        else:
            movers |= drawable & ~safe
        for card in each(movers & taken):
            yield self._settled(self.after(state, card), (card,))

        within_reach = taken
        while (wider := within_reach | with_twins(within_reach & spare) >> 4) != within_reach:
            within_reach = wider
        if spare := spare & within_reach:
            for card in each(movers & within_reach & ~taken):
                for placed, steps in self._placings(state, card, spare):
                    yield self._settled(placed, steps)
            for card in each(rising & shown & ~free & with_twins(spare)):
                for placed, steps in self._placings(state, with_twins(card) ^ card, spare):
                    yield self._settled(self.after(placed, -card), (*steps, -card))

    def _placings(self, state: State, card: int, spare: int) -> Iterator[Child]:
        """Every way to put a card on a column with the help of no more spare cards than it needs."""
        shown, _, home = state[:3]
        if first := NEXT_IN_SUIT[card] & home:
            helpers = first & spare
        elif card & self.openings(state)[1]:
            yield self.after(state, card), (card,)
            return
        else:
            helpers = with_twins(card) << 4 & spare & ~shown
        for helper in each(helpers):
            for helped, steps in self._placings(state, helper, spare):
                for placed, more in self._placings(helped, card, spare):
                    yield placed, steps + more

    def _settled(self, state: State, steps: tuple[Step, ...]) -> Child:
        """Send up the safe cards. Not from a stock drawn in threes: that changes which other cards can be reached."""
        while True:
            rising, safe = foundation_needs(state[2])
            due = rising & safe
            ready = due & state[0] and due & state[0] & self.openings(state)[0]
            if not ready and not (self.open_stock and (ready := due & state[3])):
                return state, steps
            step = -(ready & -ready)
            state, steps = self.after(state, step), (*steps, step)

    def identify(self, state: State) -> tuple[Hashable, int]:
        # In step with a fresh pass, an earlier place in the stock can draw its way to any later one.
        _, bases, home, stock, _, turned, passes = state
        offbeat = turned if turned % self.rules.draw and not self.open_stock else 0
        return ((offbeat << 52 | bases) << 52 | home) << 52 | stock, passes * 32 + turned if self.rules.passes else 0

    def assess(self, state: State) -> tuple[int, int]:
        shown, _, home, stock, _, turned, passes = state
        face_down = (DECK ^ home ^ shown ^ stock).bit_count()
        stock_spent = 24 * passes + turned if self.rules.passes else passes
        return (DECK ^ home).bit_count() + face_down + stock.bit_count(), 3 * face_down + stock_spent

    def moves(self, steps: list[Step]) -> list[str]:
        return write_line(self, steps)
