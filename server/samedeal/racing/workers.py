"""Processes for work that must stay off the event loop. They start when first needed and yield the CPU to moves."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import TypeVar, TypeVarTuple

from samedeal.protocol.errors import Refused

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
TRIES = 3
log = logging.getLogger(__name__)


class Workers:
    def __init__(self, size: int, *, niceness: int) -> None:
        self._size = size
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Jobs are taken in turn. One whose worker dies is given to a new one."""
        for _ in range(TRIES):
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._size, multiprocessing.get_context("spawn"), _settle_in, (self._lifeline, self._niceness)
            )
            try:
                with deaf_to_ctrl_c():
                    outcome = asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
                return await outcome
            except BrokenProcessPool:
                if self._pool is pool:
                    log.warning("a worker process died and is being replaced")
                    self._pool = None
        raise Refused("unavailable", "the server's solver keeps failing: try again shortly")

    async def close(self) -> None:
        self._held_end.close()
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)
        self._lifeline.close()


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches every child, and one that is still importing would print a traceback. Start them in here."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # or else the first child would start it, and that unblocks the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in(lifeline: Connection, niceness: int) -> None:
    def die_with_the_server() -> None:
        wait([lifeline])  # its other end closes however the server ends, even by kill -9
        os._exit(0)

    threading.Thread(target=die_with_the_server, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
