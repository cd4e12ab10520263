"""How many random deals the solver decides, and how fast it deals.

python -m benchmarks.solver [--deals N] [--seconds N] [--game GAME]...
python -m benchmarks.solver FILE...

Each FILE holds records with another solver's `verdict`. The exit status is 1 if any is contradicted.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from time import process_time

from samedeal.engine import GAMES, new_game
from samedeal.solver import DEALING_STATES, Verdict, solve


def verdicts(game: str, deals: int, *, states: int | None, seconds: float | None) -> tuple[Counter[Verdict], float]:
    """The verdicts on a fixed series of deals, and the CPU seconds spent, shuffling and replaying included."""
    started = process_time()
    games = (new_game(game, seed=f"benchmark-{number}") for number in range(deals))
    return Counter(solve(each, states=states, seconds=seconds).verdict for each in games), process_time() - started


def measure(games: list[str], deals: int, seconds: float) -> None:
    print(f"{deals} deals a game, {seconds:g} CPU-seconds a deal; then the same deals on a dealer's budget\n")
    print("| Game | Winnable | Unwinnable | Unknown | Dealer's states | Winnable | Proven a CPU-second |")
    print("| --- " * 7 + "|")
    for game in games:
        full, _ = verdicts(game, deals, states=None, seconds=seconds)
        quick, spent = verdicts(game, deals, states=DEALING_STATES[game], seconds=None)
        shares = " | ".join(f"{count / deals:.1%}" for count in (full["winnable"], full["unwinnable"], full["unknown"]))
        dealing = f"{DEALING_STATES[game]:,} | {quick['winnable'] / deals:.1%} | {quick['winnable'] / spent:.1f}"
        print(f"| `{game}` | {shares} | {dealing} |", flush=True)


def compare(files: list[Path], seconds: float) -> int:
    """Print how the verdicts pair up, and return the number of contradictions."""
    pairs: Counter[tuple[str, str]] = Counter()
    for file in files:
        for record in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            game = new_game(record["game"], seed=record.get("seed"), deck=record.get("deck"))
            pairs[record["verdict"], solve(game, states=None, seconds=seconds).verdict] += 1
    for (theirs, ours), count in sorted(pairs.items()):
        print(f"theirs {theirs:10}  ours {ours:10} {count:6}")
    contradictions = pairs["winnable", "unwinnable"] + pairs["unwinnable", "winnable"]
    print(f"{contradictions} contradictions")
    return contradictions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--game", action="append", choices=GAMES)
    options = parser.parse_args()
    if options.files:
        raise SystemExit(1 if compare(options.files, options.seconds) else 0)
    measure(options.game or list(GAMES), options.deals, options.seconds)


if __name__ == "__main__":
    main()
