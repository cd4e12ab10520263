"""Moves on their way to the server: each is stored once, or its sender is told why not."""

import asyncio
from collections import deque
from dataclasses import dataclass
from itertools import islice

from samedeal.engine import Move
from samedeal.protocol.errors import Error
from samedeal.protocol.play import Board, Moved, Play
from samedeal.protocol.session import Ping
from samedeal_client.connection import pause
from samedeal_client.errors import SamedealError
from samedeal_client.table import Table
from samedeal_client.wire import Wire

AHEAD = 32


@dataclass(slots=True)
class _Pending:
    seq: int
    move: Move
    answer: asyncio.Future[Moved]
    asked_again: bool = False


class MoveQueue:
    """A move leaves the queue only on the server's own `moved` or refusal.

    The server acknowledges a repeated `seq` if that very move is the one stored, so after any doubt the whole queue is
    simply sent again. Before that, a ping's round trip lets the answers to earlier copies drain away.
    """

    def __init__(self) -> None:
        self.table: Table | None = None
        self._queue: deque[_Pending] = deque()
        self._wire: Wire | None = None
        self._sent = 0
        """How many at the front of the queue are on the wire."""
        self._holding: asyncio.Task[None] | None = None
        self._failures = 0

    def __len__(self) -> int:
        return len(self._queue)

    def add(self, move: Move) -> asyncio.Future[Moved]:
        assert self.table
        seq = (self._queue[-1].seq if self._queue else self.table.seq) + 1
        self._queue.append(_Pending(seq, move, answer := asyncio.get_running_loop().create_future()))
        self._flush()
        return answer

    def use(self, wire: Wire | None) -> None:
        """Start again on a wire that has just entered the room, or wait for one."""
        if self._holding:
            self._holding.cancel()
        self._wire, self._holding, self._sent = wire, None, 0
        self._flush()

    def abandon(self, why: SamedealError) -> None:
        self._fail_from(0, why)
        self.use(None)

    def moved(self, moved: Moved) -> None:
        if self.table and moved.seq == self.table.seq + 1:
            self.table = Table.of(moved, self.table.piles | moved.changed)
        if self._queue and self._queue[0].seq == moved.seq and self._queue[0].move.means(moved.move):
            if not (answer := self._queue.popleft().answer).done():
                answer.set_result(moved)
            self._sent, self._failures = max(self._sent - 1, 0), 0
            self._flush()

    def board(self, board: Board) -> None:
        was_in_doubt = self._in_doubt
        self.table = Table.of(board, board.piles)
        if self._sent:
            if was_in_doubt:
                self._fail_from(0, SamedealError("overtaken", "other moves were played on this seat from elsewhere"))
            self._hold(0)

    def refused(self, error: Error) -> None:
        refused = next((pending for pending in islice(self._queue, self._sent) if pending.seq == error.seq), None)
        if refused is None:
            return
        why = SamedealError(error.code, error.message)
        if why.is_passing:
            self._failures += 1
            self._hold(pause(self._failures - 1))
            return
        if why.code == "attempt_over" and not refused.asked_again:
            refused.asked_again = True  # an earlier copy of this very move may be what ended the attempt
        else:
            self._fail_from(refused.seq, why)
        self._hold(0)

    @property
    def _in_doubt(self) -> bool:
        """The server has a move where the first of ours belongs, and it may or may not be ours."""
        return bool(self.table and self._queue and self._queue[0].seq <= self.table.seq)

    def _flush(self) -> None:
        if self._wire and not self._holding:
            for pending in list(islice(self._queue, self._sent, 1 if self._in_doubt else AHEAD)):
                self._wire.send(Play(seq=pending.seq, move=str(pending.move)))
                self._sent += 1

    def _hold(self, seconds: float) -> None:
        assert self._wire
        self._sent, self._holding = 0, asyncio.create_task(self._drain(self._wire, seconds))

    async def _drain(self, wire: Wire, seconds: float) -> None:
        await asyncio.sleep(seconds)
        try:
            await wire.ask(Ping())
        except SamedealError:  # a refusal comes in its turn too, and does as well as a pong
            if not wire.is_open:
                return
        self._holding = None
        self._flush()

    def _fail_from(self, seq: int, why: SamedealError) -> None:
        while self._queue and self._queue[-1].seq >= seq:
            if not (answer := self._queue.pop().answer).done():
                answer.set_exception(why)
                answer.exception()  # moves sent ahead need not all be awaited
