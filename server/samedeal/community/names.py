"""Names: how they are tidied, and when two of them are the same or look it."""

import unicodedata
from contextlib import suppress
from functools import cache

import regex
from precis_i18n import get_profile

from samedeal.protocol.errors import Refused
from samedeal.protocol.typed import one_line

PLAYER_NAME_LENGTH = 24
GROUP_NAME_LENGTH = 40
DELETED = "Deleted player"

_FREEFORM = get_profile("FreeFormClass")
# PRECIS refuses the joiners and selectors that emoji are made with, and emoji newer than Python's tables.
_PICTURE = r"\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\ufe0f)?"
_EMOJI = regex.compile(
    rf"(🏴[\U000e0061-\U000e007a]{{2,6}}\U000e007f|[#*0-9]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE}){{0,3}})"
)
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_INVISIBLE_BUT_JOINERS = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")
_BLANK = regex.compile(r"[\u2800\U0001d159]")  # symbols that are drawn as nothing
_LONGEST_CHARACTER = 12


def tidy(typed: str, longest: int = PLAYER_NAME_LENGTH) -> str:
    """The name as it will be shown."""
    parts = _EMOJI.split(one_line(_BLANK.sub(" ", typed)))
    parts[::2] = map(_tidy_text, parts[::2])
    name = one_line("".join(parts))
    characters = regex.findall(r"\X", name)
    if not 1 <= len(characters) <= longest:
        raise Refused("bad_name", f"a name has 1 to {longest} characters")
    if regex.search(r"(?:^| )\p{M}|\p{M}{6}", name) or max(map(len, characters)) > _LONGEST_CHARACTER:
        raise Refused("bad_name", "that name has accents that are piled up, or on no letter")
    return name


def _tidy_text(text: str) -> str:
    text = unicodedata.normalize("NFKC", _INVISIBLE_BUT_JOINERS.sub("", text))
    with suppress(UnicodeEncodeError):  # joiners stay where they shape letters, as in Persian and Hindi
        return text and str(_FREEFORM.enforce(text))
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    try:
        return text and str(_FREEFORM.enforce(text))
    except UnicodeEncodeError as error:
        raise Refused("bad_name", f"a name cannot hold the character U+{ord(text[error.start]):04X}") from None


def key(name: str) -> str:
    """What a player signs in by: the name without case, spaces or anything invisible."""
    return unicodedata.normalize("NFKC", _bare(name).upper().casefold().replace("i\u0307", "i"))


def skeletons(name: str) -> set[str]:
    """What the name looks like, by Unicode's list of confusables. Two names that share one can pass for each other.

    One is taken after folding case and one before. A single skeleton would have to join `n` to `v`, since the Greek
    `Ν` looks like `N`, and its lower case like `v`.
    """
    return {_skeleton(key(name)), _skeleton(key(_skeleton(_bare(name))))}


def stand_in(player_id: int) -> str:
    """Shown in place of a stored name that the rules refuse."""
    return f"Renamed player {player_id}"


def stand_in_id(name: str) -> int | None:
    """Whose stand-in this is, if it is one."""
    found = regex.fullmatch(r"renamedplayer([0-9]{1,15})", key(name))
    return int(found[1]) if found else None


def visible(text: str) -> str:
    return _INVISIBLE.sub("", _BLANK.sub("", text))


def prototype(character: str) -> str:
    """What stands for everything that looks like it."""
    return character.translate(_prototypes())


def _bare(name: str) -> str:
    return "".join(unicodedata.normalize("NFKD", visible(one_line(name))).split())


def _skeleton(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists look-alikes both ways. The one that stands for a set is the one that the rest all list."""
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]  # slow to load

    table = {}
    for listed, alikes in confusables_data.items():
        character = listed.strip("\u200e")
        if len(character) == 1 and len(alikes) == 1:
            other = alikes[0]["c"].strip("\u200e")
            if len(other) > 1 or other < character or len(confusables_data[alikes[0]["c"]]) > 1:
                table[ord(character)] = other
    return table
