"""Processes for work that must stay off the event loop. They start when first needed and yield the CPU to moves."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import TypeVar, TypeVarTuple, cast

from samedeal.protocol.errors import Refused

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
TRIES = 3
EXIT_SECONDS = 0.5
"""How long a process is given to end by itself, so that the log has its own status."""
log = logging.getLogger(__name__)


class Workers:
    """A thread waits on each process, so a death costs only that one's job, and the rest queue in this process."""

    def __init__(self, size: int, *, niceness: int) -> None:
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(size, "worker")
        self._workers: dict[int, _Worker] = {}
        """By the id of their threads."""
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Jobs are taken in turn. Cancelling drops one that has not started, and leaves one that has to finish."""
        try:
            outcome = self._threads.submit(self._persist, partial(job, *arguments))
        except RuntimeError as error:  # there is no memory for another thread
            log.warning("a worker process could not start", extra={"cause": str(error)})
            raise _unavailable() from error
        return await asyncio.wrap_future(outcome)

    def _persist(self, job: Callable[[], T]) -> T:
        """A job whose process dies is given to a new one."""
        thread = threading.get_ident()
        for _ in range(TRIES):
            worker = self._workers[thread] = self._workers.get(thread) or self._start()
            try:
                return worker.run(job)
            except (EOFError, OSError, MemoryError) as error:
                ending = self._workers.pop(thread).stop()
                if self._held_end.closed:
                    break
                cause = "it ran out of memory" if isinstance(error, MemoryError) else ending
                log.warning("a worker process died and is being replaced", extra={"cause": cause})
        raise _unavailable()

    def _start(self) -> "_Worker":
        try:
            return _Worker(self._lifeline, self._niceness)
        except (OSError, MemoryError) as error:
            log.warning("a worker process could not start", extra={"cause": str(error) or "out of memory"})
            raise _unavailable() from error

    async def close(self) -> None:
        self._held_end.close()
        await asyncio.to_thread(self._clear_up)

    def _clear_up(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        while self._workers:
            self._workers.popitem()[1].stop()
        self._lifeline.close()


class _Worker:
    def __init__(self, lifeline: Connection, niceness: int) -> None:
        self._line, theirs = multiprocessing.Pipe()
        spawning = multiprocessing.get_context("spawn")
        self._process = spawning.Process(target=_work, args=(theirs, lifeline, niceness), daemon=True)
        with theirs, deaf_to_ctrl_c():
            self._process.start()

    def run(self, job: Callable[[], T]) -> T:
        self._line.send(job)
        result, error = self._line.recv()
        if error:
            raise error
        return cast(T, result)

    def stop(self) -> str:
        """Says how it ended."""
        self._line.close()
        self._process.join(EXIT_SECONDS)
        self._process.kill()
        self._process.join()
        status = self._process.exitcode or 0
        return f"it was ended by signal {-status}" if status < 0 else f"it ended with status {status}"


def _unavailable() -> Refused:
    return Refused("unavailable", "the server cannot run its solver just now: try again shortly")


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


def _work(line: Connection, lifeline: Connection, niceness: int) -> None:
    _settle_in(lifeline, niceness)
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            line.send(_outcome(line.recv()))


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        return None, error


def _settle_in(lifeline: Connection, niceness: int) -> None:
    def die_with_the_server() -> None:
        wait([lifeline])  # its other end closes however the server ends, even by kill -9
        os._exit(0)

    threading.Thread(target=die_with_the_server, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
