"""Reads the settings from the environment, and from a `.env` in the current folder."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import ValidationError

from samedeal.settings import Settings

PREFIX = "SAMEDEAL_"
DOTENV = Path(".env")
_OPTIONS = "host", "port", "workers"
_QUOTED = re.compile(r"""^["'“‘](.*)["'”’]$""")
"""A shell takes quotes off, but `docker run --env-file` and Windows' `set` leave them on."""
_FROM_KUBERNETES = re.compile(r"_(SERVICE_(HOST|PORT\w*)=|PORT_\d+_(TCP|UDP|SCTP)\w*=|PORT=(tcp|udp|sctp)://)")
"""What every pod is told about a service whose name starts with ours."""


class BadSetting(ValueError):
    """Names the variable, and never its value."""


def read_settings() -> Settings:
    """A misspelt name is an error too: its setting would silently keep the default."""
    from_environment = _ours(os.environ)
    typed = _ours(_read_dotenv()) | from_environment

    def described(name: str) -> str:
        return PREFIX + name.upper() + ("" if name in from_environment else f" in {DOTENV}")

    for name in typed:
        if name not in Settings.model_fields:
            raise BadSetting(f"{described(name)} is not a setting{_advice(name)}")
    try:
        return Settings.model_validate({name: value for name, value in typed.items() if value})
    except ValidationError as invalid:
        first = invalid.errors()[0]
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise BadSetting(f"{described(str(first['loc'][0]))} is wrong: {cause}") from None


def _ours(variables: Mapping[str, str | None]) -> dict[str, str]:
    return {
        name.upper().removeprefix(PREFIX).lower(): _QUOTED.sub(r"\1", (value or "").strip()).strip()
        for name, value in variables.items()
        if name.upper().startswith(PREFIX) and not _FROM_KUBERNETES.search(f"{name}={value}")
    }


def _read_dotenv() -> Mapping[str, str | None]:
    if not DOTENV.is_file():
        return {}
    try:
        text = DOTENV.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadSetting(f"cannot read {DOTENV}: {error.strerror}") from None
    except UnicodeError:
        raise BadSetting(f"cannot read {DOTENV}: save it as UTF-8") from None
    for statement in parse_stream(StringIO(text)):  # the library would skip a broken line
        if statement.error and PREFIX in (written := statement.original.string).upper():
            line = statement.original.line + written.removesuffix(written.lstrip()).count("\n")
            raise BadSetting(f"line {line} of {DOTENV} is not NAME=value, or has an unmatched quote")
    return dotenv_values(stream=StringIO(text))


def _advice(name: str) -> str:
    if name in _OPTIONS:
        return f": use samedeal serve --{name}"
    close = get_close_matches(name, Settings.model_fields, 1, 0.7)
    return f": did you mean {PREFIX}{close[0].upper()}?" if close else ""
