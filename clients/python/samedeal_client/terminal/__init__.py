"""`samedeal-play`: race from a terminal."""

import sys
from argparse import ArgumentParser

from samedeal_client import Address, SamedealError
from samedeal_client.terminal.tokens import Tokens


def main() -> None:
    parser = ArgumentParser(prog="samedeal-play", description="Race other people at patience, from a terminal.")
    parser.add_argument(
        "url", nargs="?", metavar="URL", help="a server or an invite link (default: the last one, or localhost:8000)"
    )
    parser.add_argument("--guest", metavar="NAME", help="be a new player for this run, and remember nothing")
    arguments = parser.parse_args()
    tokens = Tokens()
    try:
        address = Address.parse(arguments.url or tokens.last_server() or "localhost:8000")
    except SamedealError as error:
        parser.error(error.message)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        parser.error("this needs a terminal; programs can play through the samedeal_client package")

    from samedeal_client.terminal.app import PlayApp  # late, so that --help and mistakes are answered at once

    app = PlayApp(address, None if arguments.guest else tokens, arguments.guest)
    app.run()
    sys.exit(app.return_code)
