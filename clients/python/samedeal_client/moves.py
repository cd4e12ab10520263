"""Moves on their way to the server: each is stored once, or its sender is told why not."""

import asyncio
from collections import deque
from dataclasses import dataclass
from itertools import islice

from samedeal.engine import Move
from samedeal.protocol.errors import Error
from samedeal.protocol.play import AskBoard, Board, Moved, Play
from samedeal_client.errors import SamedealError
from samedeal_client.wire import Wire, back_off

AHEAD = 32
OVERTAKEN = SamedealError("overtaken", "other moves were played on this seat from elsewhere")


@dataclass(slots=True)
class _Pending:
    seq: int
    move: Move
    answer: asyncio.Future[Moved]


class MoveQueue:
    """The browser's `Delivery` has the same rules, and one set of scenarios tests both.

    A move leaves the queue only on the server's own answer to it. After any doubt, the queue asks for the board, which
    comes behind all earlier answers, and sends its moves again. Those whose numbers are already taken go first and
    alone: the server acknowledges each only if that very move is the one stored.
    """

    def __init__(self) -> None:
        self.seq: int | None = None
        """How many moves the server has stored. None until the first board."""
        self._queue: deque[_Pending] = deque()
        self._wire: Wire | None = None
        self._sent = 0
        """How many at the front of the queue are on the wire."""
        self._asking: asyncio.Task[None] | None = None
        self._failures = 0
        self._emptied = asyncio.Event()

    def __len__(self) -> int:
        return len(self._queue)

    def add(self, move: Move) -> asyncio.Future[Moved]:
        seq = (self._queue[-1].seq if self._queue else self.seq or 0) + 1
        self._queue.append(_Pending(seq, move, answer := asyncio.get_running_loop().create_future()))
        self._flush()
        return answer

    async def settled(self) -> None:
        """Wait until every move has its answer."""
        while self._queue:
            self._emptied.clear()
            await self._emptied.wait()

    def connect(self, wire: Wire) -> None:
        """Go on over a new wire, which is back in the room if there is one."""
        self._wire = wire
        if self.seq is not None:
            self._start_again()

    def disconnect(self) -> None:
        self._stop_sending()
        self._wire = None

    def abandon(self, why: SamedealError) -> None:
        """Drop every move, and wait for another attempt's board."""
        self._drop_from(0, why)
        self._stop_sending()
        self.seq = None

    def hear(self, message: Board | Moved | Error) -> None:
        match message:
            case Moved():
                self._moved(message)
            case Board():
                self._board(message)
            case Error():
                self._refused(message)

    def _moved(self, moved: Moved) -> None:
        self.seq = max(self.seq or 0, moved.seq)
        if self._queue and self._queue[0].seq == moved.seq and self._queue[0].move.means(moved.move):
            if not (answer := self._queue.popleft().answer).done():
                answer.set_result(moved)
            self._sent, self._failures = max(self._sent - 1, 0), 0
            self._emptied.set()
            self._flush()

    def _board(self, board: Board) -> None:
        """While moves are on the wire, a board is the answer to one whose number is not the next."""
        if (self._sent and self._in_doubt) or (self._queue and board.seq + 1 < self._queue[0].seq):
            self._drop_from(0, OVERTAKEN)
        self.seq = board.seq
        if self._sent:
            self._start_again()

    def _refused(self, error: Error) -> None:
        refused = next((pending for pending in islice(self._queue, self._sent) if pending.seq == error.seq), None)
        if refused is None:
            return
        why = SamedealError(error.code, error.message)
        if why.is_passing:
            self._failures += 1
        else:
            self._drop_from(refused.seq, why)
        if self._queue or self._sent > 1:
            self._start_again()
        self._sent = 0

    @property
    def _in_doubt(self) -> int:
        """How many of our moves have a number under which the server has a move, ours or not."""
        return max((self.seq or 0) + 1 - self._queue[0].seq, 0) if self._queue else 0

    def _flush(self) -> None:
        if self._wire and not self._asking:
            for pending in list(islice(self._queue, self._sent, min(self._in_doubt or AHEAD, AHEAD))):
                self._wire.send(Play(seq=pending.seq, move=str(pending.move)))
                self._sent += 1

    def _stop_sending(self) -> None:
        if self._asking:
            self._asking.cancel()
        self._asking, self._sent, self._failures = None, 0, 0

    def _start_again(self) -> None:
        assert self._wire
        self._sent, self._asking = 0, asyncio.create_task(self._ask_for_board(self._wire))

    async def _ask_for_board(self, wire: Wire) -> None:
        while True:
            if self._failures:
                await back_off(self._failures - 1)
            try:
                await wire.ask(AskBoard())
                break
            except SamedealError as error:
                if not error.is_passing:
                    self._drop_from(0, error)
                    break
                self._failures += 1
        self._asking = None
        self._flush()

    def _drop_from(self, seq: int, why: SamedealError) -> None:
        while self._queue and self._queue[-1].seq >= seq:
            if not (answer := self._queue.pop().answer).done():
                answer.set_exception(why)
                answer.exception()  # moves sent ahead need not all be awaited
        self._emptied.set()
