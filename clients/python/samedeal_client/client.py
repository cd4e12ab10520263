"""The one class that programs use: every call, over a connection and a state."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing
from datetime import date
from typing import Literal, Self, TypedDict, TypeVar, Unpack

from samedeal.engine import MalformedMove, Move, parse_move, split_moves
from samedeal.protocol import civility, community, play, replays, reports, rooms, session
from samedeal.protocol.base import Level, Player, Reply, Request, Watchable
from samedeal.protocol.community import BoardKind, Group, GroupSummary, Leaderboard, Period
from samedeal.protocol.errors import Error
from samedeal.protocol.play import Hint, Moved
from samedeal.protocol.rooms import Chat, Matching, Room, Seat, Series, Standing, Undo
from samedeal.protocol.session import Account, Done, Export, GameInfo, Welcome
from samedeal_client.address import Address
from samedeal_client.connection import Connection
from samedeal_client.errors import EVICTIONS, NOBODY_NOW, SamedealError
from samedeal_client.events import Events
from samedeal_client.moderation import Moderation
from samedeal_client.records import authorization, download
from samedeal_client.state import NO_ROOM, State
from samedeal_client.table import Table
from samedeal_client.wire import compose

R = TypeVar("R", bound=Reply)


class Choices(TypedDict, total=False):
    """What a host may choose. Times are in seconds."""

    countdown: int
    time_limit: int
    undo: Undo
    hints: bool
    deal: Literal["proven", "random", "easy", "medium", "hard"]
    seed: str
    deck: str


class Page(TypedDict, total=False):
    """Which part of which leaderboard."""

    period: Period
    day: date | None
    group: int | None
    programs: bool
    cursor: str | None
    around_me: bool
    limit: int


class Client:
    """One player on one server.

    async with Client("localhost:8000", "Robo", program=True) as robo:
        await robo.play_daily("klondike-1")
        await robo.play(robo.table.legal[0])
    """

    def __init__(
        self,
        url: str,
        name: str | None = None,
        *,
        token: str | None = None,
        program: bool = False,
        site_key: str | None = None,
        play_forced: bool = False,
        heartbeat: float = 5,
        patience: float | None = 300,
    ) -> None:
        """`url` is the server's address or a link. A `token` wins over a `name`; with neither, this is a visitor.

        Give `program` unless a person chooses the moves: a new account is then a program's for good, and a person's
        is refused.

        On a private site, anyone without a token needs the `site_key`, unless `url` is a member's link.
        With `play_forced`, a card that must go up is played unasked. A line that is silent for about twice `heartbeat`
        seconds is replaced. After `patience` seconds out of reach the client gives up; with None it never does.
        """
        self.address = Address.parse(url)
        self._state = State(name, token, site_key or self.address.site_pass, program=program, play_forced=play_forced)
        self._line = Connection(self.address, self._state, heartbeat, patience)
        self._watches: dict[str, Watchable] = {}
        self.moderation = Moderation(self._line, self._watch)

    # The line

    async def open(self) -> Self:
        """Connect, or raise at once. From then on the client reconnects by itself until `close`."""
        await self._line.open()
        return self

    async def close(self) -> None:
        """Any seat is kept, as when a browser's tab closes."""
        await self._line.close()

    async def __aenter__(self) -> Self:
        return await self.open()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def events(self, limit: int = 1000) -> Events:
        """Every message from the server, and `Offline` and `Online`. The client's state already reflects each."""
        return self._line.events(limit)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until the condition holds. It is tried now, and again whenever something has happened."""
        await self._line.until(condition)

    async def ping(self) -> float:
        """The round trip in seconds."""
        began = time.monotonic()
        await self._line.ask(session.Ping(), session.Pong)
        return time.monotonic() - began

    def link(self, page: str) -> str:
        """A page of the site, such as `r/CODE`, at an address that other machines can use if there is one.

        On a private site it lets in whoever opens it.
        """
        public, site_pass = self.site.address, self._state.site_pass
        home = public if public and self.address.is_loopback else self.address.url
        return home + page + (f"#{site_pass}" if site_pass else "")

    # What the client knows

    @property
    def online(self) -> bool:
        return self._line.online

    @property
    def closed(self) -> SamedealError | None:
        """Why the client has stopped for good, once it has."""
        return self._line.closed

    @property
    def now(self) -> int:
        """The server's clock, in milliseconds since 1970."""
        return self._line.now

    @property
    def token(self) -> str | None:
        """Keep it secret, and pass it to a later `Client` to be this player again."""
        return self._state.token

    @property
    def player(self) -> Player | None:
        """None for a visitor, who can only read."""
        return self._state.player

    @property
    def unfinished(self) -> list[str]:
        """The codes of the rooms where the player had an attempt under way on arriving."""
        return self._state.unfinished

    @property
    def games(self) -> dict[str, GameInfo]:
        """The server's games by id, the featured ones first."""
        return self._state.games

    @property
    def site(self) -> session.Catalogue:
        """The site's `site_name` and `contact`, and whether it is `private`."""
        return self._state.site or session.Catalogue(games=[], now=self.now)

    @property
    def in_room(self) -> bool:
        return self._state.room is not None

    @property
    def room(self) -> Room:
        """Kept current, everyone's progress included. Outside a room it raises the reason, such as `seat_taken`."""
        if self._state.room is None:
            raise SamedealError(self._state.why_no_room.code, self._state.why_no_room.message)
        return self._state.room

    @property
    def invite_link(self) -> str:
        return self.link(f"r/{self.room.code}")

    @property
    def series(self) -> Series | None:
        """The host and the people of this room and its rematches. None in a daily, practice or ghost race."""
        return self._state.series

    @property
    def chat(self) -> deque[Chat]:
        """The latest in this series, oldest first."""
        return self._state.chat

    @property
    def chat_is_on(self) -> bool:
        """False where the site's host has turned chat off."""
        return self._state.chat_is_on

    @property
    def seat(self) -> Seat | None:
        """The player's own row in the room. None for a spectator."""
        return self._state.seat

    @property
    def dealt(self) -> bool:
        """Whether there is a `table`."""
        return self._state.table is not None

    @property
    def table(self) -> Table:
        """The player's cards and legal moves, as of the last move stored."""
        if self._state.table is None:
            raise SamedealError("not_playing", f"you have no cards in room {self.room.code}")
        return self._state.table

    @property
    def playing(self) -> bool:
        """Whether the player has cards, and their attempt has not ended."""
        return self._state.playing

    @property
    def moves_pending(self) -> int:
        """Sent or queued, and not yet answered."""
        return len(self._state.moves)

    # Getting in

    async def create_room(self, game: str, *, bots: Sequence[Level] = (), **choices: Unpack[Choices]) -> Room:
        return await self._enter(compose(rooms.CreateRoom, game=game, bots=bots, **choices))

    async def join_room(self, code: str | None = None, *, spectate: bool = False, follow: bool = True) -> Room:
        """By code or link; by default, the link that the client was given. `follow` leads on to the newest rematch."""
        request = compose(rooms.JoinRoom, code=code or self.address.room, spectate=spectate, follow=follow)
        return await self._enter(request, repeatable=True, spectate=spectate)

    async def peek_room(self, code: str | None = None) -> rooms.Invitation:
        return await self._line.ask(compose(rooms.PeekRoom, code=code or self.address.room), rooms.Invitation)

    async def open_rooms(self) -> list[community.OpenRoom]:
        """The lobbies and races in which the player has a seat to go back to."""
        return (await self._line.ask(community.AskOpenRooms(), community.OpenRooms)).rooms

    def watch_open_rooms(self) -> AsyncGenerator[community.OpenRooms, None]:
        return self._watch(community.AskOpenRooms(watch=True), community.OpenRooms)

    async def quick_match(self, game: str, *, waiting: Callable[[Matching], object] | None = None) -> Room:
        """Wait for strangers, calling `waiting` with the news. Cancelling the call leaves the queue."""
        request, queued = compose(rooms.QuickMatch, game=game), False
        await self._state.moves.settled()
        try:
            async with aclosing(self._line.follow(request, Matching)) as events:
                async for event in events:
                    queued = True  # and so out of any earlier room
                    if self.in_room:
                        break
                    if isinstance(event, Error) and event.code in EVICTIONS + NOBODY_NOW:
                        raise SamedealError(event.code, event.message)
                    if waiting and isinstance(event, Matching):
                        waiting(event)
        except asyncio.CancelledError:
            if self.online and not (queued and self.in_room):
                self._line.tell(rooms.LeaveRoom())
                self._vacate()
            raise
        return self.room

    async def leave_room(self, *, keep_seat: bool = False) -> None:
        """Gives up a seat in a lobby, unless `keep_seat`. A seat in a race is kept, and `join_room` resumes it."""
        await self._state.moves.settled()
        await self._line.ask(rooms.LeaveRoom(keep_seat=keep_seat), Done)
        self._vacate()

    async def _enter(self, request: Request, *, repeatable: bool = False, spectate: bool = False) -> Room:
        await self._state.moves.settled()
        await (self._line.ask if repeatable else self._line.ask_once)(request, Done)
        self._entered(spectate)
        return self.room

    def _entered(self, spectate: bool) -> None:
        self._state.entered(spectate=spectate)
        self._line.wake()

    def _vacate(self) -> None:
        self._state.vacate(NO_ROOM)
        self._line.wake()

    # The lobby

    async def set_options(self, *, game: str | None = None, **choices: Unpack[Choices]) -> None:
        await self._line.ask(compose(rooms.SetOptions, game=game, **choices), Done)

    async def ready(self, ready: bool = True) -> None:
        await self._line.ask(rooms.Ready(ready=ready), Done)

    async def sit_out(self) -> None:
        """Give up the seat and stay to watch. A host stays the host. `join_room` takes a seat again."""
        await self._line.bring_about(rooms.SitOut(), lambda: self.in_room and not self.seat)

    async def keep_hosting(self) -> None:
        """From the host, this puts off `series.host_until`. From the owner, it also takes the room back."""
        await self._line.ask(rooms.KeepHosting(), Done)

    async def add_bot(self, level: Level = "medium") -> None:
        await self._line.ask_once(compose(rooms.AddBot, level=level), Done)

    async def remove_player(self, player: int, *, bar: bool = True) -> None:
        """Bar them from the series or, without `bar`, only free their seat."""

        def is_gone() -> bool:
            others = self.series.people if bar and self.series else []
            return all(person.id != player for person in (*self.room.players, *others))

        await self._line.bring_about(compose(rooms.RemovePlayer, player=player, bar=bar), is_gone)

    async def start(self) -> None:
        """From the host. `wait_for_cards` then waits out the dealing and the countdown."""
        await self._line.bring_about(rooms.Start(), lambda: self.room.phase != "lobby")

    # Chat

    async def say(self, text: str) -> None:
        """Between strangers, only one of `series.phrases` until this player and another have agreed to more."""
        await self._line.ask_once(compose(rooms.Say, text=text), Done)

    async def agree_to_chat(self, agree: bool = True) -> None:
        """Between strangers: exchange free text with the others in `series.agreed`, or stop doing so."""
        await self._line.ask(civility.AgreeToChat(agree=agree), Done)

    async def mute(self, player: int) -> list[civility.Muted]:
        """Hear no more of their chat, on any device. If they were blocked, they are now only muted."""
        return (await self._line.ask(compose(civility.Mute, player=player), civility.Mutes)).rows

    async def block(self, player: int) -> list[civility.Muted]:
        """Mute them, never be matched with them, and keep them out of the rooms that this player owns."""
        return (await self._line.ask(compose(civility.Mute, player=player, block=True), civility.Mutes)).rows

    async def unmute(self, player: int) -> list[civility.Muted]:
        """Lift a mute or a block."""
        return (await self._line.ask(compose(civility.Unmute, player=player), civility.Mutes)).rows

    async def mutes(self) -> list[civility.Muted]:
        """Everyone who is muted or blocked, newest first."""
        return (await self._line.ask(civility.AskMutes(), civility.Mutes)).rows

    # The race

    async def wait_for_cards(self) -> Table:
        """Through the lobby and the countdown."""
        await self.until(lambda: self.dealt or self._gets_no_cards)
        return self.table

    @property
    def _gets_no_cards(self) -> bool:
        return self.room.phase in ("racing", "finished") and (self.seat is None or self.seat.ending is not None)

    def send_move(self, move: str) -> asyncio.Future[Moved]:
        """Send a move behind any that are pending, without waiting. Cancelling the future does not recall it."""
        return self._send(_read(move))

    async def play(self, *moves: str) -> Table:
        """Send moves without a round trip between them, and wait until all are stored.

        A refusal is raised, and drops the moves behind it.
        """
        answers = [self._send(move) for move in [_read(move) for move in split_moves(" ".join(moves))]]
        for answer in answers:
            await answer
        await self._state.moves.settled()
        return self.table

    def _send(self, move: Move) -> asyncio.Future[Moved]:
        if self.closed:
            raise SamedealError(self.closed.code, self.closed.message)
        self.table  # noqa: B018 (it raises why there are no cards)
        return self._state.moves.add(move)

    async def hint(self) -> Hint:
        """In a room that allows hints."""
        await self._state.moves.settled()
        return await self._line.ask(play.AskHint(), Hint)

    async def resign(self) -> None:
        """At a dead end the attempt ends as `stuck`, and otherwise as `resigned`."""
        await self._state.moves.settled()
        await self._line.bring_about(play.Resign(), lambda: self.seat and self.seat.ending)

    async def call_time(self, player: int) -> None:
        """On a rival whose `idle_at` has passed, once your own attempt has ended."""
        await self._line.ask_once(compose(rooms.CallTime, player=player), Done)

    async def wait_for_results(self) -> list[Standing]:
        """Best first, once everyone's attempt has ended."""
        await self.until(lambda: self.room.standings is not None)
        return self.room.standings or []

    async def rematch(self, *, spectate: bool = False) -> Room:
        """Go to the next race of the series, and sit down ready unless `spectate`."""
        finished = self.room.code
        await self._state.moves.settled()
        self._state.rematching = True
        try:
            await self._line.bring_about(rooms.Rematch(spectate=spectate), lambda: self.room.code != finished)
        finally:
            self._state.rematching = False
        self._entered(spectate)
        return self.room

    # Dailies

    async def play_daily(self, game: str, *, day: date | None = None) -> Room:
        """Begin or resume today's one ranked attempt. With `day`, no other day's attempt is begun."""
        return await self._enter(compose(rooms.PlayDaily, game=game, day=day), repeatable=True)

    async def practise_daily(self, game: str, day: date) -> Room:
        return await self._enter(compose(rooms.PractiseDaily, game=game, day=day))

    async def dailies(self) -> community.Dailies:
        """Today's challenges, and how the player stands in each."""
        return await self._line.ask(community.AskDailies(), community.Dailies)

    def watch_dailies(self) -> AsyncGenerator[community.Dailies, None]:
        """The same now, and again whenever it changes, as at midnight."""
        return self._watch(community.AskDailies(watch=True), community.Dailies)

    async def calendar(self, game: str, month: date | None = None) -> community.Calendar:
        return await self._line.ask(compose(community.AskCalendar, game=game, month=month), community.Calendar)

    # Leaderboards and players

    async def leaderboard(self, board: BoardKind, game: str, **page: Unpack[Page]) -> Leaderboard:
        return await self._line.ask(compose(community.AskLeaderboard, board=board, game=game, **page), Leaderboard)

    async def leaderboard_pages(self, board: BoardKind, game: str, **page: Unpack[Page]) -> AsyncIterator[Leaderboard]:
        """From that page to the last."""
        yield (rows := await self.leaderboard(board, game, **page))
        while rows.next:
            page.update({"cursor": rows.next, "around_me": False})
            yield (rows := await self.leaderboard(board, game, **page))

    def watch_leaderboard(self, board: BoardKind, game: str, **page: Unpack[Page]) -> AsyncGenerator[Leaderboard, None]:
        """The page now, and again whenever it changes."""
        return self._watch(compose(community.AskLeaderboard, board=board, game=game, watch=True, **page), Leaderboard)

    async def _watch(self, request: Watchable, answer: type[R]) -> AsyncGenerator[R, None]:
        """A client has one watch of each kind: a new one ends the old."""
        self._watches[request.type] = request

        def is_wanted() -> bool:
            return self._watches[request.type] is request

        try:
            async with aclosing(self._line.follow(request, answer, is_wanted)) as events:
                async for event in events:
                    if isinstance(event, community.Unwatched) and event.request == request.type:
                        raise SamedealError(event.code, event.message)
                    if isinstance(event, answer):
                        yield event
        finally:
            if is_wanted():
                self._line.tell(community.Unwatch(request=request.type))

    async def profile(self, player: int | None = None) -> community.Profile:
        return await self._line.ask(compose(community.AskProfile, player=player), community.Profile)

    async def history(
        self, player: int | None = None, *, cursor: str | None = None, limit: int = 20
    ) -> community.History:
        """Finished attempts, newest first. `next` is the cursor of the page after."""
        request = compose(community.AskHistory, player=player, cursor=cursor, limit=limit)
        return await self._line.ask(request, community.History)

    # Accounts

    async def hello(self, name: str | None = None, *, token: str | None = None, site_key: str | None = None) -> Player:
        """Turn a visitor into a new guest, or into the player who has that token."""
        ask = self._line.ask if token else self._line.ask_once
        key = None if token else site_key or self._state.site_key
        hello = compose(session.Hello, name=name, token=token, site_key=key, program=self._state.program)
        return (await ask(hello, Welcome)).player

    async def sign_in(self, name: str, password: str) -> Player:
        request = compose(session.SignIn, name=name, password=password, program=self._state.program)
        return (await self._line.ask_once(request, Welcome)).player

    async def set_password(self, password: str, *, current: str | None = None) -> Player:
        """Register the present name, or change the password."""
        request = compose(session.SetPassword, password=password, current=current)
        return (await self._line.ask(request, Account)).player

    async def rename(self, name: str) -> Player:
        return (await self._line.ask(compose(session.Rename, name=name), Account)).player

    async def sign_out(self, *, everywhere: bool = False) -> None:
        """The client goes on as a visitor."""
        await self._part(session.SignOut(everywhere=everywhere))

    async def delete_account(self, password: str | None = None) -> None:
        await self._part(compose(session.DeleteAccount, password=password))

    async def export_data(self) -> AsyncIterator[Export]:
        """Everything stored about the player, a page at a time."""
        yield (page := await self._line.ask(session.ExportData(), Export))
        while page.next:
            yield (page := await self._line.ask(session.ExportData(cursor=page.next), Export))

    async def _part(self, request: Request) -> None:
        had_token = bool(self.token)
        try:
            await self._line.ask_once(request, Reply)
        except SamedealError:
            if self.token or not had_token:
                raise

    # Reports

    async def report(
        self, player: int, *, message: Chat | None = None, race: str | None = None, note: str = ""
    ) -> bool:
        """Report a player's message, their result in a race, or else their name. False if the site has no moderator."""
        about, at = ("message", message.at) if message else ("result" if race else "name", None)
        request = compose(reports.Report, player=player, about=about, at=at, code=race, note=note)
        return (await self._line.ask(request, reports.Reported)).attended

    # Groups

    async def create_group(self, name: str) -> Group:
        return await self._line.ask(compose(community.CreateGroup, name=name), Group)

    async def peek_group(self, invite: str | None = None) -> community.GroupInvitation:
        request = compose(community.PeekGroup, invite=invite or self.address.invite)
        return await self._line.ask(request, community.GroupInvitation)

    async def join_group(self, invite: str | None = None) -> Group:
        """By invitation or link; by default, the link that the client was given."""
        return await self._line.ask(compose(community.JoinGroup, invite=invite or self.address.invite), Group)

    async def group(self, group: int) -> Group:
        return await self._line.ask(compose(community.AskGroup, group=group), Group)

    async def groups(self) -> list[GroupSummary]:
        return (await self._line.ask(community.AskGroups(), community.Groups)).groups

    async def leave_group(self, group: int) -> list[GroupSummary]:
        """Returns the groups that are left."""
        return (await self._line.ask_once(compose(community.LeaveGroup, group=group), community.Groups)).groups

    async def remove_member(self, group: int, player: int) -> Group:
        return await self._line.ask_once(compose(community.RemoveMember, group=group, player=player), Group)

    async def renew_invite(self, group: int) -> Group:
        return await self._line.ask_once(compose(community.RenewInvite, group=group), Group)

    # After a race

    async def replay(self, code: str) -> replays.Replay:
        return await self._line.ask(compose(replays.AskReplay, code=code), replays.Replay)

    async def replay_daily(self, game: str, day: date) -> replays.Replay:
        return await self._line.ask(compose(replays.AskReplay, game=game, day=day), replays.Replay)

    async def run(self, code: str, player: int) -> replays.Run:
        """One runner's moves, and what each did to the table."""
        return await self._line.ask(compose(replays.AskRun, code=code, player=player), replays.Run)

    async def race_ghost(self, code: str, player: int) -> Room:
        return await self._enter(compose(replays.RaceGhost, code=code, player=player))

    async def challenges(self, code: str | None = None, player: int | None = None) -> replays.Challenges:
        """The latest ghost races against one run or, by default, against any of the player's own."""
        return await self._line.ask(compose(replays.AskChallenges, code=code, player=player), replays.Challenges)

    async def review(self, code: str, *, progress: Callable[[float], object] | None = None) -> replays.Review:
        """Where the player's own attempt was lost. `progress` is called with 0 to 1 as the search goes."""
        request = compose(replays.AskReview, code=code)
        async with aclosing(self._line.follow(request, replays.Review)) as events:
            async for event in events:
                if isinstance(event, Error) and event.seq is None and event.code in ("unavailable", "internal"):
                    raise SamedealError(event.code, event.message)
                if isinstance(event, replays.Review) and event.code == request.code:
                    if progress:
                        progress(event.progress)
                    if event.finding:
                        return event
        raise AssertionError("events end only with an error")

    async def play_on(self, code: str, after: int) -> Room:
        """Practise from the position after that many moves of the player's own run."""
        return await self._enter(compose(replays.PlayOn, code=code, after=after))

    async def download_record(self, code: str) -> str:
        """A finished race as lines of JSON, one per player, as `samedeal verify` reads them."""
        shown = authorization(self.token, self._state.site_key) if self.site.private else None
        return await asyncio.to_thread(download, self.address, code, shown)


def _read(move: str) -> Move:
    try:
        return parse_move(move)
    except MalformedMove as why:
        raise SamedealError("malformed_move", str(why)) from None
