"""The fair player's options in the Sir Tommy family.

Following them cannot go round in circles: the only move that could be reversed, from one column to another, is never
made with a card that already lies on the next rank up.
"""

from samedeal.bots.options import Features, Option
from samedeal.engine import CARDS, RANK, Card, Cards, Move, Position, SirTommy, parse_move
from samedeal.engine.notation import DRAW, FOUNDATION, WASTE

ENDGAME_POSITIONS = 2000
"""How far the player looks once every card is known."""

_KING = 13


def options(rules: SirTommy, position: Position) -> list[Option]:
    moves = _sensible_moves(rules, position)
    if len(moves) > 1 and not position.unseen and not position.up.get(WASTE):
        line = _best_ending(rules, position)
        return [_option(position, line, {})] if line else []
    if len(moves) <= 1:
        return [_option(position, [text], {}) for text in moves]
    table = _Table(rules, position)
    return [_option(position, [text], table.features(parse_move(text))) for text in moves]


def _sensible_moves(rules: SirTommy, position: Position) -> list[str]:
    moves = []
    for text in rules.legal(position):
        source, target, _ = parse_move(text)
        if target == FOUNDATION:
            if rules.is_safe(position, source):
                return [text]
        elif target and source != WASTE:
            column = position.up[source]
            if len(column) > 1 and RANK[column[-2]] == RANK[column[-1]] + 1:
                continue
        moves.append(text)
    return moves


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


class _Table:
    """What the columns hold, counted once for all the moves of a position."""

    def __init__(self, rules: SirTommy, position: Position) -> None:
        self.rules, self.position = rules, position
        self.to_come = [0, *[4] * _KING]
        for cards in position.up.values():
            for card in cards:
                self.to_come[RANK[card]] -= 1
        self.heights = [len(position.up[name]) for name in rules.foundations]
        self.blocked = [0] * (_KING + 1)
        """By rank, the cards that lie somewhere under a higher one."""
        self.floors: dict[str, int] = {}
        """The lowest rank in each column."""
        for name in rules.columns:
            highest, lowest = 0, _KING + 1
            for card in reversed(position.up[name]):
                rank = RANK[card]
                if rank < highest:
                    self.blocked[rank] += 1
                else:
                    highest = rank
                if rank < lowest:
                    lowest = rank
            self.floors[name] = lowest

    def features(self, move: Move) -> Features:
        if move.source == DRAW:
            return {"deal": 1}
        pile = self.position.up[move.source]
        if move.target == FOUNDATION:
            return self._going_up(pile, "hand" if move.source == WASTE else "column")
        if move.source == WASTE:
            return self._placing(pile[-1], move.target)
        return self._placing(pile[-1], move.target) | self._leaving(pile) | {"shift": 1}

    def _going_up(self, pile: Cards, origin: str) -> Features:
        rank = RANK[pile[-1]]
        features: Features = {f"up: from {origin}": 1, f"up: from {origin}, rank": rank / 6}
        if origin == "column":
            under = RANK[pile[-2]] if len(pile) > 1 else 0
            return features | self._leaving(pile) | {"up: bares the next": under == rank + 1}
        # The place might be better kept for an equal card that is in a column's way.
        equals = [
            len(column) - index
            for name in self.rules.columns
            for column in [self.position.up[name]]
            for index, card in enumerate(column)
            if RANK[card] == rank
        ]
        if equals and self.heights.count(rank - 1) == 1:
            features[f"up: takes the place of a card {min(*equals, 4)} deep"] = 1
        return features

    def _leaving(self, column: Cards) -> Features:
        rank = RANK[column[-1]]
        under = [RANK[card] for card in column[:-1]]
        return {
            "leave: empties": not under,
            "leave: height": len(under) / 4,
            "leave: lower cards": len([other for other in under if other < rank]) / 2,
            "leave: bares a lower card": bool(under) and under[-1] < rank,
            "leave: bares a card that fits": bool(under) and under[-1] - 1 in self.heights,
        }

    def _placing(self, card: Card, name: str) -> Features:
        rank, column, floor = RANK[card], self.position.up[name], self.floors[name]
        # Cards to come that this column could have taken cleanly, and no other can.
        next_best = max([other for key, other in self.floors.items() if key != name])
        features: Features = {
            "place: room lost": sum(self.to_come[max(rank, next_best) + 1 : floor + 1]) / 4,
            "place: room used": sum(self.to_come[rank + 1 : floor + 1]) / 8,
        }
        if not column:
            features[f"place: {rank} in a space"] = 1
            return features
        top = RANK[column[-1]]
        features[f"place: step {max(-5, min(rank - top, 7))}"] = 1
        features[f"place: on {top}"] = 1
        features["place: height"] = len(column) / 4
        if rank <= floor:
            features["place: clean"] = 1
            features["place: clean, gap"] = (floor - rank) / 4
        else:
            self._burying(card, column, features)
        if self.rules.by_suit:
            self._suits(card, name, features)
        return features

    def _burying(self, card: Card, column: Cards, features: Features) -> None:
        rank, highest = RANK[card], 0
        features[f"bury: with {rank}"] = 1
        for other in reversed(column):
            lower = RANK[other]
            if lower < rank and highest < rank:
                # Foundations that have passed the buried rank, or that will with a card still free to get there.
                spare = 3 - self.blocked[lower] + (highest > lower)
                gap = rank - max(highest, lower)
                kind = f"bury: {'deeper' if highest > lower else 'afresh'}, {spare} spare"
                features[kind] = features.get(kind, 0) + 1
                features[kind + ", gap"] = features.get(kind + ", gap", 0) + gap / 4
                features["bury: copies to come"] = features.get("bury: copies to come", 0) + self.to_come[lower] / 4
            if lower > highest:
                highest = lower
        features["bury: already as deep"] = highest >= rank
        features["bury: early"] = self.position.unseen / 24
        features["bury: wait"] = (rank - max([height for height in self.heights if height < rank])) / 4

    def _suits(self, card: Card, name: str, features: Features) -> None:
        column = self.position.up[name]
        top = column[-1]
        if top[1] == card[1] and RANK[top] > RANK[card]:
            features[f"suit: follows by {min(RANK[top] - RANK[card], 4)}"] = 1
        features["suit: share"] = len([other for other in column if other[1] == card[1]]) / len(column)
        waits_for = self._waits_for(card)
        features["suit: deadlock"] = any(RANK[other] <= waits_for[other[1]] for other in column)

    def _waits_for(self, card: Card) -> dict[str, int]:
        """By suit, the highest rank that must go up before the card can."""
        needed = dict.fromkeys("CDHS", 0) | {card[1]: RANK[card] - 1}
        growing = True
        while growing:
            growing = False
            for name in self.rules.columns:
                in_the_way = False
                for other in self.position.up[name]:
                    if RANK[other] <= needed[other[1]]:
                        in_the_way = True
                    elif in_the_way:
                        needed[other[1]], growing = RANK[other], True
        return needed
