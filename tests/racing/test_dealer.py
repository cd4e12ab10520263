"""Finding and grading deals."""

import pickle
from collections import Counter
from itertools import count

import pytest

from samedeal.bots import GRADES, grade_deal, hint
from samedeal.deal import Deal
from samedeal.engine import GAMES, UnknownGame, new_game, shuffled
from samedeal.racing.deals.dealer import find_deal, is_graded, is_proven
from samedeal.solver import solve

GRADED = [game_id for game_id in GAMES if is_graded(game_id)]


def seeds():
    return (f"dealer {number}" for number in count()).__next__


def test_only_the_games_that_are_almost_never_won_go_without():
    assert [game_id for game_id in GAMES if not is_proven(game_id)] == ["strategy"]
    assert [game_id for game_id in GAMES if not is_graded(game_id)] == ["strategy", "auld-lang-syne-classic"]


@pytest.mark.parametrize("grade", [None, *GRADES])
@pytest.mark.parametrize("game_id", GRADED)
def test_a_graded_deal_has_its_grade_and_can_be_won(game_id, grade):
    deal = find_deal(game_id, grade, seeds=seeds())
    grading = grade_deal(GAMES[game_id], shuffled(deal.seed))
    game = new_game(game_id, seed=deal.seed)
    for move in grading.line:
        game.play(move)
    assert game.won and deal.proven
    assert deal.grade == grading.grade == (grade or deal.grade)


def test_an_impossible_deal_is_passed_over():
    source = seeds()
    candidates = iter(source, None)
    lost = next(
        seed for seed in candidates if solve(new_game("klondike-3", seed=seed), states=500).verdict == "unwinnable"
    )
    good = find_deal("klondike-3", seeds=source)
    assert find_deal("klondike-3", seeds=iter([lost, good.seed]).__next__) == good


def test_easy_deals_are_won_more_often_than_hard_ones():
    source, dealt, won = seeds(), Counter(), Counter()
    for _ in range(80):
        deal = find_deal("klondike-1", seeds=source)
        game = new_game("klondike-1", seed=deal.seed)
        while advice := hint(game.rules, game.view()):
            game.play(advice.move)
        dealt[deal.grade] += 1
        won[deal.grade] += game.won
    assert min(dealt[grade] for grade in GRADES) >= 12
    assert won["easy"] / dealt["easy"] > won["hard"] / dealt["hard"] + 0.2


def test_the_solver_proves_a_game_that_the_fair_player_cannot_win():
    deal = find_deal("auld-lang-syne-classic", seeds=seeds())
    assert (deal.proven, deal.grade) == (True, None)
    assert solve(new_game("auld-lang-syne-classic", seed=deal.seed)).verdict == "winnable"


def test_strategy_takes_the_first_seed_and_says_that_it_is_unproven():
    assert find_deal("strategy", seeds=seeds()) == Deal("dealer 0", proven=False, grade=None)


def test_seeds_are_secret_by_default_and_cross_between_processes():
    first, second = (pickle.loads(pickle.dumps(find_deal))("Klondike 1") for _ in range(2))
    assert first.seed != second.seed and len(first.seed) == 64
    assert first.seed not in repr(first)
    assert pickle.loads(pickle.dumps(first)) == first


@pytest.mark.parametrize(
    ("game_id", "grade", "error", "message"),
    [
        ("strategy", "easy", ValueError, "no grades"),
        ("klondike-1", "brutal", ValueError, "choose from easy, medium, hard"),
        ("spider", None, UnknownGame, "no game"),
    ],
)
def test_what_cannot_be_dealt_is_refused(game_id, grade, error, message):
    with pytest.raises(error, match=message):
        find_deal(game_id, grade)
