"""Server time, when the clock that it follows is set back or jumps forward."""

import asyncio
import time
from contextlib import AsyncExitStack
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import delete, make_url, text

from samedeal.clock import HOUR, SECOND, Clock
from samedeal.storage.drivers.connect import connect
from samedeal.storage.schema.races import server_time
from samedeal.storage.timekeeping import Timekeeper
from tests.support.servers import Samedeal
from tests.support.site import Site
from tests.support.wire import Guest, start_race

UTC = ZoneInfo("UTC")
REAL_TIME = time.time_ns
SHIFTED_PYTHON = """
import pathlib, time
real = time.time_ns
time.time_ns = lambda: real() + int(pathlib.Path("shift").read_text()) * 10**9
"""


def real_now():
    return REAL_TIME() // 1_000_000


def true_to(clock, shift=0):
    """Whether the clock tells the real time, moved on by `shift` seconds."""
    return abs(clock.now() - real_now() - shift * SECOND) < 5 * SECOND


@pytest.fixture
def shift_machine(monkeypatch):
    return lambda seconds: monkeypatch.setattr(time, "time_ns", lambda: REAL_TIME() + seconds * 10**9)


@pytest.fixture
async def process(database_url):
    """`await process()` is the timekeeper and the clock of one more process on the database."""

    async def start():
        database = connect(database_url, Clock(UTC))
        stack.push_async_callback(database.close)
        await database.migrate()
        await (keeper := Timekeeper(database)).set_clock()
        return keeper, database.clock

    async with AsyncExitStack() as stack:
        yield start


@pytest.fixture
async def shift(database_url, shift_machine):
    """`await shift(seconds)` sets the clock that the site follows: the machine's, or PostgreSQL's."""

    async def execute(sql):
        database = connect(database_url, Clock(UTC))
        await database.write(lambda connection, _: connection.execute(text(sql)))
        await database.close()

    async def shift(seconds):
        if database_url.startswith("sqlite"):
            shift_machine(seconds)
            return
        await execute(
            "CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql"
            f" AS 'SELECT pg_catalog.clock_timestamp() + make_interval(secs => {seconds})'"
        )

    if not database_url.startswith("sqlite"):
        await execute(f"ALTER DATABASE {make_url(database_url).database} SET search_path = public, pg_catalog")
    await shift(0)
    return shift


async def test_processes_old_and_new_carry_on_when_the_clock_is_set_back(shift, process, caplog):
    keeper, clock = await process()
    await shift(-30)
    for _ in range(2):
        await keeper.keep_time()
    assert true_to(clock)
    assert caplog.messages == ["the clock was set back"]
    _, newcomer = await process()
    assert true_to(newcomer)

    await shift(0)  # put right again, which is no reason to jump
    await keeper.keep_time()
    assert true_to(clock)


async def test_a_jump_forward_is_followed(shift, process):
    keeper, clock = await process()
    await shift(3600)
    await keeper.keep_time()
    assert true_to(clock, 3600)


def test_the_first_move_after_a_sleep_is_timed_after_it(shift_machine):
    clock = Clock(UTC)
    shift_machine(600)
    assert clock.now() > real_now() + 599 * SECOND


def test_a_clock_that_was_set_back_is_rejoined_in_the_end(monkeypatch, shift_machine):
    clock, monotonic = Clock(UTC), time.monotonic
    shift_machine(17 * 3600 - 30)
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: monotonic() + 17 * 3600)
        assert abs(clock.now() - (real_now() + 17 * HOUR - 30 * SECOND)) < 5 * SECOND


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_with_postgresql_the_machines_own_clock_counts_for_nothing(process, shift_machine):
    shift_machine(3600)
    keeper, clock = await process()
    for seconds in 7200, -30:
        shift_machine(seconds)
        assert true_to(clock)
        await keeper.keep_time()
        assert true_to(clock)


async def test_a_start_goes_on_from_the_stop_unless_the_date_was_wrong(shift, process):
    keeper, clock = await process()
    before = clock.now()
    await keeper.note_stop()
    await shift(-30)
    keeper, clock = await process()
    assert clock.now() >= before

    await shift(365 * 86400)
    await keeper.keep_time()
    await keeper.note_stop()
    await shift(0)
    _, clock = await process()
    assert true_to(clock)


async def test_after_a_crash_time_goes_on_from_the_last_move(database_url, shift):
    async with Site(database_url, clock=Clock(UTC)) as site:
        ann, line = await site.guest(), await site.stock()
        code = await start_race(ann)
        await shift(100)
        await site.nodes[0].timekeeper.keep_time()
        await ann.play(line[0])
    database = connect(database_url, Clock(UTC))
    await database.write(lambda connection, _: connection.execute(delete(server_time)))  # a crash leaves no note
    await database.close()
    await shift(-30)
    async with Site(database_url, clock=Clock(UTC)) as site:
        ann = await site.guest(token=ann.token)
        await ann.ask("join_room", code=code)
        assert ann.room["phase"] == "racing"
        assert 100 * SECOND <= ann.latest["welcome"]["now"] - ann.room["starts_at"] < 160 * SECOND


async def test_a_race_on_a_real_server_outlasts_a_step_back_and_a_kill():
    server = Samedeal()
    (server.folder / "sitecustomize.py").write_text(SHIFTED_PYTHON)
    server.environment["PYTHONPATH"] = str(server.folder)

    def shift(seconds):
        (server.folder / "next").write_text(str(seconds))
        (server.folder / "next").replace(server.folder / "shift")

    shift(0)
    with server:
        ann = await Guest.arrive(server.url)
        code = await start_race(ann, deal="random")
        await ann.play(ann.board["legal"].split()[0])
        shift(-30)
        await ann.play(ann.latest["moved"]["legal"].split()[0])
        assert (await ann.ask("ping"))["now"] > real_now() - 10 * SECOND
        while "the clock was set back" not in server.log:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        server.kill()
        await asyncio.to_thread(server.start)
        ann = await Guest.arrive(server.url, token=ann.token)
        await ann.ask("join_room", code=code)
        assert ann.room["phase"] == "racing"
        await ann.close()
