"""The words that a reader would see in a name, however it is disguised."""

import re
import unicodedata
from functools import lru_cache

import regex

from samedeal.community import names

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_WORD_WITH_DIGITS = regex.compile(r"[\p{L}\p{M}\d@$]+(?:[!|][\p{L}\d@$]+)*")
_ACCENT = re.compile("[\u0300-\u036f]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_STRETCH = re.compile(r"(.)\1{2,}")
_SPELT_OUT = re.compile(r"(?<=\b\w) (?=\w\b)")
_LATIN_LETTER = re.compile(r"(?:LATIN|INDICATOR).* LETTER (?:SMALL CAPITAL )?([A-Z])\b")
_SMALL_CAPITALS = dict(zip("вкмнт", "bkmht", strict=True))
"""Cyrillic letters that read as Latin ones, though Unicode lists only their capitals as such."""
_DIGITS = [str.maketrans("03457@$1!|", f"oeastas{stroke * 3}") for stroke in "il"]


def plain_words(text: str) -> str:
    """Its words in lower case, with single spaces between them, and with Latin letters for those that look it."""
    return _words(_undisguised(text.casefold()))


def readings(name: str) -> set[str]:
    """Each is like `plain_words`, but takes capitals, digits or stretched letters in some other way."""
    texts = {_undisguised(name), _undisguised(name.casefold())}
    texts |= {_HUMP.sub(" ", text) for text in texts} | {re.sub(r"(?<=\w)I", "l", text) for text in texts}
    texts |= {each for text in texts for each in _with_digits_as_letters(text)}
    found = {_words(text) for text in texts}
    found |= {_SPELT_OUT.sub("", words) for words in found}
    return found | {_STRETCH.sub(kept, words) for words in found for kept in (r"\1", r"\1\1")}


def runs(words: str) -> set[str]:
    """Every two or more neighbouring words, joined up."""
    each = words.split()
    return {"".join(each[start:end]) for start in range(len(each)) for end in range(start + 2, len(each) + 1)}


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


def _undisguised(text: str) -> str:
    if text.isascii():
        return text
    return "".join(map(_latin, _ACCENT.sub("", unicodedata.normalize("NFKD", names.visible(text)))))


@lru_cache(maxsize=4096)
def _latin(character: str) -> str:
    if character.isascii():
        return character
    if letter := _LATIN_LETTER.search(unicodedata.name(character, "")):
        return letter[1].lower()
    alike = names.prototype(character)
    if alike == "l" and character.isupper():  # Unicode files every upright stroke under l
        return "I"
    if alike.isascii() and alike.isalpha():
        return alike
    return _SMALL_CAPITALS.get(character, character)


def _with_digits_as_letters(text: str) -> set[str]:
    """Not in a word that is mostly digits, since `p155` is only a number."""
    if not re.search(r"[\d@$!|]", text):
        return set()
    whole = _WORD_WITH_DIGITS.findall(text)
    return {
        " ".join(word.translate(table) if 2 * sum(map(str.isdigit, word)) <= len(word) else word for word in words)
        for words in (whole, [word.rstrip("0123456789") for word in whole])
        for table in _DIGITS
    }
