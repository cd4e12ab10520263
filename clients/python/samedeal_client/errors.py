"""What the SDK raises."""

NOBODY_NOW = ("signed_out", "banned", "bad_token")
"""After these the client is a visitor."""
EVICTIONS = ("seat_taken", "removed", "room_expired")
"""When these come unasked, the client is out of its room."""


class SamedealError(Exception):
    """`code` is the server's (`illegal_move`, `no_such_room`, ...), or one of the few that the SDK has of its own."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        """The cause, in words for a player."""

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"

    @property
    def is_passing(self) -> bool:
        """Whether the same thing may well work after a pause."""
        return self.code in ("unavailable", "rate_limited", "connection_lost")
