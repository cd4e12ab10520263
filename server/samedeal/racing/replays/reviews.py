"""Reviews of lost races: searched a probe at a time in the spare worker, and kept."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial

from sqlalchemy import Connection

from samedeal import work
from samedeal.background import Background
from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import Parting, Review
from samedeal.racing import runs
from samedeal.racing.live.member import Member
from samedeal.racing.replays.archive import Archive, cost_to_replay
from samedeal.racing.replays.finished import seat_in, unsealed
from samedeal.racing.replays.footage import footage_of
from samedeal.racing.workers import Workers
from samedeal.solver import review as search
from samedeal.storage.database import Database
from samedeal.storage.races import replays
from samedeal.storage.races.entry import timed_moves
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

LINE_PACE = 600
"""Milliseconds a move, for watching the winning line."""


@dataclass
class _Case:
    room: RoomRow
    seat: SeatRow
    first: SeatRow
    found: search.Review | None
    progress: float = 0
    audience: set[Member] = field(default_factory=set)

    def progress_message(self) -> bytes:
        return Review(code=self.room.code, progress=self.progress).encode()

    def tell(self, frame: bytes) -> None:
        for member in self.audience:
            member.send(frame)


class Reviews:
    def __init__(
        self,
        database: Database,
        archive: Archive,
        urgent: Workers,
        spare: Workers,
        background: Background,
        most_waiting: int,
    ) -> None:
        self._database = database
        self._archive = archive
        self._urgent = urgent
        self._spare = spare
        self._background = background
        self._most_waiting = most_waiting
        self._open: dict[int, _Case] = {}

    async def ask(self, member: Member, code: str, charge: Callable[[], None]) -> bytes:
        """The review or its progress, with more to follow. `charge` is called, and may refuse, before a new search."""
        case = await self._database.read(_read_case, code, member.player.id)
        if case.found:
            return await self._verdict(case, case.found)
        if case.seat.id not in self._open:
            if len(self._open) >= self._most_waiting:
                raise Refused("limit_reached", "many reviews are waiting: ask again in a minute")
            charge()
            self._open[case.seat.id] = case
            self._background.spawn(self._search(case))
        case = self._open[case.seat.id]
        case.audience.add(member)
        return case.progress_message()

    async def _verdict(self, case: _Case, found: search.Review) -> bytes:
        made_of = found, case.room, case.seat, case.first
        return await self._archive.keep(made_of, cost_to_replay(case.seat), partial(self._write_up, case, found))

    async def _write_up(self, case: _Case, found: search.Review) -> bytes:
        room, log, line, parting = case.room, await self._moves(case.seat), None, None
        if case.first is not case.seat and (fork := search.parting(log, await self._moves(case.first))):
            parting = Parting(winner=case.first.player, after=fork.after, mine=fork.mine, theirs=fork.theirs)
        if found.line:
            paced = [(number * LINE_PACE, move) for number, move in enumerate(found.line, 1)]
            work.charge(cost_to_replay(case.seat))
            before = log[: found.winnable_after or 0]
            line = await self._urgent.run(footage_of, room.game, room.deal.cards, before, paced)
        return Review(
            code=room.code,
            progress=1,
            finding=found.finding,
            winnable_after=found.winnable_after,
            losing_move=found.losing_move,
            line=line,
            parting=parting,
        ).encode()

    async def _search(self, case: _Case) -> None:
        work.METER.set(None)  # this task outlives its request, and the search has been paid for
        room = case.room
        try:
            log = await self._moves(case.seat)
            bisection = search.Bisection(log)
            while (after := bisection.next_probe()) is not None:
                case.audience = {member for member in case.audience if not member.closed}
                if not case.audience:
                    return
                position = room.game, room.deal.cards, room.options.undo == "free", log, after
                bisection.record(after, await self._spare.run(search.probe, *position))
                done = bisection.probes_done
                case.progress = max(case.progress, done / (done + bisection.probes_left + 1))
                case.tell(case.progress_message())
            await self._database.write(replays.cache_review, case.seat.id, asdict(bisection.result()))
            case.tell(await self._verdict(case, bisection.result()))
        except Refused as refusal:
            case.tell(refusal.as_error().encode())
        finally:
            del self._open[case.seat.id]

    async def _moves(self, seat: SeatRow) -> list[str]:
        return [move for _, move in timed_moves(await runs.fetch(self._database, seat))]


def _read_case(connection: Connection, code: str, player_id: int) -> _Case:
    state = unsealed(connection, code)
    seat, first = seat_in(state, player_id), min(state.seats, key=lambda seat: seat.rank or 0)
    if seat.ending == "won":
        return _Case(state.room, seat, first, search.Review("won", seat.moves))
    cached = replays.cached_review(connection, seat.id)
    return _Case(state.room, seat, first, search.Review(**cached) if cached else None)
