"""How often two honest wins at one deal have the same line. `python -m benchmarks.suspicions`"""

from itertools import combinations

from samedeal.bots import LEVELS, rival_run
from samedeal.community.oversight.suspicions import SHORTEST_COPY, line_of
from samedeal.engine import new_game, shuffled

GAMES = ("klondike-1", "klondike-3", "sir-tommy")
DEALS, RIVALS = 20, 8


def main() -> None:
    print("| Pairs of wins with one line | " + " | ".join(LEVELS) + " |\n|" + " --- |" * (1 + len(LEVELS)))
    for game in GAMES:
        cells = []
        for level in LEVELS:
            pairs: list[bool] = []
            for deal in range(DEALS):
                deck = shuffled(f"suspicions {deal}")
                runs = [[move for _, move in rival_run(game, deck, level, seed)] for seed in range(RIVALS)]
                lines = [line_of(run) for run in runs if _wins(game, deck, run)]
                pairs += [one == other and len(one) >= SHORTEST_COPY for one, other in combinations(lines, 2)]
            cells.append(f"{sum(pairs)} of {len(pairs)}")
        print(f"| `{game}` | " + " | ".join(cells) + " |")


def _wins(game_id: str, deck: tuple[str, ...], moves: list[str]) -> bool:
    game = new_game(game_id, deck=deck)
    for move in moves:
        game.play(move)
    return game.won


if __name__ == "__main__":
    main()
