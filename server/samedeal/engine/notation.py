"""Moves as text."""

import re
from functools import lru_cache
from typing import NamedTuple

from samedeal.engine.cards import plain
from samedeal.engine.errors import MalformedMove

DRAW, UNDO, FINISH = "d", "undo", "finish"
STOCK, WASTE, FOUNDATION = "s", "w", "f"
COLUMNS = tuple(f"t{number}" for number in range(1, 9))

_CARD_MOVE = re.compile(r"(w|t[1-9]|f[cdhs1-4])(?:>(t[1-9]|f))?(?::([1-9][0-9]?))?")


class Move(NamedTuple):
    """`size` cards from `source` to `target`.

    A tap has no target. `d`, `undo` and `finish` are a source alone.
    """

    source: str
    target: str = ""
    size: int = 1

    def means(self, full: str) -> bool:
        """Whether this is that move, or a tap on the cards that it lifts."""
        other = parse_move(full)
        return self == (other if self.target else Move(other.source, "", other.size))

    def __str__(self) -> str:
        return self.source + (f">{self.target}" if self.target else "") + (f":{self.size}" if self.size > 1 else "")


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """Read a move in any letter case and with any spacing. `str()` of the result is the standard form."""
    word = "".join(plain(text).lower().split()).replace("->", ">").replace("→", ">")
    if word in (DRAW, UNDO, FINISH):
        return Move(word)
    match = _CARD_MOVE.fullmatch(word)
    if match is None:
        raise MalformedMove(f"{text[:20]!r} is not a move: write d, w>t3, t4>f, t1>t4:3, fH>t2, undo or finish")
    source, target, size = match.groups()
    return Move(source[0] + source[1:].upper(), target or "", int(size or 1))


def split_moves(line: str) -> list[str]:
    """The moves of a line that separates them by spaces or commas. Spaces around `>` and `:` separate nothing."""
    words = " ".join(line.replace(",", " ").split())
    return re.sub(r" ?(->|[>:→]) ?", r"\1", words).split()
