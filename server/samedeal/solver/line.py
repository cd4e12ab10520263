"""Turns the steps of a Klondike win into moves that are pleasant to watch."""

from collections.abc import Iterator

from samedeal.engine import Move, Position
from samedeal.solver.bits import BIT, CARD, KINGS, SUIT, with_twins
from samedeal.solver.layout import Layout, State, Step

_EMPTY_COLUMNS = KINGS << 4


def write_line(layout: Layout, steps: list[Step]) -> list[str]:
    if layout.open_stock:
        steps = _in_stock_order(layout, steps)
    while (shorter := _without_detours(layout, steps)) != steps:
        steps = shorter
    position, state, line = layout.position, layout.first, []
    while steps:
        move, completes = _next_move(layout, position, steps)
        if not completes and move.source != "d" and (direct := _without_crossing(layout, position, state, steps)):
            steps = direct
            continue
        position = layout.rules.apply(position, move)
        line.append(str(move))
        if completes:
            state, steps = layout.after(state, steps[0]), steps[1:]
    return line


def _without_crossing(layout: Layout, position: Position, state: State, steps: list[Step]) -> list[Step] | None:
    """The steps led by another that sends up a column's top card, if they still win that way."""
    for name in layout.rules.columns:
        for top in position.up[name][-1:]:
            reordered = steps.copy()
            reordered.remove(-BIT[top])
            if _playable(layout, state, reordered := [-BIT[top], *reordered]):
                return reordered
    return None


def _without_detours(layout: Layout, steps: list[Step]) -> list[Step]:
    """Drop each column emptied for nothing, and each move that is later reversed, if the win does not need it."""
    state, index = layout.first, 0
    while index < len(steps):
        shorter = next(
            (rest for rest in _shortcuts(layout, state, steps[index:]) if _playable(layout, state, rest)), None
        )
        if shorter is None:
            state, index = layout.after(state, steps[index]), index + 1
        else:
            steps = steps[:index] + shorter
    return steps


def _shortcuts(layout: Layout, state: State, steps: list[Step]) -> Iterator[list[Step]]:
    """The steps without the first, or with it and its later reversal made into one step or none."""
    step, *rest = steps
    _, bases, _, stock = state[:4]
    if step > 0 and step & bases & layout.floor:
        yield rest
    if -step in rest:
        back = rest.index(-step)
        skipped = rest[:back] + rest[back + 1 :]
        yield [-step, *skipped] if abs(step) & (bases | stock) else skipped


def _playable(layout: Layout, state: State, steps: list[Step]) -> bool:
    for step in steps:
        if not layout.allows(state, step):
            return False
        state = layout.after(state, step)
    return True


def _in_stock_order(layout: Layout, steps: list[Step]) -> list[Step]:
    """Reorder steps that do not touch each other, so as to take stock cards as they come round."""
    state = layout.first
    pending = []
    for step in steps:
        pending.append((step, _touched(layout, state, step)))
        state = layout.after(state, step)
    order, turned = list(layout.first[4]), layout.first[5]

    def draws(entry: tuple[Step, int]) -> int:
        card = abs(entry[0])
        return (order.index(card) + 1 - turned) % (len(order) + 1) if card in order else -1

    ordered = []
    while pending:
        ready, busy = [], 0
        for entry in pending:
            if not entry[1] & busy:
                ready.append(entry)
            busy |= entry[1]
        step, _ = entry = min(ready, key=draws)
        pending.remove(entry)
        ordered.append(step)
        if abs(step) in order:
            turned = order.index(abs(step))
            del order[turned]
    return ordered


def _touched(layout: Layout, state: State, step: Step) -> int:
    """What a step reads or changes: pairs of twins, the empty columns and, in higher bits, a foundation."""
    card = abs(step)
    _, bases, home, stock = state[:4]
    touched = SUIT[card] << 56 if step < 0 or card & home else 0
    if step > 0 or not card & stock:
        touched |= with_twins(card) | (_EMPTY_COLUMNS if card & KINGS else with_twins(card) << 4)
    if card & bases:
        touched |= with_twins(layout.under[card]) or _EMPTY_COLUMNS
    return touched


def _next_move(layout: Layout, position: Position, steps: list[Step]) -> tuple[Move, bool]:
    """The next move towards the first step, and whether it is the step itself rather than a draw or a crossing."""
    step, *later = steps
    card, up = CARD[abs(step)], position.up
    source = next((name for name, cards in up.items() if card in cards), "s")
    if source == "s" or (source == "w" and up["w"][-1] != card):
        return Move("d"), False
    size = len(up[source]) - up[source].index(card)
    if step > 0:
        return Move(source, _place(layout, position, step, later), size), True
    if size > 1:
        return Move(source, _place(layout, position, BIT[up[source][1 - size]], later), size - 1), False
    return Move(source, "f"), True


def _place(layout: Layout, position: Position, card: int, later: list[Step]) -> str:
    """A column for the card. Of two parents, the one that goes up later, which saves crossing over."""
    tops = {name: BIT[cards[-1]] if (cards := position.up[name]) else 0 for name in layout.rules.columns}
    if card & KINGS:
        return next(name for name, top in tops.items() if not top)
    parents = with_twins(card) << 4
    return max((name for name, top in tops.items() if top & parents), key=lambda name: later.index(-tops[name]))
