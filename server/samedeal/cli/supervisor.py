"""`--workers`: several nodes on one port, each replaced if it dies."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from samedeal.cli.failure import Failure
from samedeal.logs import configure_logs
from samedeal.racing.workers import deaf_to_ctrl_c

RETRY_SECONDS = 1
"""Between the starts of a worker that keeps failing, as it does while the database is down."""
log = logging.getLogger(__name__)


class Worker:
    def __init__(self, bound: socket.socket, number: int) -> None:
        self.started = time.monotonic()
        self._news, theirs = multiprocessing.Pipe(duplex=False)
        self.process = multiprocessing.get_context("spawn").Process(target=_work, args=(bound, number, theirs))
        with theirs, deaf_to_ctrl_c():
            self.process.start()

    def failure(self) -> str | None:
        """Waits until the worker serves, or has said why it cannot."""
        with self._news, suppress(EOFError):
            return str(self._news.recv()) or None
        return "a worker died as it was starting"


def supervise(bound: socket.socket, count: int, ready: Callable[[], None]) -> None:
    """Serve until SIGINT or SIGTERM."""
    configure_logs()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            workers = [Worker(bound, number) for number in range(count)]
            for worker in workers:
                if failure := worker.failure():
                    raise Failure(failure)
            ready()
            while True:
                _replace_dead(workers, bound)
    finally:
        _stop_all(bound)


def _replace_dead(workers: list[Worker], bound: socket.socket) -> None:
    wait([worker.process.sentinel for worker in workers])
    for number, worker in enumerate(workers):
        if not worker.process.is_alive():
            log.warning("a worker ended and is being replaced", extra={"status": worker.process.exitcode})
            time.sleep(max(0, worker.started + RETRY_SECONDS - time.monotonic()))
            workers[number] = Worker(bound, number)
            if failure := workers[number].failure():
                log.error("a worker could not start", extra={"cause": failure})


def _stop_all(bound: socket.socket) -> None:
    for name in signal.SIGINT, signal.SIGTERM:
        signal.signal(name, signal.SIG_IGN)
    bound.close()
    workers = multiprocessing.active_children()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join()


def _work(bound: socket.socket, number: int, news: Connection) -> None:
    from samedeal.cli.process import run_node  # the supervisor itself needs none of the server

    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    try:
        run_node(bound, lambda: news.send(""), number)
    except Failure as failure:
        news.send(failure.cause)


def _stop_with_the_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()  # however it ends, even by kill -9
        os.kill(os.getpid(), signal.SIGTERM)
