"""One player's attempt."""

from typing import Literal

from pydantic import Field

from samedeal.engine import Cards, Pile
from samedeal.protocol.base import Model, Reply, Request


class Play(Request):
    """Answered by `moved` once it is stored. Up to 64 may be sent ahead."""

    type: Literal["move"] = "move"
    seq: int = Field(ge=1, le=2**31, strict=True)
    move: str = Field(max_length=40)
    """A move, or only its source (`w`, `t3`, `t3:2`) to have the server pick the place."""


class BoardState(Reply):
    """What can be done from a position."""

    seq: int
    """Moves stored so far."""
    legal: str
    """The card moves and `d`, separated by spaces. Of those that lift the same cards, the first is a tap's."""
    cards: int
    """On the foundations."""
    buried: int
    """Cards still face down, counted as in `progress`."""
    can_undo: bool
    can_finish: bool
    dead_end: bool
    """Only useless moves remain."""
    safe: str
    """The legal moves to a foundation that can never cost the game."""
    forced: str | None = None
    """The card that must go up, where there is nothing to choose. Clients play it unasked."""
    turnovers: int | None = None
    """How often the waste may still be turned over. Left out where there is no limit."""


class Memory(Model):
    """What the player has seen of the stock, and the table no longer shows."""

    waste: Cards
    """All of the pile `w`, top card last."""
    stock: Cards
    """Next card first, once it has all been seen. Empty on the first pass."""
    turned: int
    """How often the waste has been turned over."""


class Board(BoardState):
    type: Literal["board"] = "board"
    code: str
    piles: dict[str, Pile]
    memory: Memory | None = None
    """Left out until the waste has a card that does not show, or has been turned over."""


class Moved(BoardState):
    """For a repeated `seq`, `changed` is empty and the other fields describe the present position."""

    type: Literal["moved"] = "moved"
    move: str
    """As stored: in full and in standard form."""
    changed: dict[str, Pile]


class AskBoard(Request):
    """Have `board` sent again, once every earlier move has its answer. It serves after the attempt has ended too."""

    type: Literal["board"] = "board"


class Resign(Request):
    """At a dead end the attempt ends as `stuck`, and otherwise as `resigned`."""

    type: Literal["resign"] = "resign"


class AskHint(Request):
    """In a room that allows hints. Answered by `hint`."""

    only_reads = True
    type: Literal["hint"] = "hint"


class Hint(Reply):
    type: Literal["hint"] = "hint"
    seq: int
    move: str | None = None
    """Left out when there is nothing useful to suggest."""
    reason: str
