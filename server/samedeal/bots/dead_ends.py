"""Whether only useless moves remain, judged from what the player has seen."""

from collections import deque
from collections.abc import Iterator

from samedeal.bots.options import UNSEEN, imagine
from samedeal.bots.patterns import CHILDREN, SPACE, offered, still_to_go_up, talon
from samedeal.engine import CARDS, Card, Klondike, Move, Position, Rules, View, parse_move
from samedeal.engine.notation import DRAW, STOCK, WASTE

POSITIONS = 80
"""How many positions one answer may reach. Each costs some tens of microseconds."""


def is_dead_end(rules: Rules, view: View) -> bool:
    """Whether no sequence of moves shows an unseen card or raises the foundations above their present count.

    True is always right. False may also mean that the budget ran out. A won game is no dead end.
    """
    if view.hidden[STOCK] and not view.turnovers:
        return False
    start = imagine(rules, view)
    if start.home == len(CARDS):
        return False
    seen = {_key(rules, start)}
    queue = deque([start])
    while queue and len(seen) <= POSITIONS:
        parent = queue.popleft()
        hopeless = isinstance(rules, Klondike) and _is_hopeless(rules, parent)
        for position in () if hopeless else _next_positions(rules, parent):
            if position.home > start.home or position.unseen < start.unseen:
                return False
            if (key := _key(rules, position)) not in seen:
                seen.add(key)
                queue.append(position)
    return not queue


def _key(rules: Rules, position: Position) -> tuple[object, ...]:
    """The same for positions that differ only in the order of their columns."""
    columns = frozenset([position.up[name] for name in rules.columns])
    return columns, position.up.get(WASTE), position.down[STOCK], rules.passes_left(position)


def _next_positions(rules: Rules, position: Position) -> Iterator[Position]:
    """Where each card move leads, after any draws that it needs."""
    for move in rules.legal(position):
        if move != DRAW:
            yield rules.apply(position, parse_move(move))
    if isinstance(rules, Klondike):
        yield from _stock_plays(rules, position)


def _stock_plays(rules: Klondike, position: Position) -> Iterator[Position]:
    wanted = {suit[0] for suit in still_to_go_up(position)}
    for name in rules.columns:
        wanted.update(CHILDREN[position.up[name][-1] if position.up[name] else SPACE])
    drawn = 0
    for card, draws in offered(rules, position).items():
        if draws and card in wanted:
            for _ in range(draws - drawn):
                position = rules.apply(position, Move(DRAW))
            drawn = draws
            yield from (rules.apply(position, parse_move(move)) for move in rules.legal(position) if move[0] == WASTE)


def _is_hopeless(rules: Klondike, position: Position) -> bool:
    """Whether no run could leave a hidden card and no new card go up, even if no move ever got in another's way."""
    up = position.up
    rising = {suit[0] for suit in still_to_go_up(position)}
    in_stock = set(talon(position))
    free = set(offered(rules, position))  # cards off the columns that could come to one
    lies_on: dict[Card, Card] = {}
    bare = set()  # cards that could top a column
    for name in rules.columns:
        run = up[name]
        lies_on.update(zip(run, (UNSEEN if position.down[name] else SPACE, *run), strict=False))
        bare.add(run[-1] if run else SPACE)
    under_in_suit: dict[Card, Card] = {}
    for name in rules.foundations:
        free.update(up[name][-1:])
        under_in_suit.update(zip(up[name][1:], up[name], strict=False))
    while rising.isdisjoint(bare) and rising.isdisjoint(free) and UNSEEN not in bare:
        before = len(bare) + len(free)
        for parent in list(bare):
            for card in CHILDREN[parent]:
                if card in lies_on:
                    if lies_on[card] != parent:
                        bare.add(lies_on[card])
                elif card in free:
                    bare.add(card)
                    if card in in_stock:
                        free |= in_stock  # taking one card out changes which others come to the top
                    elif card in under_in_suit:
                        free.add(under_in_suit[card])
        if len(bare) + len(free) == before:
            return True
    return False
