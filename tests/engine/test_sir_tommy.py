import pytest

from samedeal.engine import CARDS, IllegalMove, Pile, new_game
from tests.support.deals import FALLING, RISING


def starting(name, first, line=""):
    """A game whose deck begins with these cards."""
    game = new_game(name, deck=[*first.split(), *(card for card in reversed(CARDS) if card not in first)])
    for move in line.split():
        game.play(move)
    return game


def test_a_fitting_top_must_go_up_while_the_next_card_stays_face_down():
    game = starting("sir-tommy", "2C AH 9D", "w>t1 w>f")
    assert game.legal_moves() == ["t1>f"] == [game.forced_move()]
    assert game.piles()["w"] == Pile(0, ())
    with pytest.raises(IllegalMove, match="must go up first"):
        game.play("w>t2")
    game.play("t1>f")
    assert (game.piles()["f1"].cards, game.piles()["w"].cards) == (("AH", "2C"), ("9D",))


def test_the_player_chooses_between_two_cards_for_one_place():
    game = starting("sir-tommy", "2C 2D AH", "w>t1 w>t2 w>f")
    assert (game.legal_moves(), game.forced_move()) == (["t1>f", "t2>f"], None)


def test_in_the_classic_game_a_fitting_top_may_wait():
    game = starting("sir-tommy-classic", "2C AH 9D", "w>t1 w>f")
    assert {"t1>f", "w>t1"} <= set(game.legal_moves())
    assert game.forced_move() is None


def test_aces_start_up_and_the_rest_keep_their_order():
    game = starting("auld-lang-syne", "5C AH 6C")
    assert (game.cards, game.piles()["w"].cards, game.piles()["s"].hidden) == (4, ("5C",), 47)
    game.play("w>t1")
    assert game.piles()["w"].cards == ("6C",)


def test_strategy_builds_by_suit():
    game = starting("strategy", "AH 2C", "w>f")
    with pytest.raises(IllegalMove, match="the 2 of clubs goes up only onto the ace of clubs"):
        game.play("w>f")


def test_colonel_builds_down_in_any_suit_but_never_onto_an_empty_column():
    game = starting("colonel", "7C 8H 2S", "w>t1 w>t2")
    with pytest.raises(IllegalMove, match="only the card in hand goes on an empty column"):
        game.play("t1>t3")
    with pytest.raises(IllegalMove, match="an 8 moves only onto a 9"):
        game.play("t2>t1")
    game.play("t1>t2")
    assert game.piles()["t2"].cards == ("8H", "7C")


def test_classic_auld_lang_syne_deals_rows():
    game = starting("auld-lang-syne-classic", "5C 6C 7C 8C 5D 6D 7D 8D", "d")
    assert "w" not in game.piles()
    assert [game.piles()[name].cards for name in ("t1", "t4")] == [("5C", "5D"), ("8C", "8D")]


def test_in_classic_strategy_nothing_goes_up_until_all_is_placed():
    game = new_game("strategy-classic", deck=FALLING)
    for _ in range(47):
        game.play("w>t1")
    with pytest.raises(IllegalMove, match="until every card is on a column"):
        game.play("t1>f")
    game.play("w>t8")
    game.play("finish")
    assert game.won


def test_the_game_is_lost_when_no_move_and_no_undo_is_left():
    game = new_game("sir-tommy", deck=" ".join([*RISING.split()[4:], *RISING.split()[:4]]))
    for _ in range(48):
        game.play("w>t1")
    for _ in range(4):
        game.play("w>f")
    assert (game.legal_moves(), game.can_undo, game.over) == ([], True, False)
    game.play("undo")
    assert game.cards == 3


def test_a_tapped_card_goes_where_it_buries_nothing_lower():
    assert starting("sir-tommy", "5C KH 9D 8S", "w>t1 w>t2 w>t3").play("w") == "w>t3"
