import asyncio
import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

from samedeal_client import SamedealError


@contextmanager
def refused(code):
    with pytest.raises(SamedealError) as caught:
        yield caught
    assert caught.value.code == code


async def race(host, *guests, game="klondike-1", **choices):
    """Returns the room's code, once everyone has cards."""
    room = await host.create_room(game, countdown=0, **choices)
    for guest in guests:
        await guest.join_room(room.code)
    await host.start()
    for player in host, *guests:
        await player.wait_for_cards()
    return room.code


async def stored_moves(client):
    """The client's own moves in its finished race, by the server's record."""
    await client.wait_for_results()
    records = map(json.loads, (await client.download_record(client.room.code)).splitlines())
    return next(record["moves"].split() for record in records if record["player"] == client.player.name)


async def next_event(events, kind, **fields):
    async with asyncio.timeout(30):
        async for event in events:
            if isinstance(event, kind) and fields.items() <= vars(event).items():
                return event
    raise AssertionError(f"the client closed before any {kind.__name__}")


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 (there is no event for what is on a screen, or in a file)
            await asyncio.sleep(0.01)


def database_of(site):
    return closing(sqlite3.connect(site.settings.database_url.removeprefix("sqlite:///"), isolation_level=None))


def journal_length(site):
    with database_of(site) as database:
        return database.execute("SELECT count(*) FROM journal").fetchone()[0]
