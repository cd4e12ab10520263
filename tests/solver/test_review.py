import pickle
from random import Random

import pytest

from samedeal.engine import GAMES, new_game, shuffled
from samedeal.solver import Solution, solve
from samedeal.solver.review import Bisection, Parting, Review, parting, probe, review
from tests.solver.endgames import can_be_won
from tests.support.deals import RISING, winnable

# The queens and kings come last. Piling the queens on one column costs nothing, until a king covers them
# while none has gone up.
CLOSE = RISING[:132] + "QC QD QH QS KC KD KH KS"
TO_THE_JACKS = ["w>f"] * 44


def wins_from(game, deck, log, result, free_undo=False):
    played = new_game(game, deck=deck, free_undo=free_undo)
    for move in log[: result.winnable_after] + result.line:
        played.play(move)
    return played.won


def test_the_turning_point_is_the_king_that_buries_every_queen():
    log = [*TO_THE_JACKS, "w>t1", "w>t1", "w>t1", "w>t1", "w>t1", "w>t2", "w>t2"]
    result = review("sir-tommy-classic", CLOSE, False, log)
    assert (result.finding, result.winnable_after, result.losing_move) == ("turning_point", 48, "w>t1")
    assert wins_from("sir-tommy-classic", CLOSE, log, result)


def test_a_mistake_that_was_taken_back_is_not_blamed():
    log = [*TO_THE_JACKS, *["w>t1"] * 5, "undo", "w>t2", "undo", "w>t3", "w>t1", "w>t2"]
    result = review("sir-tommy-classic", CLOSE, True, log)
    assert (result.finding, result.winnable_after) == ("turning_point", 53)
    assert wins_from("sir-tommy-classic", CLOSE, log, result, free_undo=True)


@pytest.mark.parametrize("game", ["sir-tommy", "sir-tommy-classic", "klondike-3"])
def test_exhaustive_search_agrees_that_the_blamed_move_lost(game):
    confirmed = 0
    for skip in range(12):
        seed, line = winnable(game, skip)
        played, random = new_game(game, seed=seed), Random(skip)
        for move in line[: len(line) // 2]:
            played.play(move)
        while played.legal_moves() and len(played.moves) < 150:
            played.play("d" if "d" in played.legal_moves() else random.choice(played.legal_moves()))
        result = review(game, shuffled(seed), False, played.moves, states=2_000)
        if result.finding == "turning_point":
            assert wins_from(game, shuffled(seed), played.moves, result)
            after = new_game(game, seed=seed)
            for move in played.moves[: result.winnable_after + 1]:
                after.play(move)
            answer = can_be_won(GAMES[game], after.position)
            assert answer is not True
            confirmed += answer is False
    assert confirmed


def test_a_game_given_up_too_soon_was_winnable_to_the_end():
    seed, line = winnable("klondike-3")
    for log in [], line[:30]:
        result = review("klondike-3", shuffled(seed), False, log)
        assert (result.finding, result.winnable_after) == ("winnable_to_end", len(log))
        assert wins_from("klondike-3", shuffled(seed), log, result)


def test_a_won_game():
    assert review("sir-tommy", RISING, False, ["w>f"] * 52) == Review("won", 52)


def test_a_deal_that_was_never_winnable():
    assert solve(new_game("auld-lang-syne-classic", seed="friday")).verdict == "unwinnable"
    assert review("auld-lang-syne-classic", shuffled("friday"), False, ["d"] * 5) == Review("never_winnable")


def test_nothing_is_claimed_without_a_budget():
    assert review("klondike-3", shuffled("friday"), False, ["d"] * 5, states=0) == Review("unknown")


def bisect(verdicts):
    """Review a log whose positions are winnable (w), undecided (?) or lost (x)."""
    bisection = Bisection(["d"] * (len(verdicts) - 1))
    while (after := bisection.next_probe()) is not None:
        assert bisection.probes_left > 0
        verdict = {"w": "winnable", "?": "unknown", "x": "unwinnable"}[verdicts[after]]
        bisection.record(after, Solution(verdict, ["w>f"] * (verdict == "winnable"), 1))
    assert bisection.probes_left == 0
    return bisection


@pytest.mark.parametrize("last", range(100))
def test_bisection_finds_any_turning_point_in_few_probes(last):
    bisection = bisect("w" * (last + 1) + "x" * (100 - last))
    assert bisection.result() == Review("turning_point", last, "d", ["w>f"])
    assert bisection.probes_done <= 8


def test_an_undecided_stretch_blames_no_move():
    assert bisect("www???xxx").result() == Review("winnable_until", 2, None, ["w>f"])


def test_a_turning_point_is_found_beyond_an_undecided_opening():
    assert bisect("?" * 12 + "w" * 6 + "x" * 3).result().winnable_after == 17


def test_a_log_that_cannot_be_decided_is_given_up_quickly():
    assert bisect("?" * 2_000).probes_done <= 14


def test_a_probe_can_cross_to_a_worker_and_back():
    job, arguments = pickle.loads(pickle.dumps((probe, ("sir-tommy", RISING, False, ["w>f"] * 51, 50))))
    assert pickle.loads(pickle.dumps(job(*arguments))).moves == ["w>f"] * 2


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("d d w>f", "d d t1>f d", Parting(2, "w>f", 2, "t1>f")),
        ("d t1>t2 undo d w>f", "d d t1>f", Parting(4, "w>f", 2, "t1>f")),
        ("d", "d w>f", Parting(1, None, 1, "w>f")),
        ("d w>f", "d", Parting(1, "w>f", 1, None)),
        ("d w>f undo", "d", None),
    ],
)
def test_parting(mine, theirs, expected):
    assert parting(mine.split(), theirs.split()) == expected
