"""What a bystander's moves cost while a player with 20,000 races is voided, banned and unbanned.

python -m benchmarks.moderation [--races N] [--database-url postgresql://...]
"""

import argparse
import asyncio
import os
import sys
from pathlib import Path
from time import perf_counter

from benchmarks.boards import prepare, scratch_database
from benchmarks.boards_data import HEAVY
from benchmarks.harness import Racer, serving, spread, start_race

HEAVY_EVERY = 6
WHO = f"#{HEAVY[0]}"
COMMANDS = ("--help",), ("void", "R1"), ("ban", WHO), ("unban", WHO)
"""The first does nothing, for comparison. The void is of the player's first race, so every later rating moves."""


async def moves_during(mover: Racer, database_url: str, command: tuple[str, ...]) -> None:
    program, settings = Path(sys.executable).with_name("samedeal"), {"SAMEDEAL_DATABASE_URL": database_url}
    await start_race([mover], seed="moves")
    began, times = perf_counter(), []
    running = await asyncio.create_subprocess_exec(
        program, *command, env=os.environ | settings, stdout=asyncio.subprocess.DEVNULL
    )
    while running.returncode is None:
        started = perf_counter()
        await mover.play("d")
        times.append(perf_counter() - started)
        await asyncio.sleep(0.01)
    assert running.returncode == 0
    print(f"{command[0]} took {perf_counter() - began:.1f} s. A move: {spread(times)}, worst {max(times) * 1e3:.0f} ms")


async def run(races: int, database_url: str | None) -> None:
    async with scratch_database(database_url) as url:
        await prepare(url, races * HEAVY_EVERY // 18 * 20, HEAVY_EVERY)  # 18 results in every 20 are of races
        with serving(database_url=url) as server:
            for command in COMMANDS:
                mover = await Racer.arrive(server.url)
                await moves_during(mover, url, command)
                await mover.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--races", type=int, default=20_000)
    parser.add_argument("--database-url")
    options = parser.parse_args()
    asyncio.run(run(options.races, options.database_url))


if __name__ == "__main__":
    main()
