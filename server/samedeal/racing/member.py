"""A connected player, and their stay in a room."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.racing.attempt import Attempt

if TYPE_CHECKING:
    from samedeal.racing.live import LiveRoom


class Member:
    """What rooms know of a socket."""

    __slots__ = ("closed", "identity", "send", "stay")

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.send = send
        """Never waits."""
        self.closed = False
        self.identity: Player | None = None
        self.stay: Stay | None = None

    @property
    def player(self) -> Player:
        if self.identity is None:
            raise Refused("hello_first", "say hello with a name first")
        return self.identity

    @property
    def room(self) -> "LiveRoom":
        return self._here().room

    @property
    def attempt(self) -> Attempt:
        if self.stay and self.stay.attempt:
            return self.stay.attempt
        if not self._here().seated:
            raise Refused("not_playing", "you are watching this race")
        raise Refused("wrong_phase", "the race has not started")

    def _here(self) -> "Stay":
        if self.stay is None:
            raise Refused("not_in_room", f"{self.player.name} is not in a room")
        return self.stay


class Stay:
    """From entering a room to leaving it. Moves still in flight afterwards are stored, but no longer answered."""

    __slots__ = ("attempt", "entered_at", "member", "player_id", "room", "seated")

    def __init__(self, member: Member, room: "LiveRoom", *, seated: bool) -> None:
        self.member = member
        self.player_id = member.player.id
        self.room = room
        self.entered_at = 0
        self.seated = seated
        self.attempt: Attempt | None = None

    def end(self) -> None:
        self.member.stay = None
        if self.attempt:
            self.attempt.send = lambda frame: None
