"""The fair player's options in the Sir Tommy family.

Following them cannot go round in circles: the only move that could be reversed, from one column to another, is never
made with a card that already lies on the next rank up.
"""

from collections.abc import Iterator
from itertools import chain

from samedeal.bots.options import Features, Option
from samedeal.bots.strain import fit, fit_by_suit, strain, waits_for
from samedeal.engine import CARDS, RANK, Cards, Position, SirTommy, parse_move
from samedeal.engine.klondike import KING
from samedeal.engine.notation import DRAW, FOUNDATION, WASTE

ENDGAME_POSITIONS = 2000
"""How far the player looks once every card is known."""


def options(rules: SirTommy, position: Position) -> list[Option]:
    moves = _sensible_moves(rules, position)
    if len(moves) > 1 and not position.unseen and not position.up.get(WASTE):
        line = _best_ending(rules, position)
        return [_option(position, line, {})] if line else []
    moves = [text for text in moves if text[-1] == FOUNDATION] or moves
    if len(moves) > 1 and DRAW not in moves:
        return list(_weighed(rules, position, moves))
    return [_option(position, [text], {}) for text in moves[:1]]


def _sensible_moves(rules: SirTommy, position: Position) -> list[str]:
    up = position.up
    spare_spaces = [name for name in rules.columns if not up[name]][1:]
    moves = []
    for text in rules.legal(position):
        source, target, _ = parse_move(text)
        if target == FOUNDATION and rules.is_safe(position, source):
            return [text]
        shifts = source != WASTE and target in rules.columns
        if target not in spare_spaces and not (shifts and _lies_in_sequence(up[source])):
            moves.append(text)
    return moves


def _lies_in_sequence(column: Cards) -> bool:
    return len(column) > 1 and RANK[column[-2]] == RANK[column[-1]] + 1


def _best_ending(rules: SirTommy, start: Position) -> list[str]:
    """The line that sends most cards up, now that all of them lie on the table."""
    best, best_line = start.home, list[str]()
    seen: set[tuple[Cards, ...]] = set()
    stack = [(start, best_line)]
    while stack and best < len(CARDS) and len(seen) < ENDGAME_POSITIONS:
        position, line = stack.pop()
        key = tuple([position.up[name] for name in rules.columns])
        if key in seen:
            continue
        seen.add(key)
        if position.home > best:
            best, best_line = position.home, line
        for text in reversed(_sensible_moves(rules, position)):
            stack.append((rules.apply(position, parse_move(text)), [*line, text]))
    return best_line


def _option(position: Position, line: list[str], features: Features) -> Option:
    source, target, _ = parse_move(line[0])
    if source == DRAW:
        return Option(line, None, "Deal the next row.", features)
    card = position.up[source][-1]
    if target == FOUNDATION:
        why = "can go up"
    elif source != WASTE:
        why = "can move onto the next rank up, out of the way"
    elif not position.up[target]:
        why = "covers nothing in an empty column"
    elif all(RANK[other] >= RANK[card] for other in position.up[target]):
        why = f"covers no lower card in column {target[1:]}"
    else:
        why = f"should do least harm in column {target[1:]}"
    return Option(line, card, why, features)


def _weighed(rules: SirTommy, position: Position, moves: list[str]) -> Iterator[Option]:
    up = position.up
    gone_up = [4] + [0] * KING
    for name in rules.foundations:
        for card in up[name]:
            gone_up[RANK[card]] += 1
    to_come = [4 - count for count in gone_up]
    columns = {name: up[name] for name in rules.columns}
    for card in chain(up.get(WASTE, ()), *columns.values()):
        to_come[RANK[card]] -= 1
    waits = waits_for(up[WASTE][0], list(columns.values())) if rules.by_suit and up.get(WASTE) else None
    for text in moves:
        source, target, _ = parse_move(text)
        card, after, up_after = up[source][-1], columns.copy(), gone_up
        if source != WASTE:
            after[source] = up[source][:-1]
        if target == FOUNDATION:
            up_after = gone_up.copy()
            up_after[RANK[card]] += 1
            features: Features = {"up: from hand": source == WASTE}
        else:
            after[target] += (card,)
            features = fit(card, up[target], to_come) | {"place: from a column": source != WASTE}
            if waits:
                features |= fit_by_suit(card, up[target], waits)
        yield _option(position, [text], features | strain(list(after.values()), up_after, to_come))
