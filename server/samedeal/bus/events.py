"""What the bus carries. Nothing here decides a result."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias


@dataclass(slots=True)
class Changed:
    """Read this room again."""

    room_id: int
    version: int
    kind: Literal["changed"] = "changed"


class SeatReport(NamedTuple):
    player_id: int
    entered_at: int
    """When the socket took the seat. The newest keeps it."""
    online: bool
    seq: int
    at: int
    cards: int
    buried: int


@dataclass(slots=True)
class Report:
    """Seats of a room whose sockets the sender holds, or has just lost."""

    room_id: int
    seats: list[SeatReport]
    asks: bool = False
    """The sender is new to the room and wants everyone else's report."""
    kind: Literal["report"] = "report"


@dataclass(slots=True)
class Said:
    room_id: int
    frame: str
    """A `chat` message, ready to send."""
    kind: Literal["said"] = "said"


Event: TypeAlias = Changed | Report | Said
