"""Finds results that a moderator should look at. A suspicion changes nothing by itself.

Each result is screened once, some seconds after its room closed, at the same cost however large the field.
"""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import takewhile
from statistics import median_low

from sqlalchemy import Connection

from samedeal.clock import HOUR, SECOND
from samedeal.community.boards import board_key, from_daily_score
from samedeal.community.pacing import gently
from samedeal.engine import Score
from samedeal.engine.notation import DRAW, FINISH, UNDO
from samedeal.storage.community import boards, players
from samedeal.storage.database import Database
from samedeal.storage.oversight import cases, screening
from samedeal.storage.oversight.cases import CaseRow
from samedeal.storage.oversight.screening import Unscreened
from samedeal.storage.races import journal

BATCH = 50
SETTLING = 10 * SECOND
"""Results can be committed out of order. After this long, none with a lower id is still to come."""
LINES_KEPT = 24 * HOUR
"""After a round's end, which leaves time for its last attempts."""
SHORTEST_COPY = 30
LEADERS, FEWEST_LEADERS = 20, 10
FAR_BEYOND = 3
"""How many times as quick as the median of the leaders."""


def line_of(moves: Iterable[str]) -> list[str]:
    """The card moves that stood. Draws are left out, since going round the stock again changes nothing."""
    stood: list[str] = []
    for move in moves:
        if move == UNDO:
            del stood[-1:]
        else:
            stood.append(move)
    return [move for move in stood if move not in (DRAW, FINISH)]


def field_time(leading_times: Sequence[int]) -> int | None:
    """What a time is compared with, once enough players have won."""
    return median_low(leading_times) if len(leading_times) >= FEWEST_LEADERS else None


async def sweep(database: Database) -> None:
    while batch := await database.read(_settled, database.clock.now()):
        digests = await gently(database.read_heavily(_digests, batch))
        await gently(database.write(_screen, batch, digests))


def _settled(connection: Connection, now: int) -> list[Unscreened]:
    return list(takewhile(lambda result: result.closed_at <= now - SETTLING, screening.unscreened(connection, BATCH)))


def _wins(batch: list[Unscreened]) -> list[Unscreened]:
    """Earliest first. A run that was too fast is nobody's suspect, but it can be what a suspect copied."""
    wins = [each for each in batch if Score(each.cards, each.time).won and (each.ranked or each.too_fast)]
    return sorted(wins, key=lambda win: (win.closed_at, win.time))


def _digests(connection: Connection, batch: list[Unscreened]) -> dict[int, str]:
    """Only whole lines are compared, because honest players share long openings."""
    digests = {}
    for win in _wins(batch):
        line = line_of(entry.move for entry in journal.load_run(connection, win.attempt_id) if entry.move)
        deal = f"round {win.round_id}" if win.round_id else f"room {win.room_id}"
        if len(line) >= SHORTEST_COPY:
            digests[win.attempt_id] = sha256(" ".join([deal, *line]).encode()).hexdigest()[:32]
    return digests


def _screen(connection: Connection, now: int, batch: list[Unscreened], digests: dict[int, str]) -> None:
    if not screening.claim(connection, batch[0].after, batch[-1].id):
        return
    wins = _wins(batch)
    found = [*_copies(connection, now, wins, digests), *_outliers(connection, now, wins)]
    screening.forget_lines(connection, batch[0].closed_at)
    suspects = {player.id: player for player in players.lock_each(connection, {case.player_id for case in found})}
    for case in found:
        suspect = suspects[case.player_id]
        if suspect.listed and not suspect.program and not cases.has_twin(connection, case):
            case.name = suspect.name
            cases.add(connection, case)


def _copies(connection: Connection, now: int, wins: list[Unscreened], digests: dict[int, str]) -> Iterator[CaseRow]:
    for win in wins:
        if digest := digests.get(win.attempt_id):
            expires_at = (win.round_ends_at or win.closed_at) + LINES_KEPT
            first = screening.first_with_line(connection, digest, win.attempt_id, expires_at)
            if first != win.attempt_id and not win.too_fast:
                yield CaseRow(
                    kind="copied",
                    player_id=win.player_id,
                    attempt_id=win.attempt_id,
                    original_id=first,
                    opened_at=now,
                )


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
