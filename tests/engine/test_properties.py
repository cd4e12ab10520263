"""What holds for every game, along seeded random walks."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal.engine import CARDS, GAMES, IllegalMove, Score, new_game, ranks, score
from tests.support.deals import walk

every_game = pytest.mark.parametrize("name", GAMES)
COLUMNS = [f"t{number}" for number in range(1, 9)]
CANDIDATES = ["d"] + [
    f"{source}>{target}{size}"
    for source, target, size in product(["w", "fC", "fH", "f1", *COLUMNS], ["f", *COLUMNS], ["", ":2", ":3"])
]


@every_game
@pytest.mark.parametrize("free_undo", [False, True])
def test_there_are_always_52_cards_and_the_log_replays(name, free_undo):
    for seed in map(str, range(8)):
        game = new_game(name, seed=seed, free_undo=free_undo)
        shown, before = game.piles(), game.position
        for _ in walk(game, seed, 150):
            position = game.position
            assert sorted(card for pile in (*position.up.values(), *position.down.values()) for card in pile) == sorted(
                CARDS
            )
            assert game.cards == sum(len(position.up[name]) for name in game.rules.foundations)
            shown |= position.changes_since(before)
            assert shown == game.piles()
            before = position
        again = new_game(name, seed=seed, free_undo=free_undo)
        assert [again.play(move) for move in game.moves] == game.moves
        assert again.position == game.position


@every_game
def test_a_move_is_accepted_exactly_when_listed_and_a_refusal_changes_nothing(name):
    game = new_game(name, seed="listed")
    for step, _ in enumerate(walk(game, name, 120)):
        legal, before = game.legal_moves(), (str(game), list(game.moves), game.can_undo)
        assert len(set(legal)) == len(legal)
        for move in {*CANDIDATES[step % 3 :: 3], *legal}:
            if move in legal:
                assert game.check(move).move == move
            else:
                with pytest.raises(IllegalMove, match=r"\w+ \w+"):
                    game.play(move)
        assert (str(game), game.moves, game.can_undo, game.legal_moves()) == (*before, legal)


@every_game
def test_unseen_counts_the_cards_that_have_never_shown(name):
    game = new_game(name, seed="seen")
    seen = {card for pile in game.piles().values() for card in pile.cards}
    for _ in walk(game, name, 200):
        seen |= {card for pile in game.piles().values() for card in pile.cards}
        view = game.view()
        assert game.position.unseen == 52 - len(seen)
        assert {*view.stock, *(card for cards in view.up.values() for card in cards)} == seen


@every_game
def test_no_cycle_of_moves_or_undos_improves_a_score(name):
    cycles = 0
    for seed in map(str, range(10)):
        game = new_game(name, seed=seed, free_undo=True)
        start, timeline, first_scores = game.cards, [], {}
        for time, _ in enumerate(walk(game, seed, 200), 1):
            timeline.append((time, game.cards))
            now = score(timeline, start=start)
            earlier = first_scores.setdefault(repr(game.position), now)
            cycles += earlier is not now
            assert ranks([earlier, now])[0] == 1
    assert cycles


def test_a_score_is_the_final_count_and_when_it_was_last_risen_to():
    assert score([(1, 1), (2, 2), (3, 2)]) == Score(2, 2)
    assert score([(1, 1), (2, 2), (3, 1)]) == Score(1, 1)
    assert score([(1, 1), (2, 0), (3, 1)]) == Score(1, 3)
    assert score([(1, 4)], start=4) == score([], start=4) == Score(4, 0)


@settings(max_examples=50)
@given(st.lists(st.builds(Score, st.sampled_from([0, 5, 52]), st.integers(0, 3))))
def test_a_rank_is_one_more_than_the_number_who_did_better(scores):
    def better(one, other):
        return one.cards > other.cards or (one.cards == other.cards and one.time < other.time)

    assert ranks(scores) == [1 + sum(better(other, each) for other in scores) for each in scores]
