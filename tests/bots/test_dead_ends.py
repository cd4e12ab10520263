"""Dead ends, against a search that tries everything."""

from collections import Counter
from random import Random

import pytest

from benchmarks.deals import plainly_dead, spent_stocks
from samedeal.bots import dead_ends, is_dead_end
from samedeal.engine import GAMES, View, new_game
from tests.support.deals import FALLING, RISING, walk


def positions(game_id):
    for number in range(25):
        yield from list(spent_stocks(new_game(game_id, seed=f"dead {number}"), Random(number)))[-4:]
        game = new_game(game_id, seed=f"lost {number}")
        list(walk(game, number, 250))
        if not game.won:
            yield game.position


@pytest.mark.parametrize("game_id", GAMES)
def test_dead_ends_are_announced_and_never_falsely(game_id):
    rules = GAMES[game_id]
    verdicts = Counter(
        (plainly_dead(rules, each, 2000), is_dead_end(rules, each.view())) for each in positions(game_id)
    )
    assert verdicts[False, True] == 0
    assert verdicts[False, False] > 0
    assert verdicts[True, True] > 9 * verdicts[True, False]


def test_nothing_is_announced_on_a_search_cut_short(monkeypatch):
    monkeypatch.setattr(dead_ends, "POSITIONS", 1)
    rules = GAMES["klondike-3-unlimited"]
    alive = [each for each in positions(rules.id) if plainly_dead(rules, each, 500) is False]
    assert alive
    assert not any(is_dead_end(rules, each.view()) for each in alive)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_fresh_deal_is_no_dead_end(game_id):
    game = new_game(game_id, seed="fresh")
    assert not is_dead_end(game.rules, game.view())


def test_a_won_game_is_no_dead_end():
    game = new_game("sir-tommy", deck=RISING)
    for _ in range(52):
        game.play("w>f")
    assert not is_dead_end(game.rules, game.view())


def test_a_lost_game_is_no_dead_end_until_the_last_card_has_shown():
    game = new_game("strategy-classic", deck=RISING)
    while game.position.unseen:
        assert not is_dead_end(game.rules, game.view())
        game.play("w>t1")
    assert is_dead_end(game.rules, game.view())


def test_a_card_that_can_go_up_later_keeps_the_game_alive():
    game = new_game("strategy-classic", deck=FALLING)
    while game.position.unseen:
        game.play("w>t1")
    assert not any(move.endswith("f") for move in game.legal_moves())
    assert not is_dead_end(game.rules, game.view())


def klondike_view(columns, **foundations):
    """A table with no stock. Every column has one hidden card, and those not given show a card that cannot move."""
    runs = [*columns, *["KC", "KD", "KH", "KS", "JC", "JS"][: 7 - len(columns)]]
    up = {"s": (), "w": ()}
    up |= {f"f{suit}": tuple(rank + suit for rank in "A23456789"[: foundations.get(suit, 0)]) for suit in "CDHS"}
    up |= {f"t{number}": tuple(run.split()) for number, run in enumerate(runs, 1)}
    return View(up, {"s": 0} | {f"t{number}": 1 for number in range(1, 8)}, (), 2)


@pytest.mark.parametrize(
    ("columns", "foundations", "dead"),
    [
        (["7S", "5C"], {}, True),
        (["7S", "5C"], {"H": 6}, False),  # the 6 comes down for the 5
        (["7S", "4D"], {"H": 6, "C": 5}, False),  # the 6 and the 5 come down for the 4
        (["7D", "7S", "4D"], {"C": 6, "H": 6}, False),  # the 6 of clubs comes down to reach the 5
        (["7S", "3S"], {"H": 6}, True),  # a card that comes down and goes back up gains nothing
    ],
)
def test_cards_that_can_come_down_from_a_foundation_are_reckoned_with(columns, foundations, dead):
    assert is_dead_end(GAMES["klondike-3"], klondike_view(columns, **foundations)) == dead
