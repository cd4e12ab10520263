"""`samedeal solve`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from samedeal.cli.records import RecordFile, complain, explain, read_lines, read_records
from samedeal.engine import BadDeck

if TYPE_CHECKING:
    from samedeal.protocol.records import Record


def solve(
    file: RecordFile = None,
    game: Annotated[str | None, typer.Option(help="Solve one deal of this game instead of a file.")] = None,
    seed: Annotated[str | None, typer.Option(help="That deal's seed.")] = None,
    deck: Annotated[str | None, typer.Option(help="That deal's 52 cards, in dealing order.")] = None,
    seconds: Annotated[float, typer.Option(help="CPU seconds to spend on each deal.")] = 5,
) -> None:
    """Say whether deals can be won with every card known, and how. Prints a line of JSON for each."""
    if not seconds > 0:
        raise typer.BadParameter("give a number above 0", param_hint="--seconds")
    if game is None and seed is None and deck is None:
        _solve_file(file, seconds)
    elif file is None and game is not None and (seed is None) != (deck is None):
        print(json.dumps(_answer(_one_deal(game, seed, deck), seconds)))
    else:
        raise typer.BadParameter("give either a file, or --game with one of --seed and --deck")


def _one_deal(game: str, seed: str | None, deck: str | None) -> "Record":
    from pydantic import ValidationError

    from samedeal.protocol.records import Record

    try:
        return Record(game=game, seed=seed, deck=deck)
    except ValidationError as error:
        complain(f"--{explain(error)}")
        raise typer.Exit(2) from error


def _solve_file(file: Path | None, seconds: float) -> None:
    failed = False
    with _progress(file) as reached:
        for number, record in read_records(file):
            # A bad line gets an answer too, so that answers and records stay in step.
            answer = {"error": record} if isinstance(record, str) else _answer(record, seconds)
            print(json.dumps({"line": number, **answer}), flush=True)
            if "error" in answer:
                complain(f"line {number}: {answer['error']}")
                failed = True
            reached(number)
    if failed:
        raise typer.Exit(1)


def _answer(record: "Record", seconds: float) -> dict[str, object]:
    """The verdict, as a record that `verify` can replay."""
    from samedeal import solver

    try:
        game = record.deal()
    except BadDeck as error:
        return {"error": str(error)}
    solution = solver.solve(game, states=None, seconds=seconds)
    deal = record.model_dump(include={"game", "seed", "deck"}, exclude_none=True)
    answer = {**deal, "verdict": solution.verdict, "states": solution.states, "moves": " ".join(solution.moves)}
    return answer | {"won": True} if solution.verdict == "winnable" else answer


@contextmanager
def _progress(file: Path | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. It goes away at the end."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    lines = sum(1 for _ in read_lines(file)) if file and file.is_file() else None
    console = Console(stderr=True, soft_wrap=True, markup=False, emoji=False, highlight=False)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("Solving", total=lines)
        yield lambda line: bar.update(task, completed=line)
