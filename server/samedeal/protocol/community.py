"""Leaderboards, dailies, profiles and groups."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from samedeal.protocol.base import Duration, Id, Instant, Model, Player, Reply, Request
from samedeal.protocol.rooms import Ending, RatingChange, RoomKind
from samedeal.protocol.typed import Day, GameId

BoardKind = Literal["daily", "rating", "wins", "fastest"]
Period = Literal["week", "month", "all"]
Cursor = Annotated[str, Field(max_length=100)]


class AskLeaderboard(Request):
    """Answered by `leaderboard`."""

    type: Literal["leaderboard"] = "leaderboard"
    board: BoardKind
    game: GameId
    period: Period = "all"
    """For `wins` and `fastest`."""
    day: Day | None = None
    """For `daily`; today by default."""
    group: Id | None = None
    """Only the members of one of my groups."""
    cursor: Cursor | None = None
    around_me: bool = False
    """My row and its neighbours, or no rows if I am not on the board. A `cursor` overrides it."""
    limit: int = Field(25, ge=1, le=100)
    watch: bool = False
    """Send this page again whenever it changes, until `unwatch` or the next watched page."""


class Unwatch(Request):
    type: Literal["unwatch"] = "unwatch"


class BoardRow(Model):
    rank: int
    player: Player
    wins: int | None = None
    time: Duration | None = None
    """On `fastest` and `daily`."""
    cards: int | None = None
    won: bool | None = None
    rating: int | None = None
    provisional: bool | None = None
    code: str | None = None
    """The race behind the row, on `fastest` and `daily`."""


class Leaderboard(Reply):
    type: Literal["leaderboard"] = "leaderboard"
    board: BoardKind
    game: str
    period: Period
    day: date | None = None
    group: int | None = None
    rows: list[BoardRow]
    next: str | None = None
    """The cursor of the page below."""


class AskDailies(Request):
    """Today's challenges. Answered by `dailies`."""

    type: Literal["dailies"] = "dailies"


class DailyResult(Model):
    day: date
    code: str
    won: bool
    cards: int
    time: Duration
    share: str
    """Text to paste to friends, with nothing in it about the deal."""


class Streak(Model):
    """Days in a row on which the daily was played."""

    current: int
    best: int


class Daily(Model):
    game: str
    players: int
    """How many have finished it."""
    status: Literal["new", "playing", "played"]
    result: DailyResult | None = None
    rank: int | None = None
    streak: Streak


class Dailies(Reply):
    type: Literal["dailies"] = "dailies"
    day: date
    next_at: Instant
    games: list[Daily]


class AskCalendar(Request):
    """My dailies of one month. Answered by `calendar`."""

    type: Literal["calendar"] = "calendar"
    game: GameId
    month: Day | None = None
    """Any day of the month; this month by default."""


class CalendarDay(Model):
    day: date
    closed: bool
    """It can be practised and replayed."""
    result: DailyResult | None = None


class Calendar(Reply):
    type: Literal["calendar"] = "calendar"
    game: str
    month: date
    today: date
    days: list[CalendarDay]
    """The days that had a daily."""
    streak: Streak


class AskProfile(Request):
    """Answered by `profile`."""

    type: Literal["profile"] = "profile"
    player: Id | None = None
    """Myself by default."""


class RatingPoint(Model):
    at: Instant
    rating: int


class GameRecord(Model):
    """A player's figures in one game, abandoned attempts included."""

    game: str
    played: int
    won: int
    best_time: Duration | None = None
    median_time: Duration | None = None
    win_streak: int
    best_win_streak: int
    daily_streak: Streak
    rating: int | None = None
    provisional: bool = False
    ratings: list[RatingPoint]
    """Oldest first."""


class HeadToHead(Model):
    """Races that the player who asks has had with this one."""

    ahead: int
    """How often the player who asks finished ahead."""
    behind: int
    tied: int


class Profile(Reply):
    type: Literal["profile"] = "profile"
    player: Player
    since: Instant
    games: list[GameRecord]
    head_to_head: HeadToHead | None = None


class AskHistory(Request):
    """Finished attempts, newest first. Answered by `history`."""

    type: Literal["history"] = "history"
    player: Id | None = None
    cursor: Cursor | None = None
    limit: int = Field(20, ge=1, le=100)


class PastAttempt(Model):
    code: str
    kind: RoomKind
    game: str
    day: date | None = None
    at: Instant
    ranked: bool
    rank: int
    players: int
    """For a daily, both are as on its board."""
    won: bool
    cards: int
    time: Duration
    ending: Ending
    rating: RatingChange | None = None
    voided: bool = False
    """An operator has struck it out: it counts for nothing."""


class History(Reply):
    type: Literal["history"] = "history"
    rows: list[PastAttempt]
    next: str | None = None


class CreateGroup(Request):
    """Answered by `group`."""

    type: Literal["create_group"] = "create_group"
    name: str = Field(max_length=200)


class JoinGroup(Request):
    """Answered by `group`."""

    type: Literal["join_group"] = "join_group"
    invite: str = Field(max_length=500)
    """The invitation, or the whole link `/g/INVITE`."""


class AskGroup(Request):
    """Answered by `group`."""

    type: Literal["group"] = "group"
    group: Id


class AskGroups(Request):
    """Answered by `groups`."""

    type: Literal["groups"] = "groups"


class LeaveGroup(Request):
    """An owner who leaves hands the group to its oldest member. Answered by `groups`."""

    type: Literal["leave_group"] = "leave_group"
    group: Id


class RemoveMember(Request):
    """From the owner. Answered by `group`."""

    type: Literal["remove_member"] = "remove_member"
    group: Id
    player: Id


class RenewInvite(Request):
    """From the owner: the old link stops working. Answered by `group`."""

    type: Literal["renew_invite"] = "renew_invite"
    group: Id


class GroupSummary(Model):
    id: int
    name: str
    owner: int
    size: int


class Group(Reply, GroupSummary):
    type: Literal["group"] = "group"
    invite: str
    members: list[Player]


class Groups(Reply):
    type: Literal["groups"] = "groups"
    groups: list[GroupSummary]
