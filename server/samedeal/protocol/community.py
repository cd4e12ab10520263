"""Leaderboards, dailies, profiles, a player's open rooms, and groups."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from samedeal.protocol.base import Duration, Id, Instant, Model, Player, Reply, Request, Watchable
from samedeal.protocol.errors import ErrorCode
from samedeal.protocol.rooms import Ending, Phase, RatingChange, RoomKind
from samedeal.protocol.typed import Day, GameId, Invite

BoardKind = Literal["daily", "rating", "wins", "fastest"]
Period = Literal["week", "month", "all"]
Cursor = Annotated[str, Field(max_length=100)]


class AskLeaderboard(Watchable):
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
    programs: bool = False
    """The programs' board instead of the people's, whoever asks."""
    cursor: Cursor | None = None
    around_me: bool = False
    """My row and its neighbours, or no rows if I am not on the board. A `cursor` overrides it."""
    limit: int = Field(25, ge=1, le=100)


class Unwatch(Request):
    type: Literal["unwatch"] = "unwatch"
    request: str | None = Field(None, max_length=100)
    """The type of the request whose watch is to end. All end by default."""


class Unwatched(Reply):
    """A watch has ended, because its request would now be refused like this."""

    type: Literal["unwatched"] = "unwatched"
    request: str
    code: ErrorCode
    message: str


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
    sealed: bool | None = None
    """True while that race cannot be replayed."""


class Leaderboard(Reply):
    type: Literal["leaderboard"] = "leaderboard"
    board: BoardKind
    game: str
    period: Period
    day: date | None = None
    group: int | None = None
    programs: bool | None = None
    """True for a board of programs."""
    rows: list[BoardRow]
    next: str | None = None
    """The cursor of the page below."""


class AskDailies(Watchable):
    """Today's challenges. Answered by `dailies`."""

    type: Literal["dailies"] = "dailies"


class DailyResult(Model):
    day: date
    code: str
    won: bool
    cards: int
    time: Duration
    too_fast: bool | None = None
    """True if it was played faster than a person can decide, and so is not on the board."""
    share: str
    """Text to paste to friends, with nothing in it about the deal."""


class Streak(Model):
    """Days in a row on which the daily was played."""

    current: int
    best: int


class Daily(Model):
    game: str
    players: int
    """How many people have finished it or, if a program asks, how many programs."""
    status: Literal["new", "playing", "played"]
    began: date | None = None
    """While `playing`: the day of that attempt, which may be yesterday. Give it to `play_daily` to resume."""
    result: DailyResult | None = None
    rank: int | None = None
    streak: Streak


class Dailies(Reply):
    type: Literal["dailies"] = "dailies"
    day: date
    next_at: Instant
    games: list[Daily]


class AskCalendar(Watchable):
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


class AskProfile(Watchable):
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


class AskHistory(Watchable):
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
    too_fast: bool | None = None
    """True if it was played faster than a person can decide. It is placed last, and can lose but not gain."""
    voided: bool = False
    """An operator has struck it out: it counts for nothing."""
    sealed: bool = False
    """It cannot be replayed yet."""


class History(Reply):
    type: Literal["history"] = "history"
    rows: list[PastAttempt]
    next: str | None = None


class AskOpenRooms(Watchable):
    """The rooms in which I have a seat to go back to. Answered by `open_rooms`."""

    type: Literal["open_rooms"] = "open_rooms"


class OpenRoom(Model):
    code: str
    kind: RoomKind
    game: str
    phase: Phase
    absent: bool = False
    """The race began without me. I can still sit down, with the clock running."""


class OpenRooms(Reply):
    type: Literal["open_rooms"] = "open_rooms"
    rooms: list[OpenRoom]
    """Races before lobbies, and the newest of each first."""


class CreateGroup(Request):
    """Answered by `group`. Safe to repeat: a group of that name with only me in it is given again."""

    type: Literal["create_group"] = "create_group"
    name: str = Field(max_length=200)


class JoinGroup(Request):
    """Answered by `group`."""

    type: Literal["join_group"] = "join_group"
    invite: Invite
    """The invitation, or the whole link `/g/INVITE`."""


class PeekGroup(Watchable):
    """What an invitation is for, without joining. Answered by `group_invitation`."""

    type: Literal["peek_group"] = "peek_group"
    invite: Invite


class GroupInvitation(Reply):
    type: Literal["group_invitation"] = "group_invitation"
    invite: str
    id: int
    name: str
    size: int
    member: bool
    """The player who asks is in it already."""


class AskGroup(Watchable):
    """Answered by `group`."""

    type: Literal["group"] = "group"
    group: Id


class AskGroups(Watchable):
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
