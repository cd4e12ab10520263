"""`samedeal serve`."""

from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets in the network, and :: does so on IPv6 too.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes. Several need SAMEDEAL_REDIS_URL.")] = 1,
) -> None:
    """Migrate the database, then serve the page and the socket on one port."""
    # The other commands start quicker without the server's imports.
    from samedeal.cli import environment, network
    from samedeal.cli.failure import Failure, configuration

    settings, _ = configuration()
    if workers > 1 and settings.redis_url is None:
        raise Failure(f"--workers {workers} needs SAMEDEAL_REDIS_URL: without a bus, players would be split")
    network.allow_many_sockets()
    with network.bind(host, port) as bound:
        greeting = network.greeting(bound, settings)
        if settings.site_key:
            greeting += "\nThe site is private: a new player needs the site key, or a member's invitation link."
        if environment.DOTENV.is_file():
            greeting += (
                f"\nSettings were read from {environment.DOTENV.absolute()}, and from the environment, which wins."
            )
        if workers == 1:
            from samedeal.cli.process import run_node

            run_node(bound, lambda: print(greeting, flush=True))
        else:
            from samedeal.cli.supervisor import supervise

            supervise(bound, workers, lambda: print(greeting, flush=True))
