"""Practice rivals."""

from itertools import pairwise
from statistics import median

import pytest

from samedeal.bots import LEVELS, rival_run
from samedeal.engine import GAMES, Game, parse_deck, score, shuffled
from tests.support.deals import RISING


def replay(game_id, deck, log):
    game, timeline = Game(GAMES[game_id], deck), []
    for time, move in log:
        assert move == "finish" or not game.can_finish
        assert game.play(move) == move
        timeline.append((time, game.cards))
    return score(timeline)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game_id", GAMES)
def test_a_run_is_legal_and_at_a_human_pace(game_id, level):
    for seed in range(4):
        deck = shuffled(f"rival {seed}")
        log = rival_run(game_id, deck, level, seed)
        replay(game_id, deck, log)
        assert all(50 < later - earlier < 60_000 for earlier, later in pairwise([0, *dict(log)]))
        assert len(dict(log)) == len(log) > 0


def test_a_run_depends_on_its_seed_alone():
    runs = [rival_run("klondike-1", shuffled("friday"), "medium", seed) for seed in ("a", "a", "b")]
    assert runs[0] == runs[1] != runs[2]


def test_a_rival_finishes_rather_than_play_out_a_won_game():
    assert rival_run("sir-tommy", parse_deck(RISING), "hard", 1)[-1][1] == "finish"


def test_draws_are_quicker_than_card_moves():
    log = rival_run("klondike-1", shuffled("friday"), "medium", 1)
    pauses = [(move == "d", later - earlier) for (earlier, _), (later, move) in pairwise(log)]
    assert 2 * median(pause for draw, pause in pauses if draw) < median(pause for draw, pause in pauses if not draw)


@pytest.mark.parametrize("game_id", ["klondike-1", "sir-tommy"])
def test_stronger_rivals_win_more_and_sooner(game_id):
    decks = [shuffled(f"levels {number}") for number in range(60)]
    easy, medium, hard = (
        [
            result.time
            for deck in decks
            if (result := replay(game_id, deck, rival_run(game_id, deck, level, deck[0]))).won
        ]
        for level in LEVELS
    )
    assert len(easy) < len(hard)
    assert median(easy) > median(medium) > median(hard)
