"""Every way in which the server says no."""

from typing import Literal

from samedeal.protocol.base import Reply

ErrorCode = Literal[
    # The message itself
    "bad_message",
    "unknown_type",
    "unknown_game",
    "bad_deck",
    # Who is asking
    "hello_first",
    "already_greeted",
    "bad_token",
    "bad_name",
    "name_taken",
    "bad_password",
    "wrong_password",
    "signed_out",
    "banned",
    "not_allowed",
    "not_found",
    # Rooms
    "no_such_room",
    "not_in_room",
    "not_host",
    "room_full",
    "wrong_phase",
    "removed",
    "room_expired",
    "seat_taken",
    "too_soon",
    # Moves
    "malformed_move",
    "illegal_move",
    "not_playing",
    "attempt_over",
    "hints_off",
    "already_played",
    "sealed",
    # The server
    "rate_limited",
    "limit_reached",
    "unavailable",
    "internal",
]


class Error(Reply):
    type: Literal["error"] = "error"
    code: ErrorCode
    message: str
    """The cause, in words for a player."""
    seq: int | None = None
    """The move that was refused."""


class Refused(Exception):
    """Raised wherever a request cannot be met, and sent as an `error`."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def with_contact(self, contact: str | None) -> "Refused":
        """A banned player is told how to reach the host."""
        return Refused(self.code, f"{self.message}. Contact: {contact}") if contact and self.code == "banned" else self

    def as_error(self, *, ref: int | None = None, seq: int | None = None) -> Error:
        return Error(code=self.code, message=self.message, ref=ref, seq=seq)
