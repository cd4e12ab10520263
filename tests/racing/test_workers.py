import asyncio
import os
import threading
import time

import pytest

from samedeal.protocol.errors import Refused
from samedeal.racing.workers import Workers


@pytest.fixture
async def workers():
    yield (started := Workers(1, niceness=5))
    await started.close()


def causes(caplog):
    return {record.cause for record in caplog.records}


async def test_a_dead_worker_is_replaced(workers, caplog):
    first = await workers.run(os.getpid)
    assert await workers.run(os.nice, 0) == min(os.nice(0) + 5, 19)
    os.kill(first, 9)
    assert await workers.run(os.getpid) not in (first, os.getpid())
    assert causes(caplog) == {"it was ended by signal 9"}


@pytest.mark.parametrize(
    ("job", "cause"), [((os._exit, 3), "it ended with status 3"), ((bytearray, 2**62), "it ran out of memory")]
)
async def test_a_job_that_every_worker_dies_of_is_refused(workers, caplog, job, cause):
    with pytest.raises(Refused, match="try again shortly"):
        await workers.run(*job)
    assert causes(caplog) == {cause}
    assert await workers.run(abs, -1) == 1


async def test_a_jobs_own_error_costs_no_process(workers):
    first = await workers.run(os.getpid)
    with pytest.raises(ValueError, match="patience"):
        await workers.run(int, "patience")
    assert await workers.run(os.getpid) == first


async def test_with_no_memory_for_a_thread_a_job_is_refused(workers, caplog):
    usual = threading.stack_size(2**60)
    try:
        with pytest.raises(Refused):
            await workers.run(abs, -1)
    finally:
        threading.stack_size(usual)
    assert causes(caplog) == {"can't start new thread"}
    assert await workers.run(abs, -1) == 1


async def test_cancelling_drops_the_jobs_that_have_not_started(workers, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    running = asyncio.create_task(workers.run(gate.read_text))
    waiting = [asyncio.create_task(workers.run((tmp_path / str(number)).touch)) for number in range(3)]
    with await asyncio.to_thread(gate.open, "w"):
        for task in running, *waiting:
            task.cancel()
        await asyncio.wait(waiting)
    assert await workers.run(os.listdir, tmp_path) == ["gate"]


async def test_closing_does_not_wait_for_a_job(workers, caplog):
    job = asyncio.create_task(workers.run(time.sleep, 3600))
    await asyncio.sleep(0.05)
    await workers.close()
    await asyncio.gather(job, return_exceptions=True)
    assert not caplog.records
