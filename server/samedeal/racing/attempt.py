"""One player's attempt, held by the process that holds their socket. Commit, then acknowledge and reveal."""

import asyncio
from typing import Any, Protocol

from samedeal.bots import is_dead_end
from samedeal.engine import Game, IllegalMove, MalformedMove, Step, parse_move
from samedeal.engine.notation import STOCK
from samedeal.protocol.errors import Refused
from samedeal.protocol.play import Board, Moved
from samedeal.racing.entries import entry_for
from samedeal.racing.state import deal
from samedeal.storage.journal import Entry
from samedeal.storage.rooms import RoomRow
from samedeal.storage.writer import JournalWriter

MOVES_AHEAD = 64


class Owner(Protocol):
    def send(self, frame: bytes, /) -> None: ...

    def advanced(self, entry: Entry, /) -> None:
        """The journal now ends with this entry."""


class Attempt:
    """Has at most one entry on its way to the journal, which is what lets the primary key settle every conflict."""

    __slots__ = (
        "_dead_end",
        "_last_at",
        "_max_moves",
        "_owner",
        "_room",
        "_settled",
        "_step",
        "_waiting",
        "_writer",
        "ended",
        "game",
        "id",
    )
    game: Game

    def __init__(
        self, seat_id: int, room: RoomRow, entries: list[Entry], owner: Owner, writer: JournalWriter, max_moves: int
    ) -> None:
        self.id = seat_id
        self._room = room
        self._owner = owner
        self._writer = writer
        self._max_moves = max_moves
        self._waiting: list[tuple[int, str, int]] = []
        self._step: Step | None = None
        self._settled: asyncio.Event | None = None
        self._rebuild(entries)

    def _rebuild(self, entries: list[Entry]) -> None:
        self.game = game = deal(self._room)
        for entry in entries:
            if entry.move:
                game.play(entry.move)
        self.ended = bool(entries and entries[-1].ending)
        self._last_at = entries[-1].at if entries else 0
        self._dead_end = bool(entries) and is_dead_end(game.rules, game.view())

    def send_board(self) -> None:
        board = Board(code=self._room.code, piles=self.game.piles(), seq=len(self.game.moves), **self._prospects())
        self._owner.send(board.encode())

    def submit(self, seq: int, move: str, now: int) -> None:
        """Answer a move that arrived at `now`, after those before it."""
        if self._step is None:
            self._consider(seq, move, now)
        elif len(self._waiting) < MOVES_AHEAD:
            self._waiting.append((seq, move, now))
        else:
            refusal = Refused("rate_limited", f"at most {MOVES_AHEAD} moves can be sent ahead")
            self._owner.send(refusal.as_error(seq=seq).encode())

    async def settled(self) -> None:
        """Wait until every move so far has its answer."""
        if self._step:
            self._settled = self._settled or asyncio.Event()
            await self._settled.wait()

    def _consider(self, seq: int, move: str, now: int) -> None:
        game, room = self.game, self._room
        assert room.starts_at and room.ends_at
        try:
            if seq <= len(game.moves) and parse_move(move).means(stored := game.moves[seq - 1]):
                self._owner.send(Moved(seq=seq, move=stored, changed={}, **self._prospects()).encode())
            elif self.ended or now > room.ends_at:
                raise Refused("attempt_over", "your attempt has ended" if self.ended else "time is up")
            elif seq != len(game.moves) + 1:
                self.send_board()
            elif seq > self._max_moves:
                raise Refused("limit_reached", f"an attempt has at most {self._max_moves} moves")
            else:
                self._step = step = game.check(move)
                self._writer.append(entry_for(self.id, game, step, max(now - room.starts_at, self._last_at)), self)
        except IllegalMove as why:
            self._refuse(seq, Refused("illegal_move", str(why)))
        except MalformedMove as why:
            self._refuse(seq, Refused("malformed_move", str(why)))
        except Refused as refusal:
            self._refuse(seq, refusal)

    def _refuse(self, seq: int, refusal: Refused) -> None:
        self._waiting.clear()
        self._owner.send(refusal.as_error(seq=seq).encode())

    def stored(self, entry: Entry) -> None:
        game, step, before = self.game, self._step, self.game.position
        assert step
        game.advance(step)
        self._last_at = entry.at
        if entry.ending:
            self.ended = True
        # A dead end cannot be known before the stock has run out.
        if self._dead_end or not step.position.down[STOCK]:
            self._dead_end = is_dead_end(game.rules, game.view())
        changed = step.position.changes_since(before)
        self._owner.send(Moved(seq=entry.seq, move=step.move, changed=changed, **self._prospects()).encode())
        self._owner.advanced(entry)
        self._go_on()

    def overtaken(self, entries: list[Entry]) -> None:
        seq = len(self.game.moves) + 1
        self._waiting.clear()
        self._rebuild(entries)
        if self.ended:
            self._refuse(seq, Refused("attempt_over", "your attempt has ended"))
        else:
            self.send_board()
        self._owner.advanced(entries[-1])
        self._go_on()

    def failed(self, entry: Entry, refusal: Refused) -> None:
        self._refuse(entry.seq, refusal)
        self._go_on()

    def _go_on(self) -> None:
        self._step = None
        while self._waiting and not self._step:
            self._consider(*self._waiting.pop(0))
        if self._settled and not self._step:
            self._settled.set()
            self._settled = None

    def _prospects(self) -> dict[str, Any]:
        game = self.game
        return {
            "legal": " ".join(game.legal_moves()),
            "cards": game.cards,
            "can_undo": game.can_undo,
            "can_finish": game.can_finish,
            "dead_end": self._dead_end,
            "safe": " ".join(game.safe_moves()),
            "forced": game.forced_move(),
            "turnovers": game.rules.passes_left(game.position),
        }
