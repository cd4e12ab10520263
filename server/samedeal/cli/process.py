"""Runs a node as this process's one job."""

import asyncio
import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from sqlalchemy import URL

from samedeal.app import Node
from samedeal.cli.failure import Failure, configuration, explaining
from samedeal.cli.network import cannot_listen, outside_address
from samedeal.clock import Clock
from samedeal.logs import configure_logs
from samedeal.settings import Settings
from samedeal.storage.drivers.claim import Claimed, claim
from samedeal.storage.drivers.connect import describe, file_of
from samedeal.storage.upkeep.backup import check_sound

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

STOP_SECONDS = 9
"""Stopping is cut short after this long, which loses nothing that was acknowledged. Docker waits for 10."""
CHECKED_BYTES = 64 * 2**20
"""Reading the whole of a larger SQLite file would hold up every restart."""
GARBAGE_THRESHOLDS = 200_000, 1, 1
"""Moves make no cycles, yet a collection would visit every position made since the last one. So it is seldom run."""
log = logging.getLogger(__name__)


def run_node(bound: socket.socket, ready: Callable[[], None], number: int = 0) -> None:
    """Serve until SIGINT or SIGTERM. `number` tells a machine's workers apart."""
    configure_logs()
    settings, url = configuration()
    with explaining(url), suppress(asyncio.CancelledError):
        try:
            run(_serve(settings, url, bound, ready, number))
        except Claimed:
            raise Failure(
                f"another server is running on {describe(url)}, and players would be split between the two: "
                "stop it, or give both the same SAMEDEAL_REDIS_URL"
            ) from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            host, port = bound.getsockname()[:2]  # something else began to listen while this was starting
            raise cannot_listen(host, port, error, "--port") from None


async def _serve(settings: Settings, url: URL, bound: socket.socket, ready: Callable[[], None], number: int) -> None:
    _stop_on_signals()
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(claim(url, alone=settings.redis_url is None))
        if url.drivername == "sqlite" and (file := file_of(url)).exists() and file.stat().st_size < CHECKED_BYTES:
            check_sound(file)
        node = Node(settings, Clock(settings.time_zone), outside_address(bound, settings))
        if settings.metrics_port:
            _expose_metrics(node, str(settings.metrics_host), settings.metrics_port + number)
        await stack.enter_async_context(node.serving(bound))
        gc.freeze()
        gc.set_threshold(*GARBAGE_THRESHOLDS)
        ready()
        await asyncio.Future()


def _expose_metrics(node: Node, host: str, port: int) -> None:
    from samedeal.metrics import expose  # imported only where it is used, for a quicker start

    try:
        expose(node, host, port)
    except (OSError, OverflowError) as error:
        raise cannot_listen(host, port, error, "SAMEDEAL_METRICS_PORT") from None


def _stop_on_signals() -> None:
    task = asyncio.current_task()

    def stop() -> None:
        if task and not task.cancelling():
            task.cancel()
            deadline = threading.Timer(STOP_SECONDS, _give_up)
            deadline.daemon = True
            deadline.start()

    for name in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # on Windows, asyncio itself cancels the task at Ctrl-C
            asyncio.get_running_loop().add_signal_handler(name, stop)


def _give_up() -> None:
    log.error("stopping took too long")
    os._exit(1)
