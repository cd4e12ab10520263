"""What a process knows of a seat between one reading of the room and the next."""

from dataclasses import dataclass
from typing import Any

from samedeal.bus import SeatReport
from samedeal.protocol.rooms import Ending


@dataclass(slots=True)
class Track:
    player_id: int
    cards: int
    buried: int
    time: int = 0
    """When the cards last rose to that count, from the start."""
    seq: int = 0
    at: int = 0
    """When the last move was made, from the start."""
    online: bool = False
    place: int | None = None
    idle_at: int | None = None
    called: bool = False
    ending: Ending | None = None
    """Of a bot or a ghost, whose seat says nothing until the room closes."""

    def reach(self, seq: int, at: int, cards: int, buried: int, time: int) -> bool:
        """Note a move, unless a later one is known. Returns whether rivals might see a difference."""
        if seq < self.seq:
            return False
        shows = cards != self.cards or buried != self.buried or time != self.time
        if seq > self.seq and self.idle_at is not None:
            self.idle_at, shows = None, True
        self.seq, self.at, self.cards, self.buried, self.time = seq, at, cards, buried, time
        return shows

    def report(self) -> SeatReport:
        return SeatReport(self.player_id, self.seq, self.at, self.cards, self.buried, self.time)

    def progress(self) -> dict[str, Any]:
        """The fields of a `Progress`."""
        row = {"id": self.player_id, "cards": self.cards, "buried": self.buried, "online": self.online}
        if self.place is not None:
            row["place"] = self.place
        if self.idle_at is not None:
            row["idle_at"] = self.idle_at
        return row
