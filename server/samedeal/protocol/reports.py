"""Telling the moderators about another player."""

from typing import Literal, Self

from pydantic import Field, model_validator

from samedeal.protocol.base import Id, Reply, Request
from samedeal.protocol.typed import Line, RoomCode

ReportKind = Literal["name", "message", "result"]


class Report(Request):
    """Answered by `reported`. Safe to repeat. The evidence is the server's copy of what was said to me in my series."""

    type: Literal["report"] = "report"
    player: Id
    about: ReportKind
    at: Id | None = None
    """For a message: the `at` of its `chat`."""
    code: RoomCode | None = None
    """For a result: either code of its race."""
    note: Line = Field("", max_length=300)

    @model_validator(mode="after")
    def _says_which(self) -> Self:
        if (self.about == "message") != (self.at is not None):
            raise ValueError("`at` goes with a report about a message, and with no other")
        if (self.about == "result") != (self.code is not None):
            raise ValueError("`code` goes with a report about a result, and with no other")
        return self


class Reported(Reply):
    type: Literal["reported"] = "reported"
    attended: bool
    """False while the site has no moderator who could read it."""
