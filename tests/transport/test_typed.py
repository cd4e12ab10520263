import pytest

from samedeal.protocol.typed import group_invite, room_code

INVITE = "0123456789abcdef0123"
SENTENCES = [
    "{}",
    "Join me: {} now",
    "Join me:\r\n{}\r\nsee you there",
    "({}).",
    "<{}>, and bring tea and/or cake",
    "{}/?from=chat ok?",
    "{}#top",
    "{} - it starts at 8",
    "来吧：{}。快点",
    "[race]({})",
    "Rules are at https://cards.example/games, and we are at {}!",
]


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_link_is_found_in_a_sentence(sentence):
    assert room_code(sentence.format("https://cards.example/r/r/bcd234")) == "BCD234"
    assert room_code(sentence.format("cards.example/races/BCD234BCD234/record")) == "BCD234BCD234"
    assert group_invite(sentence.format(f"https://cards.example/g/{INVITE.upper()}")) == INVITE


@pytest.mark.parametrize("typed", ["bcd 234", "ＢＣＤ-234", "http://x/r/BCD%20234", "see http://x/r/bcd-234 soon"])
def test_a_code_is_read_however_it_is_spaced(typed):
    assert room_code(typed) == "BCD234"
