"""What rooms know of a socket."""

import asyncio
from collections.abc import Callable, Collection

from samedeal.clock import SECOND
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.racing.live.attempt import Attempt

QUIET = 4 * SECOND
"""A line that others depend on is pinged once it has been quiet for this long."""
ANSWER_WITHIN = 5 * SECOND


class Member:
    __slots__ = (
        "_ping",
        "attempt",
        "cards_coming",
        "closed",
        "entered_at",
        "heard_at",
        "identity",
        "kept_seat",
        "may_visit",
        "muted",
        "pinged_at",
        "room_id",
        "seated",
        "send",
        "series_id",
        "token",
    )

    def __init__(self, send: Callable[[bytes], None], ping: Callable[[], None]) -> None:
        self.send = send
        """Never waits."""
        self._ping = ping
        self.closed = False
        self.identity: Player | None = None
        self.token = ""
        self.muted: Collection[int] = ()
        self.may_visit = True
        """Whether the socket may read while it is no player's."""
        self.heard_at = self.pinged_at = 0
        self.series_id = self.room_id = 0
        """Where the member is, or 0."""
        self.entered_at = 0
        """Of two sockets that claim one seat, the later keeps it."""
        self.seated = False
        self.cards_coming: asyncio.Task[object] | None = None
        self.attempt: Attempt | None = None
        self.kept_seat: int | None = None
        """The lobby that the member has stepped out of."""

    @property
    def player(self) -> Player:
        if self.identity is None:
            raise Refused("hello_first", "say hello with a name first")
        return self.identity

    @property
    def is_stranger(self) -> bool:
        """Whether the socket is outside a private site."""
        return self.identity is None and not self.may_visit

    def ping(self, now: int) -> None:
        self.pinged_at = now
        self._ping()

    @property
    def owes_answer(self) -> bool:
        return self.pinged_at > self.heard_at

    def is_quiet(self, now: int) -> bool:
        return now - self.heard_at >= QUIET and not self.owes_answer

    def is_there(self, now: int) -> bool:
        """A phone that loses its signal closes nothing: it only stops answering."""
        return not self.closed and not (self.owes_answer and now - self.pinged_at >= ANSWER_WITHIN)

    def step_out(self) -> None:
        """Moves that are still in flight are stored, but no longer answered."""
        if self.attempt:
            self.attempt.send = lambda frame: None
        self.series_id = self.room_id = 0
        self.seated, self.cards_coming, self.attempt = False, None, None
