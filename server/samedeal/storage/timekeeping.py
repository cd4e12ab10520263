"""Keeps every process to one time, which a restart does not turn back even if the clock behind it has been."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from samedeal.clock import HOUR, PACE, SECOND, Clock, machine_time
from samedeal.protocol.errors import Refused
from samedeal.storage.database import Database, upsert
from samedeal.storage.schema.races import attempts, journal, rooms, rounds, server_time

NOTED_LEAD = SECOND // 2
"""Once server time is this far ahead of its source, other processes have to be told."""
FRESH = 10 * SECOND
"""Time is counted on from a note for this long. A longer gap is more likely the source being put right."""
BELIEVED_LEAD = 24 * HOUR
"""A stored time further ahead than this came from a clock with the wrong date, which must not bind a site for ever."""
STOP_SECONDS = 1
log = logging.getLogger(__name__)


class _Reading(NamedTuple):
    instant: int
    source: int


class Timekeeper:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ahead = False

    async def set_clock(self) -> None:
        """Before anything is timed: go on from the latest time that the site is known to have reached."""
        reading = await self._read()
        self._database.clock.reach(await self._database.read(_latest_stamp, reading.source + BELIEVED_LEAD))

    async def keep_time(self) -> None:
        """Every second. It writes nothing unless the source has been set back."""
        reading = await self._read()
        lead = reading.instant - reading.source
        was_ahead, self._ahead = self._ahead, lead > NOTED_LEAD
        if self._ahead:
            if not was_ahead:
                log.warning("the clock was set back", extra={"seconds": round(lead / SECOND, 1)})
            await self._database.write(_note, reading)

    async def note_stop(self) -> None:
        """The clock may be set back before the next start, as it can be when a machine reboots."""
        with suppress(Refused, TimeoutError):
            async with asyncio.timeout(STOP_SECONDS):
                await self._database.write(_note, await self._read())

    async def _read(self) -> _Reading:
        return await self._database.read(_read, self._database.clock)


def _read(connection: Connection, clock: Clock) -> _Reading:
    """Catches the clock up with its source and with the last note. A slow query can only understate its lead."""
    note = connection.execute(select(server_time)).first()
    instant = clock.reckoned()
    if connection.dialect.name == "sqlite":
        clock.reach(source := machine_time())
    else:
        clock.follow(source := connection.execute(select(func.clock_timestamp())).scalar_one().timestamp() * SECOND)
    if note and note.instant < source + BELIEVED_LEAD:
        age = source - note.source
        clock.reach(note.instant + (age * PACE if 0 < age < FRESH else 0))
    return _Reading(instant, int(source))


def _note(connection: Connection, now: int, reading: _Reading) -> None:
    insert = upsert(connection, server_time).values(id=1, **reading._asdict())
    connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=reading._asdict()))


def _latest_stamp(connection: Connection, before: int) -> int:
    """A process that was killed left no note. Bots' moves are left out, as they are stored before they are made."""
    moved_at = rooms.c.starts_at + journal.c.at
    moves = (
        select(func.max(moved_at))
        .select_from(rooms.join(attempts).join(journal, journal.c.attempt_id == attempts.c.id))
        .where(rooms.c.closed_at.is_(None), attempts.c.player_id.is_not(None), journal.c.at > 0, moved_at < before)
    )
    changes = (select(func.max(stamp)).where(stamp < before) for stamp in (rooms.c.changed_at, rounds.c.unsealed_at))
    return max(connection.scalar(latest) or 0 for latest in (moves, *changes))
