"""A real server that runs out of file descriptors says so, carries on, and recovers."""

import json
from contextlib import AsyncExitStack

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from tests.faults.crowd import until
from tests.support.raw import Caller
from tests.support.servers import Samedeal
from tests.support.wire import Guest, fetch, start_race

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="only Linux can change another process's limit")
LIMIT = 200


def logged(server):
    return [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]


async def test_a_full_server_says_so_and_still_deals_to_those_inside(database_url):
    with Samedeal(database_url=database_url, hello_seconds=100) as server:
        process = psutil.Process(server.process.pid)
        process.rlimit(psutil.RLIMIT_NOFILE, (LIMIT, LIMIT))
        ann, before = await Guest.arrive(server.url), process.num_fds()
        async with AsyncExitStack() as stack:
            with pytest.raises(InvalidStatus) as refused:
                while True:
                    stack.push_async_callback((await Guest.connect(server.url)).close)
            assert refused.value.response.status_code == 503
            assert b"the server is full" in refused.value.response.body
            for _ in range(LIMIT):
                await stack.enter_async_context(Caller(server.port))
            await start_race(ann, game="sir-tommy", bots=["easy"])  # which starts worker processes
        await until(lambda: process.num_fds() < before + 40)
        await (await Guest.arrive(server.url)).close()
        await ann.close()
        events = logged(server)
    assert {event["event"] for event in events} == {"out of file descriptors, so new connections are refused"}
    assert events[0]["limit"] == LIMIT
    assert "ulimit -n" in events[0]["remedy"]


async def test_with_no_descriptor_at_all_it_says_so_and_recovers():
    with Samedeal() as server:
        ann, process = await Guest.arrive(server.url), psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_NOFILE)
        process.rlimit(psutil.RLIMIT_NOFILE, (3, usual[1]))
        await until(lambda: "out of file descriptors" in server.log)
        await ann.ask("ping")
        process.rlimit(psutil.RLIMIT_NOFILE, usual)
        assert (await fetch(f"{server.url}/readyz")).status == 200
        await ann.close()
