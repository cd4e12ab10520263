"""The site that release 0.1.0 left behind: see `released/write.py`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg

from tests.support.wire import fetch

FOLDER = Path(__file__).with_name("released")
FACTS = json.loads((FOLDER / "facts.json").read_text())
CODES = FACTS["rooms"]
IDS = {name: player["id"] for name, player in FACTS["players"].items()}


async def restore(database_url, then=""):
    if database_url.startswith("sqlite"):
        with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((FOLDER / "sqlite.sql").read_text() + then)
    else:
        connection = await asyncpg.connect(database_url)
        await connection.execute((FOLDER / "postgresql.sql").read_text())
        await connection.execute(f"RESET search_path; {then}")
        await connection.close()


async def come_back(site, *names):
    return [await site.guest(token=FACTS["players"][name]["token"]) for name in names]


def old_answers():
    """Each has its `asker`, what it is `about`, the `request` and the `answer`."""
    return [json.loads(line) for line in (FOLDER / "answers.jsonl").read_text().splitlines()]


async def answer(site, asker, request):
    """As the old answers were taken down, refusals included."""
    if request["type"] == "record":
        response = await fetch(f"{site.url}/races/{request['code']}/record")
        lines = response.body.splitlines() if response.status == 200 else []
        return {"status": response.status, "records": [json.loads(line) for line in lines]}
    await asker.connection.send(json.dumps(request | {"ref": 0}))
    reply = await asker.expect(ref=0)
    return asker.room if reply["type"] == "done" else reply


def differences(old, new, path=""):
    """Where `new` does not say what `old` said. It may have more fields. None in `old` means a field left out."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path} was {old!r:.200} and is {new!r:.200}"
