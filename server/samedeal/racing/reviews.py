"""Reviews of lost races: searched a probe at a time in the spare worker, and kept."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field

from sqlalchemy import Connection

from samedeal.background import Background
from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import Parting, Review
from samedeal.racing.member import Member
from samedeal.racing.replays import film, seat_in, timed_moves, unsealed
from samedeal.racing.state import deal, deck_of
from samedeal.racing.workers import Workers
from samedeal.solver import review as search
from samedeal.storage.database import Database
from samedeal.storage.races import replays
from samedeal.storage.races.rooms import RoomRow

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

    def message(self) -> Review:
        if not (found := self.found):
            return Review(code=self.room.code, progress=self.progress)
        game = deal(self.room)
        for move in self.log[: found.winnable_after or 0]:
            game.play(move)
        return Review(
            code=self.room.code,
            progress=1,
            finding=found.finding,
            winnable_after=found.winnable_after,
            losing_move=found.losing_move,
            line=film(game, ((n * LINE_PACE, move) for n, move in enumerate(found.line, 1))) if found.line else None,
            parting=self.parting,
        )


class Reviews:
    def __init__(self, database: Database, workers: Workers, background: Background, most_waiting: int) -> None:
        self._database = database
        self._workers = workers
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
        return case.message()

    async def _search(self, case: _Case) -> None:
        room, bisection = case.room, search.Bisection(case.log)
        try:
            while (after := bisection.next_probe()) is not None:
                position = room.game, deck_of(room), room.undo == "free", case.log, after
                bisection.record(after, await self._workers.run(search.probe, *position))
                done = bisection.probes_done
                case.progress = max(case.progress, done / (done + bisection.probes_left + 1))
                _tell(case, case.message().encode())
            await self._database.write(replays.cache_review, case.seat_id, asdict(bisection.result()))
            case.found = bisection.result()
            _tell(case, case.message().encode())
        except Refused as refusal:
            _tell(case, refusal.as_error().encode())
        finally:
            del self._open[case.seat_id]


def _tell(case: _Case, frame: bytes) -> None:
    for member in case.audience:
        member.send(frame)


def _read_case(connection: Connection, code: str, player_id: int) -> _Case:
    state = unsealed(connection, code)
    seat, first = seat_in(state, player_id), min(state.seats, key=lambda seat: seat.rank or 0)
    log = [move for _, move in timed_moves(connection, seat)]
    parting = None
    if first is not seat and (fork := search.parting(log, [move for _, move in timed_moves(connection, first)])):
        parting = Parting(winner=first.player, after=fork.after, mine=fork.mine, theirs=fork.theirs)
    if seat.ending == "won":
        return _Case(state.room, seat.id, log, parting, search.Review("won", len(log)))
    cached = replays.cached_review(connection, seat.id)
    return _Case(state.room, seat.id, log, parting, search.Review(**cached) if cached else None)
