"""A win is replayed by the engine, so only `unwinnable` could be wrong."""

from dataclasses import replace
from random import Random

import pytest

from samedeal.engine import GAMES, Klondike, new_game
from samedeal.solver import solve
from tests.solver.endgames import can_be_won, endgame, game_at


def small(game):
    """Klondike on three columns jams often enough, and has few enough positions to try them all."""
    rules = GAMES[game]
    return (replace(rules, width=3), (7, 10)) if isinstance(rules, Klondike) else (rules, (8, 11))


@pytest.mark.parametrize("game", GAMES)
def test_exhaustive_search_finds_no_win_where_the_solver_says_there_is_none(game):
    rules, heights = small(game)
    positions = [endgame(rules, Random(seed), heights=heights) for seed in range(200)]
    verdicts = [solve(game_at(rules, position), states=500).verdict for position in positions]
    lost = [position for position, verdict in zip(positions, verdicts, strict=True) if verdict == "unwinnable"]
    answers = [can_be_won(rules, position, limit=1_000) for position in lost]
    assert True not in answers
    assert answers.count(False) >= 10
    assert verdicts.count("winnable") >= 10


@pytest.mark.parametrize(
    ("width", "heights", "seed"),
    [
        pytest.param(3, (7, 10), 185, id="a card must come down from a foundation"),
        pytest.param(4, (5, 9), 217, id="two cards must come down from one foundation"),
        pytest.param(4, (5, 9), 3742, id="a card must come down to free its twin"),
        pytest.param(3, (7, 10), 94, id="a safe card must stay in the stock"),
        pytest.param(3, (7, 10), 53, id="a card that could go up must stay in its column"),
        pytest.param(3, (7, 10), 532, id="a position comes again with a pass to spare"),
        pytest.param(4, (5, 9), 1481, id="a position comes again at another place in the stock"),
    ],
)
def test_endgames_that_a_tempting_shortcut_would_lose(width, heights, seed):
    rules = replace(GAMES["klondike-3"], width=width)
    assert solve(game_at(rules, endgame(rules, Random(seed), heights=heights))).verdict == "winnable"


@pytest.mark.parametrize("game", GAMES)
def test_a_lost_game_never_becomes_winnable_again(game):
    losses = 0
    for seed in range(100):
        played, random, lost = new_game(game, seed=f"walk-{seed}"), Random(seed), False
        while played.legal_moves() and len(played.moves) < 60:
            played.play(random.choice(played.legal_moves()))
            if len(played.moves) % 4 == 0 or not played.legal_moves():
                verdict = solve(played, states=150).verdict
                assert not (lost and verdict == "winnable")
                lost |= verdict == "unwinnable"
        if (losses := losses + lost) == 5:
            break
    assert losses == 5
