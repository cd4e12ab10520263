from itertools import count, pairwise

import pytest

from samedeal.engine import GAMES, new_game, parse_move
from samedeal.solver import DEALING_STATES, Solution, search, solve
from tests.support.deals import FALLING, RISING

KLONDIKES = ["klondike-1", "klondike-3", "klondike-3-unlimited"]


def wins(game):
    """Deals that a dealer would prove, each with its line."""
    for number in count():
        dealt = new_game(game, deck=RISING) if game == "strategy" else new_game(game, seed=f"test-{number}")
        solution = solve(dealt, states=DEALING_STATES[game])
        if solution.verdict == "winnable":
            yield dealt, solution.moves


@pytest.mark.parametrize("game", GAMES)
def test_the_line_wins_and_so_does_a_fresh_one_from_along_the_way(game):
    played, line = next(wins(game))
    for number, move in enumerate(line):
        if number % 7 == 0:
            assert solve(played).verdict == "winnable"
        assert played.play(move) == move
    assert played.won
    assert solve(played) == Solution("winnable", [], 0)


def test_the_game_is_left_as_it_was():
    game, twin = new_game("klondike-1", seed="friday"), new_game("klondike-1", seed="friday")
    assert solve(game).verdict == "winnable"
    assert (game.position, game.moves, game.can_undo) == (twin.position, [], False)


def test_a_deal_that_buries_its_threes_is_unwinnable():
    deck = sorted(FALLING.split(), key=lambda card: card[0] != "3")
    solution = solve(new_game("auld-lang-syne-classic", deck=deck))
    assert (solution.verdict, solution.moves) == ("unwinnable", [])


def test_a_budget_of_states_is_exact_and_repeatable():
    game = new_game("klondike-1", seed="friday")
    solution = solve(game)
    assert solve(game, states=solution.states) == solution
    assert solve(game, states=solution.states - 1) == Solution("unknown", [], solution.states - 1)


def test_a_budget_of_seconds_counts_cpu_time(monkeypatch):
    clock = count()
    monkeypatch.setattr(search, "process_time", lambda: next(clock))
    assert solve(new_game("strategy", seed="friday"), states=None, seconds=3).verdict == "unknown"
    assert next(clock) == 5


def test_memory_is_capped_with_no_budget_at_all(monkeypatch):
    monkeypatch.setattr(search, "MAX_KEPT", 1_000)
    solution = solve(new_game("strategy", seed="friday"), states=None)
    assert solution.verdict == "unknown"
    assert solution.states < 1_000


@pytest.mark.parametrize("game", KLONDIKES)
def test_lines_neither_go_in_circles_nor_take_a_move_straight_back(game):
    for _, (played, line) in zip(range(25), wins(game), strict=False):
        tables = [played.position]
        for move in line:
            tables.append(played.rules.apply(tables[-1], parse_move(move)))
        layouts = [(*table.up.values(), table.down["s"]) for table in tables]
        assert len(set(layouts)) == len(layouts)
        for move, following in pairwise(map(parse_move, line)):
            assert (move.source, following.source, following.target) != ("w", move.target, "f")
