"""The programs in the docs, run as they are printed."""

import asyncio
import re
import sys
from pathlib import Path

from samedeal_client import Client
from tests.support.servers import Samedeal

TOP = Path(__file__).parents[2]


def example(page):
    return re.search(r"```python\n(.*?)```", (TOP / page).read_text(), re.DOTALL)[1]


async def run(page, url, folder):
    source = example(page).replace("localhost:8000", url)
    assert url in source
    program = await asyncio.create_subprocess_exec(
        sys.executable, "-c", source, stdout=asyncio.subprocess.PIPE, cwd=folder
    )
    output, _ = await program.communicate()
    assert program.returncode == 0
    return output.decode()


async def test_the_first_example_races_a_bot_as_a_program(lite, tmp_path):
    await lite.stock("sir-tommy")
    assert example("README.md") == example("docs/sdk.md")
    output = await run("README.md", lite.url, tmp_path)
    assert sorted(re.findall(r"^[12] (.+) \d+$", output, re.MULTILINE)) == ["Easy bot", "Robo"]
    assert (await (await lite.guest()).ask("profile", player=1))["player"]["program"]


async def test_the_bot_plays_the_programs_daily_once_on_a_real_server(sqlite_url, tmp_path):
    with Samedeal(database_url=sqlite_url) as server:
        output = await run("docs/programs.md", server.url, tmp_path)
        assert re.fullmatch(r"1 Robo \d+ cards in \d+ ms\n", output)
        assert await run("docs/programs.md", server.url, tmp_path) == output
        async with Client(server.url) as visitor:
            assert (await visitor.leaderboard("daily", "klondike-1")).rows == []
