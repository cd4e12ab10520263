"""Runs the benchmarks behind the docs, one at a time: all, or those named, as in `python -m benchmarks load`."""

import subprocess
import sys

RUNS = [
    "features",
    "browser --loads 3",
    "load steady --seconds 120",
    "load steady --seconds 40 --postgres",
    "load steady --seconds 40 --postgres --nodes 2",
    "load steady --seconds 30 --players 4000 --pace 1",
    "load steady --seconds 30 --players 4000 --pace 1 --room-size 32",
    "load rush",
    "greedy --seconds 3",
    "greedy --seconds 3 --postgres",
    "boards",
    "moderation",
    "solver --deals 200",
    "deals",
]

for run in RUNS:
    name, *arguments = run.split()
    if name in sys.argv[1:] or not sys.argv[1:]:
        print(f"\n$ python -m benchmarks.{run}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
