"""What can be watched. Each topic reads its reply, and names the changes after which it must be read again."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from sqlalchemy import Connection

from samedeal.clock import MINUTE, Clock
from samedeal.community import dailies, groups, leaderboards, mutes, profiles
from samedeal.protocol.base import Reply
from samedeal.protocol.civility import Mutes
from samedeal.protocol.community import (
    Calendar,
    Dailies,
    Group,
    GroupInvitation,
    Groups,
    History,
    Leaderboard,
    OpenRoom,
    OpenRooms,
    Profile,
)
from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import Challenges, Seal
from samedeal.racing.catalogue import catalogue
from samedeal.racing.replays import ghosts
from samedeal.racing.rooms.state import find_room
from samedeal.storage.changes import ANY_PLAYER, Change
from samedeal.storage.races import open_seats, rounds

R = TypeVar("R", bound=Reply, covariant=True)


@dataclass(frozen=True)
class Moment:
    now: int
    today: date
    midnight: int

    @classmethod
    def on(cls, clock: Clock) -> "Moment":
        today = clock.day_of(now := clock.now())
        return cls(now, today, clock.end_of(today))


@dataclass
class Reading(Generic[R]):
    reply: R
    rests_on: set[Change]
    expires_at: int | None = None
    """For what time alone changes. Every reading also expires at midnight."""


@dataclass(frozen=True)
class Topic(ABC, Generic[R]):
    """All who watch equal topics share one reading."""

    asker: int | None
    """None for a visitor, and where the reply is the same for everyone."""

    @abstractmethod
    def read(self, connection: Connection, at: Moment) -> Reading[R]: ...


def _doings_of(player_id: int | None) -> set[Change]:
    return set() if player_id is None else {("player", player_id), ("rooms of", player_id)}


@dataclass(frozen=True)
class BoardPage(Topic[Leaderboard]):
    page: leaderboards.Page

    def read(self, connection: Connection, at: Moment) -> Reading[Leaderboard]:
        rests_on: set[Change] = {ANY_PLAYER, ("results in", self.page.game), ("unsealed in", self.page.game)}
        if self.page.group is not None:
            groups.check_member(connection, self.page.group, self.asker)
            rests_on.add(("group", self.page.group))
        return Reading(leaderboards.read_page(connection, self.page, at.today), rests_on)


@dataclass(frozen=True)
class TodaysDailies(Topic[Dailies]):
    site_name: str

    def read(self, connection: Connection, at: Moment) -> Reading[Dailies]:
        games = [game.id for game in catalogue()]
        overview = dailies.overview(connection, self.asker, games, at.today, self.site_name)
        boards: set[Change] = {("dailies in", game) for game in games}
        reply = Dailies(day=at.today, next_at=at.midnight, games=overview)
        return Reading(reply, {ANY_PLAYER, *boards, *_doings_of(self.asker)})


@dataclass(frozen=True)
class MonthOfDailies(Topic[Calendar]):
    game: str
    month: date | None
    site_name: str

    def read(self, connection: Connection, at: Moment) -> Reading[Calendar]:
        reply = dailies.calendar(connection, self.asker, self.game, self.month or at.today, at.today, self.site_name)
        return Reading(reply, {("dailies in", self.game), ("unsealed in", self.game), *_doings_of(self.asker)})


@dataclass(frozen=True)
class PlayerProfile(Topic[Profile]):
    player_id: int

    def read(self, connection: Connection, at: Moment) -> Reading[Profile]:
        return Reading(profiles.profile(connection, self.player_id, self.asker, at.today), _doings_of(self.player_id))


@dataclass(frozen=True)
class HistoryPage(Topic[History]):
    player_id: int
    cursor: str | None
    limit: int

    def read(self, connection: Connection, at: Moment) -> Reading[History]:
        reply = profiles.history_page(connection, self.player_id, self.asker, self.cursor, self.limit)
        rests_on = _doings_of(self.player_id)
        for row in reply.rows:
            if row.sealed:  # its place on the day's board can still change too
                rests_on |= {("dailies in", row.game), ("unsealed in", row.game)}
        return Reading(reply, rests_on)


@dataclass(frozen=True)
class SealOnRace(Topic[Seal]):
    code: str

    def read(self, connection: Connection, at: Moment) -> Reading[Seal]:
        room = find_room(connection, self.code, or_public=True)
        reply = Seal(sealed=rounds.keeps_sealed(connection, room))
        return Reading(reply, {("room", room.code), ("unsealed in", room.game)})


@dataclass(frozen=True)
class SealOnDaily(Topic[Seal]):
    game: str
    day: date

    def read(self, connection: Connection, at: Moment) -> Reading[Seal]:
        daily = rounds.daily(connection, self.game, self.day)
        if daily is None:
            raise Refused("not_found", f"nobody has played a daily of {self.game} on {self.day}")
        return Reading(Seal(sealed=daily.unsealed_at is None), {("unsealed in", self.game)})


@dataclass(frozen=True)
class GhostRaces(Topic[Challenges]):
    runner_id: int
    code: str | None
    """None for those against any of the runner's runs."""

    def read(self, connection: Connection, at: Moment) -> Reading[Challenges]:
        if self.code is None:
            reply = ghosts.challenges_to_player(connection, self.runner_id)
        else:
            reply = ghosts.challenges_to_run(connection, self.code, self.runner_id)
        names: set[Change] = {("player", row.challenger.player.id) for row in reply.rows}
        return Reading(reply, {("ghosts of", self.runner_id), ("player", self.runner_id), *names})


@dataclass(frozen=True)
class OneGroup(Topic[Group]):
    asker: int
    group_id: int

    def read(self, connection: Connection, at: Moment) -> Reading[Group]:
        reply = groups.read(connection, self.asker, self.group_id)
        names: set[Change] = {("player", member.id) for member in reply.members}
        return Reading(reply, {("group", reply.id), *names})


@dataclass(frozen=True)
class MyGroups(Topic[Groups]):
    asker: int

    def read(self, connection: Connection, at: Moment) -> Reading[Groups]:
        reply = groups.mine(connection, self.asker)
        listed: set[Change] = {("group", group.id) for group in reply.groups}
        return Reading(reply, {("player", self.asker), ("groups of", self.asker), *listed})


@dataclass(frozen=True)
class MyMutes(Topic[Mutes]):
    asker: int

    def read(self, connection: Connection, at: Moment) -> Reading[Mutes]:
        reply = mutes.mine(connection, self.asker)
        listed: set[Change] = {("player", row.player.id) for row in reply.rows}
        return Reading(reply, {("player", self.asker), *listed})


@dataclass(frozen=True)
class InvitationToGroup(Topic[GroupInvitation]):
    invite: str
    largest: int

    def read(self, connection: Connection, at: Moment) -> Reading[GroupInvitation]:
        reply = groups.peek(connection, self.asker, self.invite, self.largest)
        return Reading(reply, {("group", reply.id), ANY_PLAYER})


@dataclass(frozen=True)
class MyRooms(Topic[OpenRooms]):
    asker: int

    def read(self, connection: Connection, at: Moment) -> Reading[OpenRooms]:
        seats = open_seats.of_player(connection, self.asker)
        listed: set[Change] = {("room", seat.code) for seat in seats}
        # A countdown ends, and an empty lobby is deleted, with no row stamped to say so.
        due = [seat.starts_at or at.now + MINUTE for seat in seats]
        return Reading(
            OpenRooms(rooms=[_open_room(seat, at.now) for seat in seats]),
            listed | _doings_of(self.asker),
            expires_at=min((instant for instant in due if instant > at.now), default=None),
        )


def _open_room(seat: open_seats.OpenSeat, now: int) -> OpenRoom:
    room = OpenRoom(code=seat.code, kind=seat.kind, game=seat.game, phase="lobby")
    if seat.starts_at is not None:
        room.phase = "countdown" if now < seat.starts_at else "racing"
        room.absent = room.phase == "racing" and not seat.dealt
    return room
