"""The machine runs short."""

import psutil
import pytest

from tests.support.wire import Guest, gather_room


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a process that is running")
async def test_out_of_files_a_room_goes_back_to_its_lobby_and_can_start_later(nodes, sqlite_url):
    [server] = await nodes(sqlite_url)
    ann = await Guest.arrive(server.url)
    await gather_room(ann)
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (process.num_fds(), hard))
    await ann.send("start")
    assert "solver" in (await ann.expect("error", code="unavailable"))["message"]
    await ann.until_room(phase="lobby", dealing=False)
    [line] = [line for line in server.log.splitlines() if "a worker process could not start" in line]
    assert "Too many open files" in line

    process.rlimit(psutil.RLIMIT_NOFILE, (soft, hard))
    await ann.send("start")
    await ann.expect("board")
    await ann.close()
