"""What a process knows of a seat between one reading of the room and the next."""

from dataclasses import dataclass
from typing import Any

from samedeal.clock import SECOND
from samedeal.racing.state import IDLE
from samedeal.storage.races.journal import Entry

QUIET = IDLE - 15 * SECOND
"""Rivals are told this early when time can be called, so that it never comes late."""


@dataclass(slots=True)
class Track:
    player_id: int
    cards: int
    buried: int
    seq: int = 0
    at: int = 0
    """When the last move was made, from the start."""
    entered_at: int = 0
    """When the newest socket, on any process, took the seat."""
    here: bool = False
    """This process holds the socket."""
    elsewhere_until: int = 0
    """Another process holds it, and is believed until then."""
    idle_at: int | None = None
    called: bool = False
    script: list[Entry] | None = None
    """What a bot or ghost has yet to do, next entry last."""

    @property
    def online(self) -> bool:
        return self.here or self.elsewhere_until > 0 or self.player_id < 0

    def reach(self, seq: int, at: int, cards: int, buried: int) -> bool:
        """Note a move, unless a later one is known. Returns whether rivals would see a difference."""
        if seq <= self.seq:
            return False
        shows = cards != self.cards or buried != self.buried or self.idle_at is not None
        self.seq, self.at, self.cards, self.buried, self.idle_at = seq, at, cards, buried, None
        return shows

    def notice_quiet(self, starts_at: int, now: int) -> bool:
        if self.idle_at is None and self.player_id > 0 and now >= starts_at + self.at + QUIET:
            self.idle_at = starts_at + self.at + IDLE
            return True
        return False

    def progress(self) -> dict[str, Any]:
        """The fields of a `Progress`."""
        counts = {"id": self.player_id, "cards": self.cards, "buried": self.buried, "online": self.online}
        return counts if self.idle_at is None else counts | {"idle_at": self.idle_at}
