import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from samedeal.community.names import key, skeletons, tidy
from samedeal.protocol.errors import Refused

AS_TYPED = [
    *("Ann Lee", "O'Brien", "José", "Иван", "Νίκος", "李明", "さくら", "김민준", "محمد", "דוד", "प्रिया", "Nguyễn"),
    *("สมชาย", "မြင့်မြတ်", "བསྒྲུབས", "علی\u200cرضا", "क्\u200dष", "<b>Ann</b>", "7"),
    *("❤️", "👩‍👩‍👧 Mum", "🏳️‍🌈", "👍🏽", "🇧🇷", "1️⃣", "🩷", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "👩🏽‍❤️‍💋‍👨🏿", "👩‍👩‍👧" * 24),
]


@pytest.mark.parametrize("name", AS_TYPED)
def test_names_in_any_script_are_kept(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t\u00a0Lee\r\n", "Ann Lee"),
        ("Jose\u0301", "José"),
        ("Ａｎｎ", "Ann"),
        ("𝐀𝐧𝐧", "Ann"),
        ("\ufeffA\u200bn\u200dn\u00ad", "Ann"),
        ("\u202eAnn\0", "Ann"),
        ("Ann \u200b Lee\u3164", "Ann Lee"),
    ],
)
def test_names_are_tidied(typed, name):
    assert tidy(typed) == name


@pytest.mark.parametrize(
    "typed", ["", " ", "\u200b", "\u3164", "\u2800", "x" * 25, "\ue000", "\u0301", "Z" + "\u0351" * 9]
)
def test_names_that_cannot_be_shown_are_refused(typed):
    with pytest.raises(Refused) as refusal:
        tidy(typed)
    assert refusal.value.code == "bad_name"


@pytest.mark.parametrize(
    ("name", "disguise"),
    [
        *(("Alice", each) for each in ("ALICE", "Al ice", "\u0410lice", "\u0391lice", "AIice", "A1ice", "Ali\u200dce")),
        *(("Bob", each) for each in ("B0b", "\u0412ob", "\u0412\u041e\u0412", "b\u03bfb")),
        ("Tom", "Torn"),
        ("Nina", "\u039dina"),
        ("Вова", "вова"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Straße", "STRASSE"),
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
        ("José", "Jos\u0435\u0301"),
        ("O'Brien", "O’Brien"),
        ("❤️ Ann", "❤ Ann"),
        ("カナ", "力ナ"),
    ],
)
def test_look_alikes_are_caught(name, disguise):
    assert skeletons(tidy(name)) & skeletons(tidy(disguise))


def test_different_names_stay_different():
    names = [
        "Dan",
        "Dav",
        "Ali",
        "All",
        "Jose",
        "José",
        "राम",
        "रमा",
        "रीमा",
        "रिमा",
        "रोमा",
        "はな",
        "ばな",
        "ぱな",
        "ハナ",
    ]
    names += ["李明", "李朋", "민준", "민주", "Иван", "Ivan", "حسن", "حسين", "🐱", "🐶", "👍", "👍🏽"]
    claimed = [skeleton for name in names for skeleton in skeletons(tidy(name))]
    assert len(claimed) == len(set(claimed))


@given(st.text(max_size=12) | st.text("a e\u0301\u200d\u200c\ufe0f❤👩क्\u00a8\u3164\u20e31", max_size=8))
@example("\u00a8a")
def test_a_name_as_shown_is_tidy_and_signs_in_as_it_was_typed(typed):
    try:
        name = tidy(typed)
    except Refused as refusal:
        assert refusal.code == "bad_name"
    else:
        assert tidy(name) == name
        assert key(typed) == key(name) != ""
