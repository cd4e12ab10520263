"""The `samedeal` command, run to its end."""

import asyncio
import subprocess

from typer.testing import CliRunner

from samedeal.cli import app
from tests.support.servers import SAMEDEAL, environment


async def command(*arguments, **settings):
    """In this process, which is quicker. Returns the exit code and all that was printed."""
    variables = {f"SAMEDEAL_{name.upper()}": str(value) for name, value in settings.items()}
    result = await asyncio.to_thread(
        CliRunner().invoke, app, list(map(str, arguments)), env=variables, catch_exceptions=False
    )
    return result.exit_code, result.output


def refused_start(folder, *arguments, **settings):
    """The one line with which `serve` stops."""
    ended = subprocess.run(
        [SAMEDEAL, "serve", "--port", "0", *map(str, arguments)],
        cwd=folder,
        env=environment(**settings),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (ended.returncode, ended.stdout) == (1, ""), ended.stderr
    [line] = ended.stderr.splitlines()
    return line
