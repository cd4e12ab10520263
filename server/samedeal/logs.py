"""Structured logs on standard error: JSON lines, or aligned text on a terminal."""

import logging
import sys
import traceback

import structlog
from structlog.typing import EventDict, ExcInfo, Processor

REPEAT_SECONDS = 10
_NEVER_QUOTE_DATA = (AttributeError, ImportError, IndexError, NameError, OSError, TypeError)


def configure_logs() -> None:
    on_terminal = sys.stderr.isatty()
    handler = logging.StreamHandler()
    handler.addFilter(_Repeats())
    stamps: list[Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper("iso"), _add_pid]
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*stamps, structlog.stdlib.ExtraAdder()],
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.ExceptionRenderer(_discreet_traceback),
                structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, repr_native_str=True)
                if on_terminal
                else structlog.processors.JSONRenderer(),
            ],
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("samedeal").setLevel(logging.INFO)


class _Repeats(logging.Filter):
    """An outage fails thousands of requests a second in the same way. One line stands for them all."""

    def __init__(self) -> None:
        self._seen: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind = record.pathname, record.lineno, record.exc_info and record.exc_info[0]
        logged_at, repeats = self._seen.get(kind, (0, 0))
        if 0 <= record.created - logged_at < REPEAT_SECONDS:
            self._seen[kind] = logged_at, repeats + 1
            return False
        self._seen[kind] = record.created, 0
        if repeats:
            record.repeats = repeats
        return True


def _add_pid(_logger: object, _level: str, event: EventDict) -> EventDict:
    return {**event, "pid": event["_record"].process}


def _discreet_traceback(exc_info: ExcInfo) -> str:
    """Where it failed and how, with its causes. Most messages are left out: they can quote a token or a seed."""
    chain: list[BaseException] = [exc_info[1]]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return "\nwhich led to\n".join(_describe(error) for error in reversed(chain))


def _describe(error: BaseException) -> str:
    message = f": {error}" if isinstance(error, _NEVER_QUOTE_DATA) else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{frames}{type(error).__module__}.{type(error).__qualname__}{message}"
