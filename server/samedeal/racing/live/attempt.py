"""One player's attempt, held by the process that holds their socket. Commit, then acknowledge and reveal."""

import asyncio
from collections.abc import Callable
from typing import Any

from msgspec.json import encode

from samedeal import work
from samedeal.bots import is_dead_end
from samedeal.engine import Game, IllegalMove, MalformedMove, Scorekeeper, Step, parse_move
from samedeal.engine.notation import FOUNDATION, STOCK, WASTE
from samedeal.protocol.errors import Refused
from samedeal.racing.entries import entry_for
from samedeal.storage.races.entry import Entry, timed_moves
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.writer import JournalWriter

MOVES_AHEAD = 64
MOVES_A_SLICE = 50
"""A run is replayed this many moves at a time, with other people's moves answered in between."""


class Attempt:
    """Has at most one entry on its way to the journal, which is what lets the primary key settle every conflict."""

    __slots__ = (
        "_advanced",
        "_dead_end",
        "_last_at",
        "_max_moves",
        "_room",
        "_score",
        "_settled",
        "_step",
        "_waiting",
        "_writer",
        "ended",
        "game",
        "id",
        "send",
    )

    def __init__(
        self,
        seat_id: int,
        room: RoomRow,
        dealt: Game,
        *,
        send: Callable[[bytes], None],
        advanced: Callable[[Entry, int], None],
        writer: JournalWriter,
        max_moves: int,
    ) -> None:
        """`advanced` is told of the run's last entry whenever it changes, and of the time of its score."""
        self.id = seat_id
        self.send = send
        self._room = room
        self._advanced = advanced
        self._writer = writer
        self._max_moves = max_moves
        self._waiting: list[tuple[int, str, int]] = []
        self._step: Step | None = None
        self._settled: asyncio.Event | None = None
        self.game = dealt.copy()
        self._score = Scorekeeper(dealt.cards)
        self._last_at = 0
        self.ended = self._dead_end = False

    async def replay(self, run: list[Entry]) -> None:
        """Make the moves of a stored run. `catch_up` comes next."""
        for start in range(0, len(run), MOVES_A_SLICE):
            self._make(run[start : start + MOVES_A_SLICE])
            await asyncio.sleep(0)

    def catch_up(self, run: list[Entry]) -> None:
        """The run as it is stored, which begins with the moves made here."""
        if run:
            self._make(run[len(self.game.moves) :])
            self.ended, self._last_at = bool(run[-1].ending), run[-1].at
            self._dead_end = is_dead_end(self.game.rules, self.game.view())
            self._advanced(run[-1], self._score.time)

    def _make(self, entries: list[Entry]) -> None:
        work.charge(len(entries) * work.MOVE_REPLAYED)
        for at, move in timed_moves(entries):
            self.game.play(move)
            self._score.note(at, self.game.cards)

    def send_board(self) -> None:
        game, piles = self.game, self.game.piles()
        board = {"type": "board", "code": self._room.code, "seq": len(game.moves), "piles": piles}
        if game.position.turnovers or (WASTE in piles and piles[WASTE].hidden):
            view = game.view()
            board["memory"] = {"waste": view.up[WASTE], "stock": view.stock, "turned": view.turnovers}
        self._tell(board)

    @property
    def dead_end_at(self) -> int | None:
        """The number of moves made, if only useless ones remain."""
        return len(self.game.moves) if self._dead_end else None

    async def settled(self) -> None:
        """Wait until every move so far has its answer."""
        if self._step:
            self._settled = self._settled or asyncio.Event()
            await self._settled.wait()

    def submit(self, seq: int, move: str, now: int) -> None:
        """Answer a move that arrived at `now`, after those before it."""
        game, room = self.game, self._room
        assert room.starts_at and room.ends_at
        made = len(game.moves)
        try:
            if self._step:
                self._queue(seq, move, now)
            elif seq <= made and parse_move(move).means(stored := game.moves[seq - 1]):
                self._tell({"type": "moved", "seq": seq, "move": stored, "changed": {}})
            elif self.ended or now > room.ends_at:
                raise Refused("attempt_over", "your attempt has ended" if self.ended else "time is up")
            elif seq != made + 1:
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

    def _queue(self, seq: int, move: str, now: int) -> None:
        if len(self._waiting) < MOVES_AHEAD:
            self._waiting.append((seq, move, now))
        else:
            refusal = Refused("rate_limited", f"at most {MOVES_AHEAD} moves can be sent ahead")
            self.send(refusal.as_error(seq=seq).encode())

    def _refuse(self, seq: int, refusal: Refused) -> None:
        self._waiting.clear()
        self.send(refusal.as_error(seq=seq).encode())

    def stored(self, entry: Entry) -> None:
        game, step, before = self.game, self._step, self.game.position
        assert step
        game.advance(step)
        self._last_at = entry.at
        if entry.ending:
            self.ended = True
        # A dead end cannot be known before the stock has run out.
        if self._dead_end or not step.position.down[STOCK]:
            can_rise = any(move[-1] == FOUNDATION for move in step.legal)
            self._dead_end = not can_rise and is_dead_end(game.rules, game.view())
        changed = step.position.changes_since(before)
        self._tell({"type": "moved", "seq": entry.seq, "move": step.move, "changed": changed})
        self._score.note(entry.at, entry.cards)
        self._advanced(entry, self._score.time)
        self._go_on()

    def overtaken(self, run: list[Entry]) -> None:
        seq = len(self.game.moves) + 1
        self._waiting.clear()
        self.catch_up(run)
        if self.ended:
            self._refuse(seq, Refused("attempt_over", "your attempt has ended"))
        else:
            self.send_board()
        self._go_on()

    def failed(self, entry: Entry, refusal: Refused) -> None:
        self._refuse(entry.seq, refusal)
        self._go_on()

    def _go_on(self) -> None:
        self._step = None
        while self._waiting and not self._step:
            self.submit(*self._waiting.pop(0))
        if self._settled and not self._step:
            self._settled.set()
            self._settled = None

    def _tell(self, message: dict[str, Any]) -> None:
        """Send a `Board` or a `Moved`, adding its `BoardState`. Building the model would cost as much as the move."""
        game = self.game
        message["legal"] = " ".join(game.legal_moves())
        message["cards"] = game.cards
        message["buried"] = game.rules.buried(game.position)
        message["can_undo"] = game.can_undo
        message["can_finish"] = game.can_finish
        message["dead_end"] = self._dead_end
        message["safe"] = " ".join(game.safe_moves()) if ">f" in message["legal"] else ""
        if forced := game.forced_move():
            message["forced"] = forced
        if (turnovers := game.rules.passes_left(game.position)) is not None:
            message["turnovers"] = turnovers
        self.send(encode(message))
