"""The room that the client is in, and the player's attempt there."""

import asyncio
from collections import deque

from samedeal.engine import MalformedMove, Move, parse_move, split_moves
from samedeal.engine.notation import UNDO
from samedeal.protocol.base import Request
from samedeal.protocol.errors import Error
from samedeal.protocol.play import AskHint, Board, Hint, Moved, Resign
from samedeal.protocol.rooms import CallTime, Chat, JoinRoom, Rivals, Room, Seat, Standing
from samedeal.protocol.session import Done, Welcome
from samedeal_client.accounts import Accounts
from samedeal_client.connection import compose
from samedeal_client.errors import SamedealError
from samedeal_client.events import Event, Offline, Online
from samedeal_client.moves import MoveQueue
from samedeal_client.table import Table
from samedeal_client.wire import Wire

CHAT_KEPT = 100
_EVICTIONS = ("seat_taken", "removed", "room_expired")
NO_ROOM = SamedealError("not_in_room", "you are not in a room")


class Seated(Accounts):
    def __init__(
        self,
        url: str,
        name: str | None = None,
        *,
        token: str | None = None,
        play_forced: bool = False,
        heartbeat: float = 5,
        patience: float | None = 300,
    ) -> None:
        """`url` is the server's address or a link. A `token` wins over a `name`; with neither, this is a visitor.

        With `play_forced`, a card that must go up is played unasked. A line that is silent for about twice `heartbeat`
        seconds is replaced. After `patience` seconds out of reach the client gives up; with None it never does.
        """
        super().__init__(url, name, token, heartbeat, patience)
        self.play_forced = play_forced
        self.chat: deque[Chat] = deque(maxlen=CHAT_KEPT)
        """The latest in this room, oldest first."""
        self._room: Room | None = None
        self._why_no_room = NO_ROOM
        self._spectating = False
        self._moves = MoveQueue()
        self._undoing = False
        self._forced_from: Table | None = None

    @property
    def in_room(self) -> bool:
        return self._room is not None

    @property
    def room(self) -> Room:
        """Kept current, rivals' progress included. Outside a room it raises the reason, such as `seat_taken`."""
        if self._room is None:
            raise SamedealError(self._why_no_room.code, self._why_no_room.message)
        return self._room

    @property
    def seat(self) -> Seat | None:
        """The player's own row in the room. None for a spectator."""
        if self._room is None or self.player is None or self._spectating:
            return None
        return next((seat for seat in self._room.players if seat.id == self.player.id), None)

    @property
    def dealt(self) -> bool:
        """Whether there is a `table`."""
        return self._moves.table is not None

    @property
    def table(self) -> Table:
        """The player's cards and legal moves, as of the last move stored."""
        if self._moves.table is None:
            raise SamedealError("not_playing", f"you have no cards in room {self.room.code}")
        return self._moves.table

    @property
    def playing(self) -> bool:
        """Whether the player has cards, and their attempt has not ended."""
        return bool((table := self._moves.table) and not table.over and (seat := self.seat) and not seat.ending)

    @property
    def moves_pending(self) -> int:
        """Sent or queued, and not yet answered."""
        return len(self._moves)

    async def wait_for_cards(self) -> Table:
        """Through the lobby and the countdown."""
        await self.until(lambda: self.dealt or self._gets_no_cards)
        return self.table

    async def wait_for_results(self) -> list[Standing]:
        """Best first, once everyone's attempt has ended."""
        await self.until(lambda: self.room.standings is not None)
        return self.room.standings or []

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
        await self.until(lambda: not self._moves)
        return self.table

    async def hint(self) -> Hint:
        """In a room that allows hints."""
        await self.until(lambda: not self._moves)
        return await self._ask(AskHint(), Hint)

    async def resign(self) -> None:
        await self.until(lambda: not self._moves)
        await self._bring_about(Resign(), lambda: self.seat and self.seat.ending)

    async def call_time(self, player: int) -> None:
        """On a rival whose `idle_at` has passed, once your own attempt has ended."""
        await self._ask_once(compose(CallTime, player=player), Done)

    @property
    def _gets_no_cards(self) -> bool:
        return self.room.phase in ("racing", "finished") and (self.seat is None or self.seat.ending is not None)

    def _send(self, move: Move) -> asyncio.Future[Moved]:
        if self.closed:
            raise SamedealError(self.closed.code, self.closed.message)
        self.table  # noqa: B018 (it raises why there are no cards)
        return self._moves.add(move)

    async def _enter(self, request: Request, *, repeatable: bool = False) -> Room:
        await self.until(lambda: not self._moves)
        await (self._ask if repeatable else self._ask_once)(request, Done)
        self._spectating = isinstance(request, JoinRoom) and request.spectate
        return self.room

    # Keeping up

    def _hear(self, event: Event) -> None:
        match event:
            case Moved():
                self._moves.moved(event)
                self._undoing = event.move == UNDO
                if seat := self.seat:
                    seat.cards = event.cards
            case Rivals():
                self._merge(event)
            case Board():
                self._moves.board(event)
            case Room():
                self._take(event)
            case Chat() if event not in self.chat:  # each join brings the recent ones again
                self.chat.append(event)
            case Offline():
                self._moves.use(None)
            case Online():
                self._moves.use(self._wire)
            case Error(seq=int()):
                self._moves.refused(event)
            case Error() if self._disowns(event) or (event.ref is None and event.code in _EVICTIONS):
                self._vacate(SamedealError(event.code, event.message))
            case Welcome() if self.player and self.player.id != event.player.id:
                self._vacate(NO_ROOM)
        super()._hear(event)
        if self.play_forced and not self._moves and self.playing:
            self._play_forced(self.table)

    def _play_forced(self, table: Table) -> None:
        if table.forced and table is not self._forced_from:  # once only, in case it is refused
            self._forced_from = table
            # An undo that lands on a forced move goes on back, or it could never get past one.
            self._moves.add(parse_move(UNDO if self._undoing and table.can_undo else table.forced))

    def _take(self, room: Room) -> None:
        if self._room is None or self._room.code != room.code:
            self._vacate(SamedealError("not_in_room", "you went to another room"))
            self._moves.use(self._wire if self.online else None)
        self._room = room.model_copy(update={"players": [seat.model_copy() for seat in room.players]})

    def _merge(self, rivals: Rivals) -> None:
        news = {row.id: row for row in rivals.players}
        own = self.seat if self.dealt else None
        for seat in self._room.players if self._room else ():
            if row := news.get(seat.id):
                seat.buried, seat.online, seat.idle_at = row.buried, row.online, row.idle_at
                seat.cards = self.table.cards if seat is own else row.cards

    def _vacate(self, why: SamedealError) -> None:
        self._room, self._why_no_room, self._spectating = None, why, False
        self._moves.abandon(why)
        self._moves.table = None
        self.chat.clear()
        self._news.set()

    def _stop(self, why: SamedealError) -> None:
        self._moves.abandon(why)
        super()._stop(why)

    async def _resume(self, wire: Wire) -> None:
        await super()._resume(wire)
        if self._room:
            try:
                await wire.ask(JoinRoom(code=self._room.code, spectate=self.seat is None, follow=False))
            except SamedealError as error:
                if error.is_passing or error.code == "internal":
                    raise
                self._vacate(error)


def _read(move: str) -> Move:
    try:
        return parse_move(move)
    except MalformedMove as why:
        raise SamedealError("malformed_move", str(why)) from None
