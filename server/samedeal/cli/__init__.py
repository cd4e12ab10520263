"""The `samedeal` command."""

from typing import Annotated

import typer

from samedeal.cli.db import db
from samedeal.cli.moderate import ban, demote, mark_program, promote, rename, reset_password, unban, void
from samedeal.cli.serve import serve
from samedeal.cli.solve import solve
from samedeal.cli.verify import verify

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(solve)
app.command()(verify)
app.add_typer(db, name="db")
for command in ban, unban, mark_program, rename, reset_password, void, promote, demote:
    app.command(rich_help_panel="Moderation")(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"samedeal {version('samedeal')}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Race other people at patience, everyone on the same deal."""
