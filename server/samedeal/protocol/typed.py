"""Fields that people type, read generously."""

import re
import unicodedata
from datetime import date
from typing import Annotated
from urllib.parse import unquote

from pydantic import AfterValidator, Field

from samedeal.engine import find_rules, parse_deck

PASS = r"pass-[0-9]{1,15}-[0-9a-f]{24}"


def room_code(typed: str) -> str:
    """The code in `bcd 234`, `BCD-234` or a link to the room, its replay or its record."""
    return _key(typed, "r|races|replay|review|ghost", shortest=6).upper()


def group_invite(typed: str) -> str:
    """The invitation in a link, or typed in any case and with any spacing."""
    return _key(typed, "g", shortest=20).lower()


def _key(typed: str, pages: str, *, shortest: int) -> str:
    """What follows one of those pages in a link, which may stand in a sentence. With no link, the whole text."""
    text = unicodedata.normalize("NFKC", unquote(typed))
    # A space or a dash is part of a key only until the key is long enough. After that it begins the next word.
    whole, cut_short = rf"(?:[a-z0-9][\s_-]*){{{shortest - 1}}}[a-z0-9]+", r"[^/?#\s]+"
    link = re.match(rf".*/(?:{pages})/({whole}|{cut_short})", text, re.IGNORECASE | re.DOTALL)
    return re.sub(r"[\W_]", "", link[1] if link else text)


def pass_in(typed: str) -> str | None:
    """A member's pass to a private site, alone or in a link."""
    found = re.search(PASS, typed.lower())
    return found[0] if found else None


def plain_key(typed: str) -> str:
    """A site key without what keyboards add or change: case, width, spaces, dashes, quotes, stops and unseen marks."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", typed).casefold())
    kept = (letter for letter in folded if unicodedata.category(letter) not in ("Cc", "Cf", "Pd", "Pi", "Pf"))
    return re.sub(r"[\s.。'\"„‚\u0307\ufe0e\ufe0f]", "", "".join(kept))


def one_line(typed: str) -> str:
    """Text with its spacing tidied, and without controls or the marks that reorder their neighbours."""
    words = unicodedata.normalize("NFC", typed).split()
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", " ".join(words)).strip()


def _seed(typed: str) -> str:
    if "\0" in typed:
        raise ValueError("a seed cannot hold a NUL character")
    return typed


GameId = Annotated[str, Field(max_length=100), AfterValidator(lambda name: find_rules(name).id)]
RoomCode = Annotated[str, Field(max_length=500), AfterValidator(room_code)]
Invite = Annotated[str, Field(max_length=500), AfterValidator(group_invite)]
Deck = Annotated[str, Field(max_length=1000), AfterValidator(lambda deck: " ".join(parse_deck(deck)))]
Seed = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_seed)]
Line = Annotated[str, AfterValidator(one_line)]
Day = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2999, 12, 31))]
