"""The file is locked by another program, or cannot grow."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from samedeal_client import Client, SamedealError
from tests.faults.crowd import racing, until


async def refuses_clearly(server, crowd):
    """And acknowledges nothing meanwhile."""
    with pytest.raises(SamedealError, match=r"cannot reach its storage.*unavailable"):
        await Client(server.url, "Newcomer").open()
    acknowledged, refused = crowd.moves.total(), crowd.trouble["unavailable"]
    await until(lambda: crowd.trouble["unavailable"] > refused)
    assert crowd.moves.total() == acknowledged
    assert all(player.online for player in crowd.players)


async def test_a_locked_file(nodes, sqlite_url):
    [server] = await nodes(sqlite_url)
    async with racing([server.url], sqlite_url, tables=2) as crowd:
        with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"), timeout=30)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            await refuses_clearly(server, crowd)
    assert "database is locked" in server.log


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit the files of a running process")
async def test_a_full_disk(nodes, sqlite_url):
    [server] = await nodes(sqlite_url)
    process = psutil.Process(server.process.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    async with racing([server.url], sqlite_url) as crowd:
        process.rlimit(psutil.RLIMIT_FSIZE, (0, roomy[1]))  # every write to a file fails, the log's too
        await refuses_clearly(server, crowd)
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        await crowd.closes_a_race()
