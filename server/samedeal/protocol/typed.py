"""Fields that people type, read generously."""

import re
import unicodedata
from datetime import date
from typing import Annotated
from urllib.parse import unquote

from pydantic import AfterValidator, Field

from samedeal.engine import find_rules, parse_deck


def room_code(typed: str) -> str:
    """The code in `bcd 234`, `BCD-234` or a whole link to the room, its replay or its record."""
    text = unicodedata.normalize("NFKC", unquote(typed))
    link = re.search(r"/(?:r|races|replay|review|ghost)/([^/?#]+)[^/]*(?:/[^/]*)?$", text, re.IGNORECASE)
    return re.sub(r"[\W_]", "", link[1] if link else text).upper()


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
Deck = Annotated[str, Field(max_length=1000), AfterValidator(lambda deck: " ".join(parse_deck(deck)))]
Seed = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_seed)]
Line = Annotated[str, AfterValidator(one_line)]
Day = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2999, 12, 31))]
