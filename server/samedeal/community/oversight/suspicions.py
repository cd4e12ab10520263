"""Finds results that a moderator should look at. A suspicion changes nothing by itself.

Each result is screened once, some seconds after its room closed, at the same cost however large the field.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import takewhile
from statistics import median_low
from typing import NamedTuple

from sqlalchemy import Connection

from samedeal.clock import HOUR, SECOND
from samedeal.community.boards import board_key, from_daily_score
from samedeal.community.oversight import lines
from samedeal.community.pacing import gently
from samedeal.engine import Score, new_game
from samedeal.storage.community import boards, players
from samedeal.storage.database import Database
from samedeal.storage.oversight import cases, log, screening
from samedeal.storage.oversight.cases import CaseRow
from samedeal.storage.oversight.screening import Unscreened
from samedeal.storage.races import journal, rooms

BATCH = 50
SETTLING = 10 * SECOND
"""Results can be committed out of order. After this long, none with a lower id is still to come."""
LINES_KEPT = 24 * HOUR
"""After a round's end, which leaves time for its last attempts."""
LEADERS, FEWEST_LEADERS = 20, 10
FAR_BEYOND = 3
"""How many times as quick as the median of the leaders."""
TRUSTED_FOR = 30 * 24 * HOUR
"""Once a player's time has been dismissed as honest. The best player on a small site is far beyond it every day."""


class _Line(NamedTuple):
    digest: str
    character: lines.Character | None
    """Worked out only for a suspect: a person whose line has been played before."""


def field_time(leading_times: Sequence[int]) -> int | None:
    """What a time is compared with, once enough players have won."""
    return median_low(leading_times) if len(leading_times) >= FEWEST_LEADERS else None


async def sweep(database: Database) -> int:
    """Returns when the next result can be due."""
    while True:
        now = database.clock.now()
        waiting = await database.read(screening.unscreened, BATCH)
        if not (batch := _settled(waiting, now)):
            return (waiting[0].closed_at if waiting else now) + SETTLING
        won_by = await gently(database.read_heavily(_lines, batch))
        await gently(database.write(_screen, batch, won_by))


def _settled(waiting: list[Unscreened], now: int) -> list[Unscreened]:
    return list(takewhile(lambda result: result.closed_at + SETTLING <= now, waiting))


def _wins(batch: list[Unscreened]) -> list[Unscreened]:
    """Earliest first. A run that was too fast is nobody's suspect, but it can be what a suspect copied."""
    wins = [each for each in batch if Score(each.cards, each.time).won and (each.ranked or each.too_fast)]
    return sorted(wins, key=lambda win: (win.closed_at, win.time))


def _lines(connection: Connection, batch: list[Unscreened]) -> dict[int, _Line]:
    """Only whole lines are compared, because honest players share long openings."""
    won_by: dict[int, _Line] = {}
    for win in _wins(batch):
        moves = [entry.move for entry in journal.load_run(connection, win.attempt_id) if entry.move]
        if not (line := lines.line_of(moves)):
            continue
        deal = f"round {win.round_id}" if win.round_id else f"room {win.room_id}"
        digest, character = sha256(" ".join([deal, *line]).encode()).hexdigest()[:32], None
        is_known = screening.first_with(connection, digest) or any(each.digest == digest for each in won_by.values())
        if is_known and not (win.too_fast or win.program) and (room := rooms.by_id(connection, win.room_id)):
            character = lines.character(new_game(win.game, deck=room.deal.cards), moves)
        won_by[win.attempt_id] = _Line(digest, character)
    return won_by


def _screen(connection: Connection, now: int, batch: list[Unscreened], won_by: dict[int, _Line]) -> None:
    if not screening.claim(connection, batch[0].after, batch[-1].id):
        return
    wins = _wins(batch)
    found = [*_copies(connection, now, wins, won_by), *_outliers(connection, now, wins)]
    screening.forget_lines(connection, batch[0].closed_at)
    suspects = {player.id: player for player in players.lock_each(connection, {case.player_id for case in found})}
    for case in found:
        suspect = suspects[case.player_id]
        if suspect.listed and not suspect.program and _is_news(connection, now, case):
            case.name = suspect.name
            cases.add(connection, case)


def _is_news(connection: Connection, now: int, case: CaseRow) -> bool:
    if cases.has_twin(connection, case):
        return False
    return case.kind != "outlier" or not (
        cases.any_open(connection, case.player_id, case.kind)
        or log.was_dismissed(connection, case.player_id, case.kind, since=now - TRUSTED_FOR)
    )


def _copies(connection: Connection, now: int, wins: list[Unscreened], won_by: dict[int, _Line]) -> Iterator[CaseRow]:
    for win in wins:
        if line := won_by.get(win.attempt_id):
            first = _first(connection, line.digest, win)
            if first != win.attempt_id and _is_worth_a_look(connection, line, win):
                yield CaseRow(
                    kind="copied",
                    player_id=win.player_id,
                    attempt_id=win.attempt_id,
                    original_id=first,
                    obvious=line.character == "obvious",
                    opened_at=now,
                )


def _is_worth_a_look(connection: Connection, line: _Line, win: Unscreened) -> bool:
    """Good players share obvious lines all the time, so a round raises just one, and a race raises none."""
    if line.character == "obvious" and win.round_id:
        return _first(connection, f"an obvious line in round {win.round_id}", win) == win.attempt_id
    return line.character == "distinctive"


def _first(connection: Connection, digest: str, win: Unscreened) -> int:
    """The attempt that had it first, which may be this one."""
    if first := screening.first_with(connection, digest):
        return first
    screening.keep_line(connection, digest, win.attempt_id, (win.round_ends_at or win.closed_at) + LINES_KEPT)
    return win.attempt_id


def _outliers(connection: Connection, now: int, wins: list[Unscreened]) -> Iterator[CaseRow]:
    """The top of each board is judged again, because a time may be set before there is a field to compare it with."""
    for board in sorted({_board_of(win) for win in wins}):
        leaders = boards.View(connection, board, None).after(boards.Place(-1, 0), LEADERS)
        winners = [leader for leader in leaders if from_daily_score(leader.score).won]  # whose scores are their times
        usual = field_time([winner.score for winner in winners])
        for winner in winners:
            if usual and winner.score * FAR_BEYOND < usual:
                yield CaseRow(
                    kind="outlier",
                    player_id=winner.player_id,
                    attempt_id=screening.attempt_in(connection, winner.code, winner.player_id),
                    field_time=usual,
                    opened_at=now,
                )


def _board_of(win: Unscreened) -> str:
    return board_key("daily", win.game, day=win.day) if win.kind == "daily" else board_key("fastest", win.game)
