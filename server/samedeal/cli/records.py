"""Reads files of records, a line at a time."""

import re
import sys
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

if TYPE_CHECKING:
    from pydantic import ValidationError

    from samedeal.protocol.records import Record

MAX_LINE = 1_000_000
"""Characters. A long game takes a few thousand."""

RecordFile: TypeAlias = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]", help="One JSON record a line. With - or no file, standard input.", show_default=False
    ),
]


def read_records(file: Path | None) -> Iterator[tuple[int, "Record | str"]]:
    """Each line's number, with its record or with the reason why it is not one. Blank lines are passed over."""
    for number, line in read_lines(file):
        if len(line) > MAX_LINE:
            yield number, f"the line is longer than {MAX_LINE:,} characters, so reading stops here"
            return
        # Files joined with `cat` have a byte-order mark at each joint.
        if text := line.lstrip("\ufeff").strip():
            yield number, _parse(text)


def read_lines(file: Path | None) -> Iterator[tuple[int, str]]:
    if file is None and sys.stdin.isatty():
        raise typer.BadParameter("name a file of records, or pipe them in", param_hint="FILE")
    try:
        stream = sys.stdin.buffer if file is None or str(file) == "-" else file.open("rb")
        with TextIOWrapper(stream, encoding="utf-8", errors="surrogateescape") as text:
            yield from zip(count(1), iter(lambda: text.readline(MAX_LINE + 1), ""))
    except OSError as error:
        complain(f"cannot read {str(file or '-')!r}: {error.strerror}")
        raise typer.Exit(2) from error


def explain(error: "ValidationError") -> str:
    """The first thing wrong with a record. Of the record's own text it holds only what the engine has quoted."""
    first = error.errors(include_input=False)[0]
    field = " ".join(f"entry {part + 1}" if isinstance(part, int) else part for part in first["loc"])
    match first["type"]:
        case "json_invalid" | "model_type":
            cause = first["msg"].replace("line 1 ", "")
            return f"a record is one JSON object on one line ({cause})"
        case "missing":
            return f"the record has no {field}"
    cause = first["msg"].removeprefix("Value error, ")
    return f"{field}: {cause}" if field else cause


def complain(message: str) -> None:
    print(message, file=sys.stderr)


def _parse(text: str) -> "Record | str":
    from pydantic import ValidationError

    from samedeal.protocol.records import Record

    if re.search("[\0\udc80-\udcff]", text):
        return "the line is not UTF-8 text: save the file as UTF-8"
    try:
        return Record.model_validate_json(text)
    except ValidationError as error:
        return explain(error)
