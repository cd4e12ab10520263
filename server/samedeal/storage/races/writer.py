"""Commits every waiting move together."""

import asyncio
import logging
import time
from operator import itemgetter
from typing import Protocol

from samedeal.protocol.errors import Refused
from samedeal.storage.database import Database
from samedeal.storage.races import journal
from samedeal.storage.races.entry import Entry

LONGEST_PAUSE = 0.015
PAUSE_PER_ENTRY = 0.002
"""A lone move is committed at once. A crowd makes the next batch wait, since a commit costs far more than a row."""
log = logging.getLogger(__name__)


class Author(Protocol):
    """Hears exactly once what became of an entry."""

    def stored(self, entry: Entry) -> None: ...

    def overtaken(self, entries: list[Entry]) -> None:
        """Something else has that place in the log, which now reads so."""

    def failed(self, entry: Entry, refusal: Refused) -> None:
        """The entry may or may not be stored. Whatever is next offered for its place will find out."""


class JournalWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Entry, Author]] = []
        self._woken = asyncio.Event()
        self._idle = asyncio.Event()
        self.commits = 0
        self.entries = 0

    def append(self, entry: Entry, author: Author) -> None:
        if not self._waiting:
            self._woken.set()
            self._idle.clear()
        self._waiting.append((entry, author))

    async def run(self) -> None:
        while True:
            if not self._waiting:
                self._idle.set()
                self._woken.clear()
                await self._woken.wait()
            batch, self._waiting = self._waiting, []
            next_due = time.monotonic() + min((len(batch) - 1) * PAUSE_PER_ENTRY, LONGEST_PAUSE)
            await self._commit(batch)
            await self._gather_until(next_due)

    async def _gather_until(self, due: float) -> None:
        """Let the next batch build up.

        Its moves cannot be answered before then anyway, and waking for each one costs more than the move itself. So
        unless a transaction needs the event loop, the loop sleeps too, and then reads all the sockets in one go.
        """
        await asyncio.sleep(0)  # the acknowledgements go out first
        while (left := due - time.monotonic()) > 0:
            if self._database.under_way:
                await asyncio.sleep(min(left, PAUSE_PER_ENTRY))
            else:
                time.sleep(left)  # noqa: ASYNC251
                await asyncio.sleep(0)

    async def flush(self) -> None:
        """Wait until nothing is waiting."""
        await self._idle.wait()

    async def _commit(self, batch: list[tuple[Entry, Author]]) -> None:
        entries = sorted((entry for entry, _ in batch), key=itemgetter(0))
        try:
            overtaken = await self._database.write_urgently(
                lambda connection: journal.append_or_read_back(connection, entries)
            )
        except Exception as error:
            if not isinstance(error, Refused):
                log.exception("a batch of moves failed")
            for entry, author in batch:
                author.failed(entry, Refused("unavailable", "the server could not store that move: try it again"))
            return
        self.commits += 1
        self.entries += len(batch)
        for entry, author in batch:
            try:
                if entry.attempt_id in overtaken:
                    author.overtaken(overtaken[entry.attempt_id])
                else:
                    author.stored(entry)
            except Exception:
                log.exception("acknowledging a move failed")
