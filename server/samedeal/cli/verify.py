"""`samedeal verify`."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import typer

from samedeal.cli.records import RecordFile, complain, read_records
from samedeal.engine import EngineError, Finish, Score, commitment, is_too_fast, places, score, split_moves

if TYPE_CHECKING:
    from samedeal.protocol.records import Record

MAX_MOVES = 50_000
"""Each costs a kilobyte while it can be taken back. The server ends an attempt long before."""


class Untrue(ValueError):
    """A record says something that did not happen, or that nothing in it bears out."""


def verify(file: RecordFile = None) -> None:
    """Replay records, and check each commitment, deal, move and result. Exits 1 if any is wrong."""
    records = faults = 0
    race: Race | None = None
    for number, record in read_records(file):
        records += 1
        if isinstance(record, str):
            faults += _report({number: record})
            continue
        if race and (race.is_whole or record.race != race.first.race):
            faults, race = faults + race.close(), None
        if race is None and record.race is not None:
            race = Race(number, record)
        try:
            result = replay(record)
            if record.too_fast:
                print(f"Line {number} is rightly marked as faster than a person can decide.")
            if race:
                race.add(number, record, result)
            elif record.rank is not None:
                print(f"The rank on line {number} is not checked: the record names no race.")
        except (Untrue, EngineError) as error:
            faults += _report({number: str(error)})
            if race:
                race.faulty += 1
    faults += race.close() if race else 0
    if faults or not records:
        complain(f"{faults:,} of {_records(records)} failed." if records else "There is no record to verify.")
        raise typer.Exit(1)
    print(f"{_records(records)} verified.")


def replay(record: "Record") -> Score | None:
    """Check all that one record says by itself, and return its score if it has move times."""
    if record.commitment is not None:
        if record.seed is None:
            raise Untrue("there is a commitment, but no seed to check it against")
        if commitment(record.seed) != record.commitment:
            raise Untrue(f"the commitment does not match the seed, whose SHA-256 is {commitment(record.seed)}")
    game, moves = record.deal(), split_moves(record.moves)
    if len(moves) > MAX_MOVES:
        raise Untrue(f"it has more than {MAX_MOVES:,} moves, which is too many to replay")
    start, counts = game.cards, []
    for number, move in enumerate(moves, 1):
        try:
            game.play(move)
        except EngineError as error:
            raise Untrue(f"move {number}, {move[:20]!r}: {error}") from error
        counts.append(game.cards)
    _check_claim("won", record.won, game.won)
    _check_claim("cards", record.cards, game.cards)
    if record.times is None:
        if record.time is not None or record.too_fast:
            claim = "pace" if record.time is None else "time"
            raise Untrue(f"it claims a {claim}, but has no times of moves to check that against")
        return None
    result = score(zip(_checked_times(record.times, len(counts)), counts, strict=True), start=start)
    _check_claim("time", record.time, result.time)
    if record.too_fast is not None:
        _check_claim("too_fast", record.too_fast, is_too_fast(record.deal(), game.moves, max(record.times, default=0)))
    return result


class Race:
    """The records of one race, while they follow each other."""

    def __init__(self, line: int, first: "Record") -> None:
        self.line, self.first = line, first
        self.sound = self.faulty = 0
        self._timed: list[tuple[int, int | None, Finish]] = []

    @property
    def is_whole(self) -> bool:
        return self.sound + self.faulty == self.first.players

    def add(self, line: int, record: "Record", result: Score | None) -> None:
        for what, ours, theirs in (
            ("game", record.game, self.first.game),
            ("deal", record.cards_dealt(), self.first.cards_dealt()),
            ("commitment", record.commitment, self.first.commitment),
            ("undo rule", record.undo, self.first.undo),
            ("number of players", record.players, self.first.players),
        ):
            if ours != theirs:
                raise Untrue(f"its {what} differs from that of line {self.line}, in the same race")
        self.sound += 1
        if result and record.players:
            self._timed.append((line, record.rank, _finish(record, result)))

    def close(self) -> int:
        """Check the ranks if every record is here, say what was found, and return the number of false ranks."""
        if self.faulty:
            return 0
        if len(self._timed) == self.first.players:
            if faults := _report(dict(self._false_ranks())):
                return faults
            ranking = "ranks right"
        else:
            ranking = "ranks not checked, which takes every record of the race together, with move times"
        promise = f"commitment {self.first.commitment}" if self.first.commitment else "no commitment"
        print(f"Race {(self.first.race or '')[:20]!a}: {_records(self.sound)}, one deal, {promise}, {ranking}.")
        return 0

    def _false_ranks(self) -> Iterator[tuple[int, str]]:
        earned = places([result for _, _, result in self._timed])
        for (line, claimed, _), rank in zip(self._timed, earned, strict=True):
            if claimed not in (None, rank):
                yield line, f"it claims rank {claimed}, but the race's records give {rank}"


def _finish(record: "Record", result: Score) -> Finish:
    if record.kind in ("bot", "ghost"):
        return Finish(result, "stand-in")
    return Finish(result, "program" if record.program else "person", bool(record.too_fast))


def _checked_times(times: list[int], moves: int) -> list[int]:
    if len(times) != moves:
        raise Untrue(f"the number of times, {len(times)}, is not the number of moves, {moves}")
    for number, (earlier, later) in enumerate(pairwise(times), 2):
        if later < earlier:
            raise Untrue(f"move {number} is timed before move {number - 1}")
    return times


def _check_claim(name: str, claimed: int | None, actual: int) -> None:
    if claimed not in (None, actual):
        raise Untrue(f"it claims {name} {json.dumps(claimed)}, but the moves give {json.dumps(actual)}")


def _report(faults: dict[int, str]) -> int:
    for line, cause in faults.items():
        complain(f"line {line}: {cause}")
    return len(faults)


def _records(count: int) -> str:
    return "1 record" if count == 1 else f"{count:,} records"
