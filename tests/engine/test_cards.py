from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samedeal.engine import (
    CARDS,
    BadDeck,
    MalformedMove,
    UnknownGame,
    commitment,
    find_rules,
    new_game,
    parse_card,
    parse_deck,
    parse_move,
    random_seed,
    shuffled,
    split_moves,
)


def test_a_seed_always_gives_the_same_deck():
    assert " ".join(shuffled("friday")[:8]) == "KS 6D 8D QS 4D QD 8H 9D"
    assert sorted(shuffled("金曜日")) == sorted(CARDS)


def test_a_picked_seed_has_256_bits_and_its_hash_as_commitment():
    seed = random_seed()
    assert len(bytes.fromhex(seed)) == 32
    assert seed != random_seed()
    assert commitment(seed) == sha256(seed.encode()).hexdigest()


@pytest.mark.parametrize("typed", ["TH", "th", "10h", "10♥", "10♥️", "T♡", " 10H ", "１０Ｈ"])
def test_a_card_is_read_generously(typed):
    assert parse_card(typed) == "TH"


def test_a_deck_is_read_with_any_separators():
    assert parse_deck(",\r\n".join(CARDS).lower().replace("t", "10")) == CARDS


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (CARDS[1:], "has 51 and lacks AC"),
        (("2C", *CARDS[1:]), "repeats 2C and lacks AC"),
        ("AC 1X", "'1X' is not a card"),
    ],
)
def test_a_bad_deck_says_what_is_wrong(deck, cause):
    with pytest.raises(BadDeck, match=cause):
        parse_deck(deck)


def test_a_seed_and_a_deck_together_are_refused():
    with pytest.raises(BadDeck, match="not both"):
        new_game("klondike-1", seed="friday", deck=CARDS)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("T1>T4", "t1>t4"),
        ("t1 > t4 : 3", "t1>t4:3"),
        ("t1>t4:1", "t1>t4"),
        ("FH->T2", "fH>t2"),
        ("f♥→t2", "fH>t2"),
        (" D", "d"),
    ],
)
def test_a_move_is_read_generously_and_written_one_way(typed, standard):
    assert str(parse_move(typed)) == standard


@pytest.mark.parametrize("typed", ["", "t1>", ">f", "t1>w", "t1>t2:0", "s", "undo>f", "t1>t2>t3"])
def test_nonsense_is_malformed(typed):
    with pytest.raises(MalformedMove, match="is not a move"):
        parse_move(typed)


@given(st.text() | st.text("tTwWfFhHd0123456789>: ♥-", max_size=9))
def test_any_text_is_a_move_that_reads_back_or_is_malformed(text):
    try:
        move = parse_move(text)
    except MalformedMove:
        return
    assert parse_move(str(move)) == move


def test_a_line_of_moves_is_split_between_moves_only():
    assert split_moves(" d,  t1 > t4 : 2\tw>f\n") == ["d", "t1>t4:2", "w>f"]


@pytest.mark.parametrize(
    ("typed", "game"), [("Sir Tommy", "sir-tommy"), ("lady-betty", "sir-tommy"), (" KLONDIKE_3", "klondike-3")]
)
def test_a_game_is_found_however_it_is_typed(typed, game):
    assert find_rules(typed).id == game


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(UnknownGame, match=r"no game 'spider'.*klondike-1"):
        find_rules("spider")
