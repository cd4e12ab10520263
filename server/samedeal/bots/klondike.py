"""The fair player's options in Klondike.

Following them cannot go round in circles. Each shows a new card, takes one out of the stock, sends one up, empties a
column or bares a card that can go up. A card comes down only on the way to a hidden one, which then comes first.
"""

from collections.abc import Iterator
from math import ceil

from samedeal.bots.options import UNSEEN, Features, Option
from samedeal.bots.patterns import CHILDREN, NEXT_IN_SUIT, PARENTS, SPACE, TWIN, offered, still_to_go_up, talon
from samedeal.engine import RANK, Card, Cards, Klondike, Move, Position, parse_move
from samedeal.engine.klondike import KING
from samedeal.engine.notation import DRAW, FOUNDATION, STOCK, WASTE
from samedeal.engine.rules import GO_UP, SUIT_FOUNDATION

_FOUNDATIONS_OF_CHILDREN = {card: [SUIT_FOUNDATION[child] for child in CHILDREN[card]] for card in RANK}


def options(rules: Klondike, position: Position) -> list[Option]:
    """Safe cards go up first and hidden cards are turned up next. Only then is the rest weighed."""
    up, down = position.up, position.down
    legal = [(text, parse_move(text)) for text in rules.legal(position) if text != DRAW]
    uncovering = []
    for text, move in legal:
        if move.target == FOUNDATION and rules.is_safe(position, move.source):
            return [Option([text], up[move.source][-1], "can go up: no other card needs it", {})]
        if down.get(move.source) and move.size == len(up[move.source]):
            uncovering.append(_uncover(position, text, move))
    if uncovering:
        return uncovering
    for text, move in legal:
        if move.source[0] == FOUNDATION and _worth_bringing_down(rules, position, move.source):
            return [Option([text], up[move.source][-1], "can come back down to help turn up a hidden card", {})]
    outlook = _Outlook(rules, position)
    return [*outlook.column_options(legal), *outlook.stock_options()]


def _uncover(position: Position, text: str, move: Move) -> Option:
    card = position.up[move.source][0]
    hidden = len(position.down[move.source])
    features: Features = {"uncover: cards under": hidden / 3, "uncover: last": hidden == 1}
    features["uncover: rank"] = RANK[card] / 6
    if move.target == FOUNDATION:
        features["uncover: up"] = 1
        features["uncover: up, lead"] = _lead(position, card) / 2
    else:
        features["uncover: king"] = RANK[card] == KING
        features["uncover: onto hidden"] = len(position.down[move.target]) / 3
        top = position.up[move.target][-1:]
        features["uncover: onto next up"] = bool(top) and _wait(position, top[0]) == 0
    return Option([text], card, "can move to turn up a hidden card", features)


def _worth_bringing_down(rules: Klondike, position: Position, foundation: str) -> bool:
    """Whether this card, or one more from a foundation on top of it, would take a run that covers a hidden card."""
    if rules.is_safe(position, foundation):
        return False  # it would go straight back up
    up = position.up
    heads = {up[name][0] for name in rules.columns if position.down[name]}
    children = CHILDREN[up[foundation][-1]]
    for child in children:
        pile = SUIT_FOUNDATION[child]
        if up[pile][-1:] == (child,) and not rules.is_safe(position, pile):
            children += CHILDREN[child]
    return not heads.isdisjoint(children)


def _lead(position: Position, card: Card) -> int:
    """How far the card would stand above the lower foundation of the other colour."""
    return RANK[card] - min([len(position.up[name]) for name in _FOUNDATIONS_OF_CHILDREN[card]], default=0)


def _wait(position: Position, card: Card) -> int:
    """How many cards of its suit must go up before this one."""
    return RANK[card] - 1 - len(position.up[SUIT_FOUNDATION[card]])


class _Outlook:
    """A position with no hidden card to turn up at once, and the ways in which one might be reached."""

    def __init__(self, rules: Klondike, position: Position) -> None:
        self.rules, self.position = rules, position
        up = position.up
        self.talon = talon(position)
        self.offered = offered(rules, position)
        self.exploring = UNSEEN in self.talon
        # With no limit on passes, all but the first are alike.
        self.stage = int(not self.exploring) if rules.passes is None else position.turnovers
        self.seen = set(self.talon).union(*up.values())
        self.tops = {up[name][-1] if up[name] else SPACE: name for name in reversed(rules.columns)}
        self.heads = {up[name][0]: len(position.down[name]) for name in rules.columns if up[name]}
        suits = still_to_go_up(position)
        self.rising = {suit[0] for suit in suits}
        self.bridges = self._bridges()
        self.ladders = {suit[0]: steps for suit in suits if (steps := self._ladder(suit))}
        self.playable = self.rising.union(*[CHILDREN[top] for top in self.tops])

    def _bridges(self) -> dict[Card, int]:
        """Cards that lead to moving a whole run once they top a column, with the stock cards needed in between."""
        bridges: dict[Card, int] = {}
        for head, hidden in self.heads.items():
            if hidden or (RANK[head] < KING and self._king_waits()):
                parents = PARENTS[head]
                for between in range(4):
                    for parent in parents:
                        if bridges.get(parent, 4) > between:
                            bridges[parent] = between
                    if parents[0] not in self.offered and parents[-1] not in self.offered:
                        break
                    parents = PARENTS[parents[0]]
        return bridges

    def _ladder(self, suit: Cards) -> int:
        """How many cards of the suit go up until one comes off a hidden card, or 0 if one of them is out of reach."""
        for steps, card in enumerate(suit, 1):
            if card in self.tops:
                if self.heads.get(card):
                    return steps
            elif card not in self.offered:
                break
        return 0

    def _king_waits(self) -> bool:
        return SPACE not in self.tops and any(self.heads.get(king) or king in self.offered for king in CHILDREN[SPACE])

    def _unseen_children(self, card: Card) -> int:
        return len([child for child in CHILDREN[card] if child not in self.seen])

    def column_options(self, legal: list[tuple[str, Move]]) -> Iterator[Option]:
        for text, (source, target, size) in legal:
            if source[0] != "t":
                continue
            run = self.position.up[source]
            card = run[-size]
            if target == FOUNDATION:
                features = self._going_up(card, "column")
                features["up: is a bridge"] = card in self.bridges
                features["up: empties"] = len(run) == 1
                if len(run) > 1:
                    features["up: bares next up"] = run[-2] in self.rising
                    features["up: bares a bridge"] = run[-2] in self.bridges
                    features["up: bares a head"] = bool(self.heads.get(run[-2]))
                yield Option([text], card, self._why_up(card), features)
            elif size == len(run):
                if RANK[card] < KING:
                    features = {"empty": 1, "empty: king waits": self._king_waits()}
                    features["empty: king on hidden"] = self.bridges.get(SPACE) == 0
                    features["empty: twin unseen"] = TWIN[card] not in self.seen
                    features["empty: onto next up"] = self.position.up[target][-1] in self.rising
                    yield Option([text], card, "can move to empty a column for a king", features)
            elif (bared := run[-size - 1]) in self.rising and self.position.up[target][-1] not in self.rising:
                features = self._going_up(bared, "column") | {"split": 1}
                yield Option([text], card, "can move aside, so that the card under it can go up", features)

    def _going_up(self, card: Card, origin: str) -> Features:
        lead = min(max(_lead(self.position, card), 1), 5) if RANK[card] > 2 else 1
        following = NEXT_IN_SUIT.get(card)
        return {
            f"up: from {origin}, pass {self.stage}": 1,
            f"up: lead {lead}": 1,
            "up: ladder": card in self.ladders,
            "up: unseen children": self._unseen_children(card),
            "up: next is offered": following in self.offered,
            "up: next is in the stock": following in self.talon,
            "up: next is a top": following in self.tops,
            "up: next is unseen": following not in self.seen,
        }

    def _why_up(self, card: Card) -> str:
        return "can go up, on the way to a hidden card" if card in self.ladders else "can go up"

    def stock_options(self) -> Iterator[Option]:
        passed = 0
        for card, draws in self.offered.items():
            if self.exploring and draws:
                break
            if card not in self.playable:
                continue
            timing = self._timing(card, draws, passed)
            passed += 1
            if card in self.rising:
                features = self._going_up(card, "stock") | timing
                yield Option([DRAW] * draws + [GO_UP[WASTE]], card, self._why_up(card), features)
            for parent in PARENTS[card]:
                if parent in self.tops:
                    why = "opens the way to a hidden card" if card in self.bridges else "can leave the stock"
                    moves = [DRAW] * draws + [f"{WASTE}>{self.tops[parent]}"]
                    yield Option(moves, card, why, self._building(card, parent) | timing)
        if self.exploring:
            yield Option([DRAW], None, "Draw to see more of the stock.", {"explore": 1})

    def _building(self, card: Card, parent: Card) -> Features:
        children = CHILDREN[card]
        features: Features = {
            f"build: pass {self.stage}": 1,
            f"build: bridge {self.bridges.get(card)}": 1,
            "build: rank": RANK[card] / 6,
            "build: twin unseen": TWIN[card] not in self.seen,
            "build: twin in the stock": TWIN[card] in self.talon,
            "build: unseen children": self._unseen_children(card),
            "build: child offered": any(child in self.offered for child in children),
            "build: child in the stock": any(child in self.talon for child in children),
            "build: takes a run": any(child in self.heads for child in children),
            "build: could go up": card in self.rising,
            "build: wait": _wait(self.position, card) / 6,
        }
        if parent == SPACE:
            features["build: king"] = 1
            features["build: king, others unseen"] = self._unseen_children(SPACE)
        else:
            features["build: onto next up"] = parent in self.rising
            features["build: onto hidden"] = len(self.position.down[self.tops[parent]]) / 3
            features["build: onto one of two"] = TWIN[parent] in self.tops
        return features

    def _timing(self, card: Card, draws: int, passed: int) -> Features:
        """What taking the card now does to the rest of the stock."""
        rules, cards = self.rules, self.talon
        if rules.draw == 1:
            return {}
        index = cards.index(card)
        rest = cards[:index] + cards[index + 1 :]
        next_pass = {*rest[rules.draw - 1 :: rules.draw], *rest[-1:]}
        playable = self.playable.union(CHILDREN[card]).difference([TWIN[card]])
        gained = playable.intersection(next_pass).difference(self.offered)
        under = cards[index - 1] if index else None
        features: Features = {
            "stock: depth": index / 12,
            "stock: gains": len(gained),
            "stock: gains a lead": any(other in self.bridges or other in self.rising for other in gained),
            "stock: next pass": len(playable & next_pass),
            "stock: bares a play": under in playable,
            "stock: bares a lead": under in playable and (under in self.bridges or under in self.rising),
        }
        if rules.passes is not None:
            turns_over = draws > ceil(len(self.position.down[STOCK]) / rules.draw)
            features[f"stock: skips, pass {self.stage}"] = passed
            features[f"stock: turns over, pass {self.stage}"] = turns_over
            features["stock: in hand"] = draws == 0
        return features
