"""The fair player, through its hints."""

from dataclasses import replace
from random import Random

import pytest

from samedeal.bots import hint
from samedeal.bots.patterns import offered
from samedeal.engine import GAMES, new_game
from tests.support.deals import FALLING, RISING, walk

KLONDIKES = ["klondike-1", "klondike-3", "klondike-3-unlimited"]


def follow_hints(game):
    """Play hints until there are none, failing on one that is illegal or returns to an earlier position."""
    seen = set()
    while advice := hint(game.rules, game.view()):
        key = (*game.position.up.values(), game.position.unseen, game.rules.passes_left(game.position))
        assert key not in seen, f"hints go round in circles:\n{game}"
        seen.add(key)
        assert advice.move in game.legal_moves()
        yield advice
        game.play(advice.move)


def with_unseen_cards_shuffled(position, random):
    piles = [name for name in position.down if name != "s" or not position.turnovers]
    cards = [card for name in piles for card in position.down[name]]
    random.shuffle(cards)
    return replace(position, down=position.down | {n: tuple(cards.pop() for _ in position.down[n]) for n in piles})


@pytest.mark.parametrize("game_id", GAMES)
def test_the_unseen_cards_never_change_a_hint(game_id):
    random = Random(game_id)
    changed = 0
    for seed in "abc":
        game = new_game(game_id, seed=seed)
        for advice in follow_hints(game):
            other = with_unseen_cards_shuffled(game.position, random)
            changed += other != game.position
            assert hint(game.rules, other.view()) == advice
    assert changed > 10


@pytest.mark.parametrize("game_id", GAMES)
def test_hints_come_to_an_end_from_wherever_a_player_has_wandered(game_id):
    for number in range(60 if game_id in KLONDIKES else 12):
        game = new_game(game_id, seed=f"wander {number}")
        list(walk(game, number, number * 5))
        for advice in follow_hints(game):
            assert advice.reason[0].isupper() and advice.reason.endswith(".") and len(advice.reason) < 100


@pytest.mark.parametrize(("game_id", "deals", "share"), [("klondike-1", 100, 0.40), ("sir-tommy", 400, 0.28)])
def test_following_hints_wins_often(game_id, deals, share):
    games = [new_game(game_id, seed=f"strength {number}") for number in range(deals)]
    for game in games:
        list(follow_hints(game))
    assert sum(game.won for game in games) >= share * deals


def test_a_hint_names_the_card_and_says_why():
    game = new_game("sir-tommy", deck=FALLING)
    assert hint(game.rules, game.view()).reason == "The king of spades covers nothing in an empty column."


def test_a_hint_to_draw_names_the_card_that_is_coming():
    advice = [each for each in follow_hints(new_game("klondike-1", seed="friday")) if "until" in each.reason]
    assert advice
    assert all(each.move == "d" and " of " in each.reason for each in advice)


def test_there_is_no_hint_once_the_game_is_won():
    game = new_game("sir-tommy", deck=RISING)
    assert [advice.move for advice in follow_hints(game)] == ["w>f"] * 52
    assert game.won


@pytest.mark.parametrize("game_id", KLONDIKES)
def test_the_player_expects_the_cards_that_the_engine_draws(game_id):
    game = new_game(game_id, seed="stock")
    for _ in walk(game, 1, 300):
        probe = new_game(game_id, seed="stock")
        for move in game.moves:
            probe.play(move)
        shown, draws = {}, 0
        while probe.position.turnovers <= game.position.turnovers + 1:
            if waste := probe.position.up["w"]:
                shown.setdefault(waste[-1], draws)
            if "d" not in probe.legal_moves():
                break
            probe.play("d")
            draws += 1
        assert offered(game.rules, game.position) == shown
