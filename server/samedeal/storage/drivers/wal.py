"""Keeps SQLite's write-ahead log short.

SQLite starts its log again only at a moment when nobody is reading it, and reads that overlap leave no such moment.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent import futures
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from samedeal.storage.database import Lane, T

LOG_PAGES = 5000
"""Moves rewrite the same few pages again and again, so a longer log means less copying out of it."""
LONGEST_BYTES = 32 * 2**20
"""Well above `LOG_PAGES`, so that it is reached only when SQLite could not start again by itself."""
DRAIN_SECONDS: dict[Lane, float] = {"heavy": 10, "read": 1}
"""How long each lane may stay shut for its reads to end. Quick reads go on until the heavy ones have ended."""
OTHERS_SECONDS = 0.1
"""How long moves may wait for the reads of other processes."""
RETRY_SECONDS = 5


class WriteAheadLog:
    def __init__(self, database: Path, writer: futures.Executor) -> None:
        self._database = database
        self._file = Path(f"{database}-wal")
        self._writer = writer
        self._open = {lane: asyncio.Event() for lane in DRAIN_SECONDS}
        self._reading: dict[Lane, set[futures.Future[Any]]] = {lane: set() for lane in DRAIN_SECONDS}
        self._emptying: asyncio.Task[None] | None = None
        self._open_lanes()

    async def admit(self, lane: Lane, begin: Callable[[], futures.Future[T]]) -> futures.Future[T]:
        """Begin a read, as soon as the log is not being emptied."""
        await self._open[lane].wait()
        reading = begin()
        self._reading[lane].add(reading)
        reading.add_done_callback(self._reading[lane].discard)
        return reading

    def keep_short(self) -> None:
        """Called at every write."""
        if self._emptying is None or self._emptying.done():
            with suppress(FileNotFoundError):
                if self._file.stat().st_size > LONGEST_BYTES:
                    self._emptying = asyncio.create_task(self._empty())

    def close(self) -> None:
        if self._emptying:
            self._emptying.cancel()

    async def _empty(self) -> None:
        """It is reads that wait for each other here. Writes go on until the log can be emptied at once."""
        try:
            emptied = await self._drain() and await asyncio.wrap_future(self._writer.submit(self._checkpoint))
        finally:
            self._open_lanes()
        if not emptied:  # a backup, perhaps
            await asyncio.sleep(RETRY_SECONDS)

    async def _drain(self) -> bool:
        for lane, seconds in DRAIN_SECONDS.items():
            self._open[lane].clear()
            if (await asyncio.to_thread(futures.wait, self._reading[lane].copy(), seconds)).not_done:
                return False
        return True

    def _checkpoint(self) -> bool:
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self._database, timeout=OTHERS_SECONDS)) as db:
            db.execute("PRAGMA synchronous = FULL")
            busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not busy
        return False  # the disk is full or the file is locked, which every write reports

    def _open_lanes(self) -> None:
        for lane in self._open.values():
            lane.set()
