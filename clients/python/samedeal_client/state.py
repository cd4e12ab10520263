"""What the client knows, from all that the server has said, and how a new line is brought back to it."""

from collections import deque

from samedeal.engine import parse_move
from samedeal.engine.notation import UNDO
from samedeal.protocol.base import Player
from samedeal.protocol.civility import Mutes
from samedeal.protocol.errors import Error
from samedeal.protocol.play import Board, Moved
from samedeal.protocol.rooms import Chat, JoinRoom, Matching, Rivals, Room, Seat, Series
from samedeal.protocol.session import Account, Catalogue, GameInfo, Hello, Visit, Welcome
from samedeal.protocol.typed import pass_in
from samedeal_client.errors import EVICTIONS, NOBODY_NOW, SamedealError
from samedeal_client.events import Event, Offline
from samedeal_client.moves import MoveQueue
from samedeal_client.table import Table
from samedeal_client.wire import Wire, compose

CHAT_KEPT = 100
NO_ROOM = SamedealError("not_in_room", "you are not in a room")


class State:
    def __init__(
        self, name: str | None, token: str | None, site_key: str | None, *, program: bool, play_forced: bool
    ) -> None:
        self.program = program
        self.token = token
        self.player: Player | None = None
        self.unfinished: list[str] = []
        self.games: dict[str, GameInfo] = {}
        self.site: Catalogue | None = None
        self.site_key = site_key
        """The key or the pass with which a newcomer gets into a private site."""
        self.site_pass: str | None = None
        self.chat_is_on = True
        self._first_name = name
        self._greeting = False

        self.room: Room | None = None
        self.why_no_room = NO_ROOM
        self.series: Series | None = None
        self.chat: deque[Chat] = deque(maxlen=CHAT_KEPT)
        self.rematching = False
        """The next room to come is of the same series."""
        self._watching = False
        """Any seat of the player's in this room is held by another client."""

        self.table: Table | None = None
        self.moves = MoveQueue()
        self.play_forced = play_forced
        self._undoing = False
        self._forced_from: Table | None = None

    @property
    def seat(self) -> Seat | None:
        if self.room is None or self.player is None or self._watching:
            return None
        return next((seat for seat in self.room.players if seat.id == self.player.id), None)

    @property
    def playing(self) -> bool:
        return bool(self.table and not self.table.over and (seat := self.seat) and not seat.ending)

    def hear(self, event: Event) -> None:
        match event:
            case Moved() | Board():
                self._lay_out(event)
                self.moves.hear(event)
            case Rivals():
                self._merge(event)
            case Room():
                self._take(event)
            case Series():
                self.series = event
            case Chat() if event not in self.chat:  # each entry brings the recent ones again
                self.chat.append(event)
            case Mutes():
                muted = {row.player.id for row in event.rows}
                for said in [said for said in self.chat if said.player.id in muted]:
                    self.chat.remove(said)
            case Matching():
                self.vacate(NO_ROOM)
            case Offline():
                self.moves.disconnect()
            case Error():
                self._refused(event)
            case Welcome():
                if self.player and self.player.id != event.player.id:
                    self.vacate(NO_ROOM)
                self.token, self.player, self.unfinished = event.token, event.player, event.racing
                self.site_pass, self._first_name = event.site_pass, None
            case Account():
                self.player = event.player
            case Catalogue():
                self.games, self.site = {game.id: game for game in event.games}, event
                self.chat_is_on = event.chat
        if self.play_forced and self.table and not self.moves and self.playing:
            self._play_forced(self.table)

    async def resume(self, wire: Wire) -> None:
        """Be the same player on a new wire, in the same room."""
        await self._greet(wire)
        if not (self.games and self.player):
            await self._visit(wire)
        if self.room:
            try:
                await wire.ask(JoinRoom(code=self.room.code, spectate=self.seat is None, follow=False))
            except SamedealError as error:
                if error.is_passing or error.code == "internal":
                    raise
                self.vacate(error)
        self.moves.connect(wire)

    def stop(self, why: SamedealError) -> None:
        self.moves.abandon(why)

    def entered(self, *, spectate: bool) -> None:
        """A request to enter the room has been granted."""
        self._watching = spectate

    def vacate(self, why: SamedealError) -> None:
        self._leave_table(why)
        self.room, self.why_no_room, self.series = None, why, None
        self.chat.clear()

    async def _greet(self, wire: Wire) -> None:
        if not self.token and self._first_name is None:
            return
        name = None if self.token else self._first_name
        is_returning, self._greeting = self.player is not None, True
        try:
            key = None if self.token else self.site_key
            await wire.ask(compose(Hello, token=self.token, name=name, site_key=key, program=self.program))
        except SamedealError as error:
            if not (is_returning and error.code in NOBODY_NOW):
                raise
        finally:
            self._greeting = False

    async def _visit(self, wire: Wire) -> None:
        """A mistyped key is raised at once. With a key or a link that has lapsed, a member can still sign in."""
        key = None if self.player else self.site_key
        try:
            await wire.ask(compose(Visit, site_key=key))
        except SamedealError as error:
            if error.code != "not_allowed" or not (self.site or pass_in(key or "")):
                raise
            await wire.ask(Visit())

    def _refused(self, error: Error) -> None:
        why, unasked = SamedealError(error.code, error.message), error.ref is None
        if error.seq is not None:
            self.moves.hear(error)
        # A refused `sign_in` as someone who is banned says nothing about the present player.
        elif error.code in NOBODY_NOW and (error.code != "banned" or unasked or self._greeting):
            self.token = self.player = self.site_pass = None
            self.vacate(why)
        elif unasked and error.code in EVICTIONS:
            self.vacate(why)

    def _take(self, room: Room) -> None:
        if self.room is None or self.room.code != room.code:
            gone = SamedealError("not_in_room", "you went to another room")
            if self.rematching or (self.series and self.series.code in (room.code, room.rematch)):
                self._leave_table(gone)
            else:
                self.vacate(gone)
        self.room = room.model_copy(update={"players": [seat.model_copy() for seat in room.players]})
        self._watching = self.seat is None
        self._count_own()

    def _leave_table(self, why: SamedealError) -> None:
        self.moves.abandon(why)
        self.table, self._watching, self._undoing = None, False, False

    def _merge(self, rivals: Rivals) -> None:
        news = {row.id: row for row in rivals.players}
        for seat in self.room.players if self.room else ():
            if row := news.get(seat.id):
                seat.cards, seat.buried, seat.place = row.cards, row.buried, row.place
                seat.online, seat.idle_at = row.online, row.idle_at
        self._count_own()

    def _lay_out(self, news: Board | Moved) -> None:
        if isinstance(news, Board):
            self._watching = False
            if self.room and (self.table is None or self.table.seq != news.seq):
                self.table = Table.laid_out(self.room.game, news)
        elif self.table and news.seq == self.table.seq + 1:
            self.table, self._undoing = self.table.after(news), news.move == UNDO
        self._count_own()

    def _count_own(self) -> None:
        """The player's own table is ahead of what the room has been told."""
        if self.table and (seat := self.seat):
            seat.cards, seat.buried = self.table.cards, self.table.buried

    def _play_forced(self, table: Table) -> None:
        if table.forced and table is not self._forced_from:  # once only, in case it is refused
            self._forced_from = table
            # An undo that lands on a forced move goes on back, or it could never get past one.
            self.moves.add(parse_move(UNDO if self._undoing and table.can_undo else table.forced))
