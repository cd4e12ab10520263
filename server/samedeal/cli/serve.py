"""`samedeal serve`."""

from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets in the rest of the network.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
) -> None:
    """Migrate the database, then serve the page and the socket on one port."""
    from samedeal.cli.process import run_server  # the other commands start quicker without the server's imports

    run_server(host, port)
