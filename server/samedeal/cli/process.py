"""Runs a node as this process's one job."""

import asyncio
import gc
import signal
import socket
import sys
from contextlib import suppress

from samedeal.app import Node
from samedeal.clock import Clock
from samedeal.logs import configure_logs
from samedeal.settings import Settings

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


def run_server(host: str, port: int) -> None:
    configure_logs()
    settings = Settings()
    with socket.create_server((host, port)) as bound:
        run(_serve(Node(settings, Clock(settings.time_zone)), bound))


async def _serve(node: Node, bound: socket.socket) -> None:
    stop = asyncio.Event()
    for name in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(name, stop.set)
    host, port = bound.getsockname()[:2]
    async with node.serving(bound):
        gc.freeze()
        print(f"Samedeal is at http://{host}:{port}/", flush=True)
        await stop.wait()
