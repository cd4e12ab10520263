"""How often honest wins at one deal have the same line. `python -m benchmarks.suspicions`"""

from collections import defaultdict
from collections.abc import Iterator

from samedeal.bots import Level, rival_run
from samedeal.community.oversight.lines import departures, line_of
from samedeal.engine import Game, new_game, shuffled

GAMES = ("klondike-1", "klondike-3", "sir-tommy")
LEVELS: tuple[Level, ...] = ("medium", "hard")
DEALS, RIVALS = 20, 20


def main() -> None:
    print("| Game | Rivals | Wins | With an earlier win's line | Most moves in such a line that differ from the hint |")
    print("|" + " --- |" * 5)
    for game in GAMES:
        for level in LEVELS:
            lines = list(_wins_by_line(game, level))
            wins = sum(len(runs) for _, runs in lines)
            most = max((departures(dealt, run) for dealt, runs in lines for run in runs[1:]), default="")
            print(f"| `{game}` | {level} | {wins} | {wins - len(lines)} | {most} |")


def _wins_by_line(game_id: str, level: Level) -> Iterator[tuple[Game, list[list[str]]]]:
    for deal in range(DEALS):
        deck = shuffled(f"suspicions {deal}")
        dealt, wins = new_game(game_id, deck=deck), defaultdict(list)
        for seed in range(RIVALS):
            game = dealt.copy()
            run = [game.play(move) for _, move in rival_run(game_id, deck, level, seed)]
            if game.won:
                wins[tuple(line_of(run))].append(run)
        yield from ((dealt, runs) for runs in wins.values())


if __name__ == "__main__":
    main()
