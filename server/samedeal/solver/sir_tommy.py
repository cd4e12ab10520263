"""Which moves of the Sir Tommy family are worth searching, and which positions look best."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TypeAlias

from samedeal.engine import RANK, Card, Move, Position, SirTommy

State: TypeAlias = tuple[int, bytes, tuple[bytes, ...]]
"""`dealt, wanted, columns`: cards taken from the stock, the value each foundation needs (sorted), and the columns.

A card's value is its rank, plus 16 for each suit before its own where suits matter.
"""
Child: TypeAlias = tuple[State, tuple[Move, ...]]

_SUIT_VALUE = {"C": 0, "D": 16, "H": 32, "S": 48}
_BYTE = [bytes([value]) for value in range(64)]
_HAND_UP, _DEAL = Move("w", "f"), Move("d")


class SirTommyPuzzle:
    def __init__(self, rules: SirTommy, position: Position) -> None:
        self.rules, self.position = rules, position
        self._stock = bytes(map(self._value, position.up.get("w", ()) + position.down["s"]))
        self._to_come = [[0] * len(_BYTE)]
        """How many cards of each value are left in the stock, by the number dealt."""
        for card in reversed(self._stock):
            self._to_come.insert(0, self._to_come[0].copy())
            self._to_come[0][card] += 1
        self._ups = [Move(name, "f") for name in rules.columns]
        self._placings = [(Move("w", name),) for name in rules.columns]

    def _value(self, card: Card) -> int:
        return RANK[card] + (_SUIT_VALUE[card[1]] if self.rules.by_suit else 0)

    def start(self) -> Child:
        up = self.position.up
        wanted = sorted(len(up[name]) + 1 + _SUIT_VALUE.get(name[1], 0) for name in self.rules.foundations)
        columns = tuple(bytes(map(self._value, up[name])) for name in self.rules.columns)
        return self._settled((0, bytes(wanted), columns), ())

    def children(self, state: State) -> Iterator[Child]:
        dealt, wanted, columns = state
        rules, card = self.rules, self._stock[dealt : dealt + 1]
        if not rules.builds_down and self._is_locked(state):
            return
        rising = not (rules.places_first and card)
        fitting = [index for index, column in enumerate(columns) if column and column[-1] in wanted] if rising else []
        for index in fitting:
            yield self._settled(_sent_up(state, index), (self._ups[index],))
        if fitting and rules.must_go_up:
            return
        if rules.builds_down:
            yield from self._builds(state)
        if card and rules.deals_rows:
            row = self._stock[dealt : dealt + rules.width]
            covered = tuple(column + row[index : index + 1] for index, column in enumerate(columns))
            yield self._settled((dealt + len(row), wanted, covered), (_DEAL,))
        elif card:
            if rising and card in wanted:
                yield self._settled((dealt + 1, _raised(wanted, card[0]), columns), (_HAND_UP,))
                # On a column it would be the one top that fits, and have to go up anyway.
                if rules.must_go_up or self._is_safe(card[0], wanted):
                    return
            for index, column in enumerate(columns):
                placed = (*columns[:index], column + card, *columns[index + 1 :])
                yield self._settled((dealt + 1, wanted, placed), self._placings[index])

    def _builds(self, state: State) -> Iterator[Child]:
        dealt, wanted, columns = state
        tops = [(index, column[-1]) for index, column in enumerate(columns) if column]
        for source, card in tops:
            for target, top in tops:
                if top == card + 1:
                    built = list(columns)
                    built[source], built[target] = columns[source][:-1], columns[target] + _BYTE[card]
                    move = Move(self.rules.columns[source], self.rules.columns[target])
                    yield self._settled((dealt, wanted, tuple(built)), (move,))

    def _is_safe(self, card: int, wanted: bytes) -> bool:
        """Whether a card that fits takes no other card's place, and no card is left that could be built on it."""
        return card == wanted[0] or (self.rules.by_suit and not self.rules.builds_down)

    def _settled(self, state: State, moves: tuple[Move, ...]) -> Child:
        """Send up the column tops that are safe, or that leave no choice."""
        rules = self.rules
        while not rules.places_first or state[0] == len(self._stock):
            _, wanted, columns = state
            fitting = [index for index, column in enumerate(columns) if column and column[-1] in wanted]
            if len(fitting) > 1 or not rules.must_go_up:
                fitting = [index for index in fitting if self._is_safe(columns[index][-1], wanted)]
            if not fitting:
                break
            state, moves = _sent_up(state, fitting[0]), (*moves, self._ups[fitting[0]])
        return state, moves

    def _is_locked(self, state: State) -> bool:
        """Whether the columns stay locked even under easier rules, which can do all that the real ones can.

        Every card to come is in reach at once, and the columns do not compete: when a foundation passes a value, each
        column may shed one card of it.
        """
        dealt, wanted, columns = state
        in_reach, passed = self._to_come[dealt].copy(), [0] * len(_BYTE)
        locked = [(column, len(column) - 1) for column in columns if column]
        for column, top in locked:
            in_reach[column[top]] += 1
        needs, moving = list(wanted), True
        while locked and moving:
            for index, card in enumerate(needs):
                while in_reach[card]:
                    in_reach[card] -= 1
                    passed[card] += 1
                    card += 1
                needs[index] = card
            earlier, locked, moving = locked, [], False
            for column, top in earlier:
                while top and passed[column[top]] >= column.count(column[top], top):
                    top, moving = top - 1, True
                    in_reach[column[top]] += 1
                if top:
                    locked.append((column, top))
        return bool(locked)

    def identify(self, state: State) -> tuple[Hashable, int]:
        # The order of the columns matters only when rows are dealt onto them.
        dealt, wanted, columns = state
        return wanted + _BYTE[dealt] + b"\0".join(columns if self.rules.deals_rows else sorted(columns)), 0

    def assess(self, state: State) -> tuple[int, int]:
        dealt, _, columns = state
        return 2 * (len(self._stock) - dealt) + sum(map(len, columns)), sum(map(_disorder, columns))

    def moves(self, steps: list[Move]) -> list[str]:
        return [str(move) for move in steps]


def _sent_up(state: State, index: int) -> State:
    dealt, wanted, columns = state
    column = columns[index]
    return dealt, _raised(wanted, column[-1]), (*columns[:index], column[:-1], *columns[index + 1 :])


def _raised(wanted: bytes, card: int) -> bytes:
    before, _, after = wanted.rpartition(_BYTE[card])
    return before + _BYTE[card + 1] + after


@lru_cache(maxsize=1 << 16)
def _disorder(column: bytes) -> int:
    """How far a column is from descending in single steps: lower cards buried, and ranks skipped."""
    if not column:
        return 0
    *below, top = (card % 16 for card in column)
    skipped = max((below[-1] if below else 14) - top - 1, 0)
    return _disorder(column[:-1]) + skipped + sum(top - rank for rank in below if rank < top)
