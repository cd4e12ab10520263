"""The rule on pace, and the order of places."""

import pytest

from samedeal.engine import Finish, Score, is_too_fast, new_game, places
from samedeal.engine.pace import decisions
from tests.support.deals import winnable

PLACINGS = ["w>t1"] * 48


def test_only_choices_are_decisions():
    seed, line = winnable("klondike-1")
    game, chosen = new_game("klondike-1", seed=seed), []
    for move in line:
        chosen += [move] if move not in ("d", "finish", *game.safe_moves()) else []
        game.play(move)
    assert list(decisions(new_game("klondike-1", seed=seed), line)) == chosen
    assert 20 <= len(chosen) < len(line) - line.count("d")


def test_forced_moves_and_undos_are_not_decisions():
    game, dealt, forced = new_game("auld-lang-syne", seed="forced"), new_game("auld-lang-syne", seed="forced"), 0
    while game.legal_moves():
        forced += bool(game.forced_move()) and not game.safe_moves()
        game.play(game.forced_move() or game.legal_moves()[-1])
    assert forced
    assert len(list(decisions(dealt, game.moves))) <= len(game.moves) - forced
    free = new_game("strategy-classic", seed="undo", free_undo=True)
    assert list(decisions(free, ["w>t1", "undo", "w>t2"])) == ["w>t1", "w>t2"]


@pytest.mark.parametrize(
    ("count", "length", "verdict"),
    [(19, 0, False), (20, 3999, True), (20, 4000, False), (48, 9599, True), (48, 9600, False)],
)
def test_the_line_is_200_ms_a_decision_over_at_least_20(count, length, verdict):
    assert is_too_fast(new_game("strategy-classic", seed="pace"), PLACINGS[:count], length) is verdict


def test_draws_can_come_at_any_speed():
    assert not is_too_fast(new_game("klondike-1", seed="pace"), ["d"] * 500, 1)


def test_programs_come_after_people_and_bots_and_runs_that_were_too_fast_come_last():
    script, program = Finish(Score(52, 1), "person", too_fast=True), Finish(Score(52, 2), "program")
    person, bot = Finish(Score(3, 9), "person"), Finish(Score(9, 9), "stand-in")
    assert places([script, program, person, bot]) == [4, 3, 2, 1]
    assert places([program, bot]) == [1, 2]
