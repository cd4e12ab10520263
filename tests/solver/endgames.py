"""Small random endgames, and a search that knows nothing but the engine's rules."""

from samedeal.engine import CARDS, RANK, RED, Game, Klondike, Position, parse_move


def game_at(rules, position):
    game = Game(rules, CARDS)
    game.position = position
    return game


def can_be_won(rules, start, limit=3_000):
    """Try every legal move from every position, with no pruning. None if there are too many positions."""
    seen, waiting = set(), [start]
    while waiting:
        position = waiting.pop()
        if position.home == len(CARDS):
            return True
        # Turnovers are left out only where they are unlimited, or there would be no end of positions.
        key = (*position.up.values(), *position.down.values(), rules.passes_left(position))
        if len(seen) > limit:
            return None
        if key not in seen:
            seen.add(key)
            waiting += [rules.apply(position, parse_move(move)) for move in rules.legal(position)]
    return False


def endgame(rules, random, *, heights):
    """A position whose foundations are each of a height in this range, with the other cards strewn about."""
    up = dict.fromkeys(rules.deal(CARDS).up, ())
    for name, suit in zip(rules.foundations, "CDHS", strict=True):
        up[name] = tuple(card for card in CARDS if card[1] == suit)[: random.randint(*heights)]
    left = [card for card in CARDS if not any(card in pile for pile in up.values())]
    random.shuffle(left)
    strew = _klondike if isinstance(rules, Klondike) else _sir_tommy
    return strew(rules, random, up, left, home=len(CARDS) - len(left))


def _klondike(rules, random, up, left, home):
    size = random.randint(0, len(left) * 2 // 3)
    turned = random.randint(0, size)
    up["w"], down, left = tuple(left[:turned]), {"s": tuple(left[turned:size])}, left[size:]
    piles = {name: [] for name in rules.columns}
    for card in left:
        name = random.choice(rules.columns)
        if up[name] and RANK[up[name][-1]] == RANK[card] + 1 and (card in RED) != (up[name][-1] in RED):
            up[name] += (card,)
        elif up[name]:
            piles[name].append(card)
        else:
            up[name] = (card,)
    down |= {name: tuple(pile) for name, pile in piles.items()}
    turnovers = random.randrange(rules.passes or 2)
    return Position(up, down, sum(map(len, piles.values())) + (0 if turnovers else len(down["s"])), home, turnovers)


def _sir_tommy(rules, random, up, left, home):
    size = min(random.randint(0, 4), len(left))
    stock = tuple(left[:size])
    for card in left[size:]:
        up[random.choice(rules.columns)] += (card,)
    if "w" in up and not rules.is_forced(Position(up, {"s": stock}, size)):
        up["w"], stock = stock[:1], stock[1:]
    return Position(up, {"s": stock}, len(stock), home)
