"""The `samedeal` command."""

import typer

from samedeal.cli.serve import serve

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)


@app.callback()
def main() -> None:
    """Race other people at patience, everyone on the same deal."""
