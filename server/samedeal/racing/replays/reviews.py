"""Reviews of lost races: searched a probe at a time in the spare worker, and kept."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field

from sqlalchemy import Connection

from samedeal.background import Background
from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import Parting, Review
from samedeal.racing.live.member import Member
from samedeal.racing.replays.finished import seat_in, unsealed
from samedeal.racing.replays.footage import footage_of
from samedeal.racing.workers import Workers
from samedeal.solver import review as search
from samedeal.storage.database import Database
from samedeal.storage.races import journal, replays
from samedeal.storage.races.entry import timed_moves
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

LINE_PACE = 600
"""Milliseconds a move, for watching the winning line."""


@dataclass
class _Case:
    room: RoomRow
    seat_id: int
    log: list[str]
    parting: Parting | None
    found: search.Review | None
    progress: float = 0
    audience: set[Member] = field(default_factory=set)


class Reviews:
    def __init__(
        self, database: Database, urgent: Workers, spare: Workers, background: Background, most_waiting: int
    ) -> None:
        self._database = database
        self._urgent = urgent
        self._spare = spare
        self._background = background
        self._most_waiting = most_waiting
        self._open: dict[int, _Case] = {}

    async def ask(self, member: Member, code: str, charge: Callable[[], None]) -> Review:
        """The review or its progress, with more to follow. `charge` is called, and may refuse, before a new search."""
        case = await self._database.read(_read_case, code, member.player.id)
        if not case.found:
            if case.seat_id not in self._open:
                if len(self._open) >= self._most_waiting:
                    raise Refused("limit_reached", "many reviews are waiting: ask again in a minute")
                charge()
                self._open[case.seat_id] = case
                self._background.spawn(self._search(case))
            case = self._open[case.seat_id]
            case.audience.add(member)
        return await self._message(case)

    async def _message(self, case: _Case) -> Review:
        room, found, line = case.room, case.found, None
        if not found:
            return Review(code=room.code, progress=case.progress)
        if found.line:
            paced = [(number * LINE_PACE, move) for number, move in enumerate(found.line, 1)]
            before = case.log[: found.winnable_after or 0]
            line = await self._urgent.run(footage_of, room.game, room.deal.cards, before, paced)
        return Review(
            code=room.code,
            progress=1,
            finding=found.finding,
            winnable_after=found.winnable_after,
            losing_move=found.losing_move,
            line=line,
            parting=case.parting,
        )

    async def _search(self, case: _Case) -> None:
        room, bisection = case.room, search.Bisection(case.log)
        try:
            while (after := bisection.next_probe()) is not None:
                position = room.game, room.deal.cards, room.options.undo == "free", case.log, after
                bisection.record(after, await self._spare.run(search.probe, *position))
                done = bisection.probes_done
                case.progress = max(case.progress, done / (done + bisection.probes_left + 1))
                _tell(case, (await self._message(case)).encode())
            await self._database.write(replays.cache_review, case.seat_id, asdict(bisection.result()))
            case.found = bisection.result()
            _tell(case, (await self._message(case)).encode())
        except Refused as refusal:
            _tell(case, refusal.as_error().encode())
        finally:
            del self._open[case.seat_id]


def _tell(case: _Case, frame: bytes) -> None:
    for member in case.audience:
        member.send(frame)


def _moves(connection: Connection, seat: SeatRow) -> list[str]:
    return [move for _, move in timed_moves(journal.load_run(connection, seat.id))]


def _read_case(connection: Connection, code: str, player_id: int) -> _Case:
    state = unsealed(connection, code)
    seat, first = seat_in(state, player_id), min(state.seats, key=lambda seat: seat.rank or 0)
    log = _moves(connection, seat)
    parting = None
    if first is not seat and (fork := search.parting(log, _moves(connection, first))):
        parting = Parting(winner=first.player, after=fork.after, mine=fork.mine, theirs=fork.theirs)
    if seat.ending == "won":
        return _Case(state.room, seat.id, log, parting, search.Review("won", len(log)))
    cached = replays.cached_review(connection, seat.id)
    return _Case(state.room, seat.id, log, parting, search.Review(**cached) if cached else None)
