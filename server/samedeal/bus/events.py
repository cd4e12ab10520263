"""What the bus carries. Nothing here decides a result."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from samedeal.protocol.base import Player


@dataclass(slots=True)
class Changed:
    """Read this room again."""

    series_id: int
    room_id: int
    version: int
    kind: Literal["changed"] = "changed"


class Connected(NamedTuple):
    """One socket."""

    player: Player
    room_id: int
    seated: bool
    entered_at: int


class ChatLine(NamedTuple):
    speaker: int
    frame: str
    """A `chat` message, ready to send."""
    audience: tuple[int, ...] | None
    """Who may hear it, if not everyone."""


@dataclass(slots=True)
class Attendance:
    """Everyone whom one process has in a series. It replaces what that process said before."""

    series_id: int
    process: str
    connected: list[Connected]
    asks: bool = False
    """The sender is new to one of the rooms, and wants everyone else's attendance, reports and chat."""
    chat: tuple[ChatLine, ...] = ()
    kind: Literal["attendance"] = "attendance"


class SeatReport(NamedTuple):
    player_id: int
    seq: int
    at: int
    cards: int
    buried: int
    time: int


@dataclass(slots=True)
class Report:
    """How attempts that the sender holds stand."""

    series_id: int
    room_id: int
    seats: list[SeatReport]
    kind: Literal["report"] = "report"


@dataclass(slots=True)
class Said:
    series_id: int
    line: ChatLine
    kind: Literal["said"] = "said"


Event: TypeAlias = Changed | Attendance | Report | Said
