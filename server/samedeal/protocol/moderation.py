"""The moderators' page. Every request here is refused to anyone else, and every code in a reply is a public one."""

from typing import Annotated, Literal

from pydantic import Field

from samedeal.protocol.base import Duration, Id, Instant, Model, Player, Reply, Request, Watchable
from samedeal.protocol.community import Cursor, PastAttempt
from samedeal.protocol.reports import ReportKind
from samedeal.protocol.session import Name
from samedeal.protocol.typed import RoomCode

PlayerId = Annotated[int, Field(ge=1, lt=10**15)]
CaseKind = Literal[ReportKind, "copied", "outlier"]
Deed = Literal["ban", "unban", "rename", "void", "mark_program", "dismiss", "reset_password", "promote", "demote"]


class Duty(Reply):
    """Comes unasked to a moderator's sockets: within a second of arriving, and whenever it changes."""

    type: Literal["duty"] = "duty"
    moderator: bool
    """False once, after a demotion."""
    waiting: int


class AskCases(Watchable):
    """The reports and suspicions that wait, except those about me. Answered by `cases`."""

    type: Literal["cases"] = "cases"


class Subject(Model):
    """A player, as moderators see them."""

    player: Player
    since: Instant
    banned: bool
    moderator: bool
    withheld_name: str | None = None
    """Their own name, while the rules refuse it and a stand-in is shown."""


class KeptLine(Model):
    player: Player
    text: str
    at: Instant
    reported: bool


class Case(Model):
    id: int
    kind: CaseKind
    at: Instant
    subject: Subject
    name: str
    """The subject's name at the time."""
    reporter: Player | None = None
    """Left out of a suspicion, and once the reporter has deleted their account."""
    note: str | None = None
    chat: list[KeptLine]
    result: PastAttempt | None = None
    original_player: Player | None = None
    """For `copied`: who played the line first."""
    original: PastAttempt | None = None
    obvious: bool | None = None
    """For `copied`: whether the line is so near the hints that good players can share it by chance."""
    field_time: Duration | None = None
    """For `outlier`: the median time of the leaders on that board."""


class Cases(Reply):
    type: Literal["cases"] = "cases"
    rows: list[Case]
    """The oldest 20."""
    waiting: int


class FindPlayers(Request):
    """By id, or by part of a name, even one that is withheld. Answered by `found_players`."""

    only_reads = True
    type: Literal["find_players"] = "find_players"
    text: Name = Field(min_length=1)


class FoundPlayers(Reply):
    type: Literal["found_players"] = "found_players"
    rows: list[Subject]
    more: bool


class AskPlayerFile(Watchable):
    """A player and their results, even if they are banned. Answered by `player_file`."""

    type: Literal["player_file"] = "player_file"
    player: PlayerId
    cursor: Cursor | None = None


class PlayerFile(Reply):
    type: Literal["player_file"] = "player_file"
    subject: Subject
    rows: list[PastAttempt]
    next: str | None = None


class AskModerationLog(Watchable):
    """Newest first. Answered by `moderation_log`."""

    type: Literal["moderation_log"] = "moderation_log"
    player: PlayerId | None = None
    """Only what was done to this player."""
    cursor: Cursor | None = None


class LogEntry(Model):
    id: int
    at: Instant
    moderator: Player | None = None
    """Left out for a command."""
    deed: Deed
    player: Player
    old_name: str | None = None
    new_name: str | None = None
    code: str | None = None
    """The race of a `void`."""
    case: CaseKind | None = None
    """What was dismissed."""


class ModerationLog(Reply):
    type: Literal["moderation_log"] = "moderation_log"
    rows: list[LogEntry]
    next: str | None = None


class Ban(Request):
    type: Literal["ban"] = "ban"
    player: PlayerId


class Unban(Request):
    type: Literal["unban"] = "unban"
    player: PlayerId


class RenamePlayer(Request):
    """The rules on names apply, as they do to `rename`."""

    type: Literal["rename_player"] = "rename_player"
    player: PlayerId
    name: Name


class VoidResult(Request):
    """A repeat is refused as `not_found`."""

    type: Literal["void_result"] = "void_result"
    player: PlayerId
    code: RoomCode


class MarkProgram(Request):
    type: Literal["mark_program"] = "mark_program"
    player: PlayerId


class DismissCase(Request):
    type: Literal["dismiss_case"] = "dismiss_case"
    case: Id
