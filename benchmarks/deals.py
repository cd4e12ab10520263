"""The fair player, the dealer, the rivals and the dead-end check, measured on deals that no weight was tuned on.

python -m benchmarks.deals [wins | dealer | pool | rivals | dead-ends]... [--game GAME]... [--scale N]

With no part named, all are run. `--scale` multiplies the number of deals.
"""

import argparse
from collections import Counter, deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import fmean, median
from time import process_time, thread_time
from timeit import repeat

from samedeal.bots import GRADES, LEVELS, grade_deal, hint, is_dead_end, rival_run
from samedeal.engine import GAMES, Game, Position, Rules, new_game, parse_move, shuffled
from samedeal.engine.notation import STOCK
from samedeal.racing.deals.dealer import find_deal, is_graded, is_proven
from samedeal.solver import DEALING_STATES, solve

FEATURED = ["klondike-1", "klondike-3", "klondike-3-unlimited", "sir-tommy"]
TIME_LIMIT = 600_000


def seeds() -> Iterator[str]:
    return (f"benchmark-{number}" for number in count())


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def wins(game_id: str, deals: int) -> None:
    """Follow the hints, one at a time, through the engine."""
    source = seeds()
    games = [new_game(game_id, seed=next(source)) for _ in range(deals)]
    started = process_time()
    for game in games:
        while advice := hint(game.rules, game.view()):
            game.play(advice.move)
    each = (process_time() - started) / sum(len(game.moves) for game in games)
    won, cards = fmean(game.won for game in games), fmean(game.cards for game in games)
    row(f"`{game_id}`", deals, f"{won:.1%}", f"{cards:.1f}", f"{each * 1e6:.0f}")


def dealer(game_id: str, deals: int) -> None:
    if not is_proven(game_id):
        return
    source = seeds()
    times, grades = [], Counter[str | None]()
    for _ in range(deals if is_graded(game_id) else max(deals // 10, 1)):
        started = process_time()
        grades[find_deal(game_id, seeds=source.__next__).grade] += 1
        times.append(process_time() - started)
    kept = len(times) / int(next(source).removeprefix("benchmark-"))
    shares = " / ".join(f"{grades[grade] / len(times):.0%}" for grade in GRADES) if is_graded(game_id) else "ungraded"
    row(f"`{game_id}`", len(times), f"{kept:.2%}", shares, f"{1 / fmean(times):.1f}", f"{max(times):.2f}")


def pool(game_id: str, deals: int) -> None:
    """Compare the dealer's deals with those that the solver would deal from a quick search."""
    if not is_graded(game_id):
        return
    source, quick = seeds(), DEALING_STATES[game_id]
    easy_for_solver: dict[bool, list[bool]] = {True: [], False: []}
    for _ in range(deals):
        game = new_game(game_id, seed=(seed := next(source)))
        kept = grade_deal(game.rules, shuffled(seed)) is not None
        easy_for_solver[kept].append(solve(game, states=quick).verdict == "winnable")
    in_pool, left_out = easy_for_solver[True], easy_for_solver[False]
    missed, passed_over = 1 - fmean(in_pool), sum(left_out) / (sum(left_out) + sum(in_pool))
    row(f"`{game_id}`", deals, len(in_pool), f"{quick:,}", f"{missed:.0%}", f"{passed_over:.0%}")


def rivals(game_id: str, deals: int) -> None:
    source = seeds()
    decks = [find_deal(game_id, seeds=source.__next__).cards for _ in range(deals)]
    cells = []
    for level in LEVELS:
        times = []
        for number, deck in enumerate(decks):
            game, log = Game(GAMES[game_id], deck), rival_run(game_id, deck, level, number)
            for _, move in log:
                game.play(move)
            if game.won and log[-1][0] <= TIME_LIMIT:
                times.append(log[-1][0] // 1000)
        minutes, seconds = divmod(round(median(times or [0])), 60)
        cells.append(f"{len(times) / deals:.0%} in {minutes}:{seconds:02}" if times else "0%")
    row(f"`{game_id}`", deals, *cells)


def plainly_dead(rules: Rules, start: Position, limit: int) -> bool | None:
    """Try every sequence of legal moves, with no shortcut. None if there are more than `limit` positions."""
    seen = set()
    queue = deque([start])
    while queue:
        parent = queue.popleft()
        for move in rules.legal(parent):
            position = rules.apply(parent, parse_move(move))
            if position.home > start.home or position.unseen < start.unseen:
                return False
            key = (*position.up.values(), position.down[STOCK], rules.passes_left(position))
            if key not in seen:
                seen.add(key)
                queue.append(position)
        if len(seen) > limit:
            return None
    return True


def spent_stocks(game: Game, random: Random) -> Iterator[Position]:
    """Each position with an empty stock, in a game played by the hints with one move in ten made at random."""
    while not game.won and (legal := game.legal_moves()):
        advice = hint(game.rules, game.view())
        if advice is None and not game.position.down[STOCK]:
            return
        game.play(random.choice(legal) if random.random() < 0.1 else advice.move if advice else legal[0])
        if not game.position.down[STOCK] and not game.won:
            yield game.position


def dead_ends(game_id: str, deals: int) -> None:
    source, rules = seeds(), GAMES[game_id]
    verdicts: Counter[tuple[bool | None, bool]] = Counter()
    times = []
    for _ in range(deals):
        last = None
        for position in spent_stocks(new_game(game_id, seed=(seed := next(source))), Random(seed)):
            check = partial(is_dead_end, rules, position.view())
            last = position, check()
            times.append(round(min(repeat(check, timer=thread_time, number=1, repeat=2)) * 1e6))
        if last:
            verdicts[plainly_dead(rules, last[0], 20_000), last[1]] += 1
    times.sort()
    true = verdicts[True, True] + verdicts[True, False]
    undecided = f"{verdicts[None, True]} of {verdicts[None, True] + verdicts[None, False]}"
    speed = f"{median(times):.0f} / {times[len(times) * 99 // 100]:,} / {times[-1]:,}"
    row(f"`{game_id}`", deals, f"{verdicts[True, True]} of {true}", undecided, verdicts[False, True], speed)


Part = tuple[Callable[[str, int], None], int, list[str], str]
PARTS: dict[str, Part] = {
    "wins": (wins, 1000, list(GAMES), "Won|Mean cards up|µs a move"),
    "dealer": (dealer, 100, list(GAMES), "Candidates kept|Easy / medium / hard|Deals a CPU-second|Slowest, s"),
    "pool": (pool, 100, FEATURED, "In the pool|Solver's states|Pool deals it misses|Its deals not in the pool"),
    "rivals": (rivals, 60, FEATURED, "|".join(level.title() for level in LEVELS)),
    "dead-ends": (dead_ends, 150, FEATURED, "Dead ends announced|Undecided, announced|False|µs: median / 99% / worst"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--scale", type=float, default=1)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}: choose from {', '.join(PARTS)}")
    for part in options.parts or PARTS:
        measure, deals, games, titles = PARTS[part]
        header("Game", "Deals", *titles.split("|"))
        for game_id in options.game or games:
            measure(game_id, max(round(deals * options.scale), 1))


if __name__ == "__main__":
    main()
