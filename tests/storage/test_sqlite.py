"""The library's version, and the write-ahead log."""

import asyncio
import sqlite3
import time
from contextlib import closing
from itertools import count, pairwise

import pytest
from sqlalchemy import text

from samedeal.storage.drivers import wal
from tests.faults.ledger import open_database
from tests.ops.command import refused_start

LONGEST = 2**20
ROW = 50_000


@pytest.mark.parametrize("version", [(3, 34, 1), (3, 35, 4)])
def test_an_old_sqlite_stops_the_start(tmp_path, monkeypatch, version):
    name = ".".join(map(str, version))
    posing = f"import sqlite3; sqlite3.sqlite_version_info, sqlite3.sqlite_version = {version}, {name!r}"
    (tmp_path / "sitecustomize.py").write_text(posing)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert f"this Python has SQLite {name}, and Samedeal needs 3.35.5" in refused_start(tmp_path)
    assert not (tmp_path / "samedeal.db").exists()


@pytest.fixture
async def database(sqlite_url, monkeypatch):
    monkeypatch.setattr(wal, "LONGEST_BYTES", LONGEST)
    monkeypatch.setattr(wal, "RETRY_SECONDS", 0.05)
    async with open_database(sqlite_url) as database:
        await database.write(lambda db, now: db.execute(text("CREATE TABLE filler AS SELECT '' AS bytes")))
        yield database


async def write(database, file):
    """Returns the size of the log."""
    await database.write_urgently(lambda db: db.execute(text(f"UPDATE filler SET bytes = randomblob({ROW})")))
    await asyncio.sleep(0.002)
    return file.with_name("samedeal.db-wal").stat().st_size


async def test_the_log_stays_short_under_reads_that_always_overlap(database, tmp_path):
    turns, latest = count(1), 0

    def read_until_relieved(connection):
        nonlocal latest
        connection.execute(text("SELECT count(*) FROM filler")).all()
        latest = mine = next(turns)
        deadline = time.monotonic() + 0.2  # longer than a checkpoint would wait
        while latest < mine + 2 and time.monotonic() < deadline:
            time.sleep(0.005)

    async def keep_reading(read):
        while writing:
            await read(read_until_relieved)

    writing = True
    readers = asyncio.gather(*map(keep_reading, (database.read, database.read, database.read_heavily)))
    sizes = [await write(database, tmp_path / "samedeal.db") for _ in range(500)]
    writing = False
    await readers
    assert max(sizes) < 500 * ROW / 2
    assert sum(after < before for before, after in pairwise(sizes)) >= 2


async def test_the_log_shrinks_once_another_programs_long_read_is_over(database, tmp_path):
    file = tmp_path / "samedeal.db"
    with closing(sqlite3.connect(file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM filler")
        while await write(database, file) < 3 * LONGEST:
            assert await database.read(lambda db: db.scalar(text("SELECT length(bytes) FROM filler"))) == ROW
    async with asyncio.timeout(20):
        while await write(database, file) > LONGEST:
            pass
