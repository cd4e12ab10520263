"""Keeps the last of the process's file descriptors for the database and the worker processes."""

import errno
import logging
import os
import sys
from enum import IntEnum

if sys.platform != "win32":
    import resource

RESERVE = 96
log = logging.getLogger(__name__)


class Shortage(IntEnum):
    NONE = 0
    MILD = 1
    """A new client can still be told that the server is full."""
    SEVERE = 2


def shortage(newest: int) -> Shortage:
    """Judged by the descriptor that was opened last. The system gives out the lowest, so all below it are in use."""
    limit = _limit()
    reserve, left = min(RESERVE, limit // 2), limit - newest
    if left > reserve:
        return Shortage.NONE
    _report()
    return Shortage.MILD if left > reserve * 3 // 4 else Shortage.SEVERE


def check() -> None:
    """With no descriptor left at all, the event loop drops new connections and tells nobody."""
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        if error.errno not in (errno.EMFILE, errno.ENFILE):
            raise
        _report()


def _report() -> None:
    remedy = "raise the limit on open files (ulimit -n, LimitNOFILE in systemd, ulimits in Compose), or add workers"
    log.warning("out of file descriptors, so new connections are refused", extra={"limit": _limit(), "remedy": remedy})


def _limit() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft
