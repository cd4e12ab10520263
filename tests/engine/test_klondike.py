import pytest

from samedeal.engine import CARDS, IllegalMove, Pile, new_game
from tests.support.deals import winnable

OPENING = (
    "4S KC 6D TC 2C TD JH 8D 4C 6S JS 5C 7H 9C 2H QD 6C 7D AH 5H 8H 7S 7C 8C 4D 3D "
    "QS TH 6H AC 9D KH 4H QC 8S 5S JD QH 3S 2S 3H 2D KD 3C AS AD JC TS KS 9H 5D 9S"
)


def play(game, line):
    for move in line.split():
        game.play(move)
    return game


def columns(game):
    piles = game.piles()
    return " | ".join(" ".join([str(piles[name].hidden), *piles[name].cards]) for name in game.rules.columns)


def test_the_worked_opening():
    game = new_game("klondike-1", deck=OPENING)
    assert columns(game) == "0 4S | 1 8D | 2 9C | 3 AH | 4 7C | 5 3D | 6 TH"
    play(game, "t4>f t4>f t2>t3 t5>t3 t5>t4 t5>t2 t5>t2 t7>t2 t1>t4 t6>t4")
    assert set(game.legal_moves()) == {"d", "t5>t4", "t3>t2:3", "t2>t1:4"}
    play(game, "d w>t3 d w>f t5>f d d w>t1 t7>t1")
    assert columns(game) == "0 KH QS | 0 KC QD JS TH | 2 9C 8D 7C 6H | 1 6S 5H 4S 3D | 0 | 4 8C | 4 4D"
    piles = game.piles()
    assert (piles["fH"].cards, piles["fC"].cards, piles["w"].cards[-1]) == (("AH", "2H"), ("AC", "2C"), "9D")
    assert 21 - game.rules.buried(game.position) == 10


def with_stock_of(left):
    """Draw three, with this many cards left in the stock and the rest on the waste."""
    game = new_game("klondike-3", deck=CARDS)
    talon = game.position.down["s"]
    game.position.up["w"], game.position.down["s"] = talon[: len(talon) - left], talon[len(talon) - left :]
    return game, talon


@pytest.mark.parametrize("left", [1, 2, 3])
def test_drawing_three_takes_the_last_cards_and_leaves_the_very_last_on_top(left):
    game, talon = with_stock_of(left)
    game.play("d")
    assert game.piles()["s"] == Pile(0, ())
    assert game.piles()["w"] == Pile(21, talon[-3:])


def test_drawing_from_an_empty_stock_turns_the_waste_over_and_draws_nothing():
    game, talon = with_stock_of(0)
    game.play("d")
    assert (game.piles()["s"], game.piles()["w"]) == (Pile(24, ()), Pile(0, ()))
    game.play("d")
    assert game.piles()["w"] == Pile(0, talon[:3])


def test_the_waste_turns_over_exactly_twice_also_across_undo():
    game = play(new_game("klondike-3", seed="friday"), "d " * 26)
    assert "d" not in game.legal_moves()
    with pytest.raises(IllegalMove, match="all 3 passes are used"):
        game.play("d")
    play(game, "undo " * 18)
    assert game.rules.passes_left(game.position) == 2
    play(game, "d " * 18)
    assert game.rules.passes_left(game.position) == 0
    assert "d" not in game.legal_moves()


def test_unlimited_draw_three_keeps_turning():
    assert "d" in play(new_game("klondike-3-unlimited", seed="friday"), "d " * 200).legal_moves()


def test_undo_stops_at_a_move_that_showed_a_new_card():
    game = play(new_game("klondike-1", deck=OPENING), "t4>f t4>f t2>t3 t5>t3 t5>t4 t5>t2 t5>t2 t7>t2")
    before = game.piles()
    play(game, "t1>t4 t2>t1:4 undo undo")
    assert game.piles() == before
    with pytest.raises(IllegalMove, match="showed a new card"):
        game.play("undo")


def test_free_undo_goes_back_to_the_deal_and_no_further():
    game = new_game("klondike-1", deck=OPENING, free_undo=True)
    dealt = game.piles()
    assert play(game, "t4>f d undo undo").piles() == dealt
    with pytest.raises(IllegalMove, match="no move to take back"):
        game.play("undo")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("t6>t3", "a red 3 goes on a black 4"),
        ("t5>t1", "a black 7 goes on a red 8"),
        ("t4>t1", "a red ace goes on a black 2"),
        ("t1>f", "the 4 of spades goes up only onto the 3 of spades"),
        ("w>f", "the waste has no card"),
        ("t2>t3:2", "column 2 has only 1 face up"),
        ("t8>f", "this game has no column 8"),
        ("t1>t1", "the 4 of spades is already there"),
        ("t7", "the 10 of hearts has nowhere to go"),
        ("finish", "some cards are still unseen"),
    ],
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        new_game("klondike-1", deck=OPENING).play(move)


def test_a_tap_prefers_the_foundation_and_is_logged_in_full():
    game = new_game("klondike-1", deck=OPENING)
    assert [game.play("t4"), game.play("T2")] == ["t4>f", "t2>t3"] == game.moves


def test_a_card_is_safe_only_when_nothing_can_need_it():
    game = new_game("klondike-1", deck=OPENING)
    assert game.safe_moves() == ["t4>f"]
    game.position.up |= {"fD": ("AD", "2D"), "fC": ("AC", "2C")}
    assert not game.rules.is_safe(game.position, "t6")  # the 2 of spades may need the 3 of diamonds
    game.position.up["fS"] = ("AS", "2S")
    assert game.rules.is_safe(game.position, "t6")


@pytest.mark.parametrize("name", ["klondike-1", "klondike-3", "klondike-3-unlimited"])
def test_finish_is_offered_exactly_where_it_wins(name):
    offered = 0
    for skip in range(3):
        seed, line = winnable(name, skip)
        game = new_game(name, seed=seed)
        for move in line:
            assert game.can_finish == (game.rules.finishing_line(game.position) is not None)
            if game.can_finish:
                offered += 1
                assert game.check("finish").position.home == 52
            game.play(move)
        assert game.won and game.over and not game.can_finish
    assert offered


def test_undo_retraces_a_long_game_position_by_position():
    game = new_game("klondike-1", seed="friday", free_undo=True)
    trail = [game.position]
    for steps in 100, -40, 9, -69:
        for _ in range(abs(steps)):
            game.play(game.legal_moves()[-1] if steps > 0 else "undo")
            trail = [*trail, game.position] if steps > 0 else trail[:-1]
            assert game.position == trail[-1]
    assert not game.can_undo
