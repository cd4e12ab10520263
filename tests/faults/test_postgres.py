"""PostgreSQL goes away, goes silent, or commits without saying so."""

import asyncio

import pytest
from sqlalchemy import insert, update
from sqlalchemy.util import await_only

from samedeal.protocol.errors import Refused
from samedeal.storage.drivers import postgres as driver
from samedeal.storage.schema.races import players
from samedeal_client import Client, SamedealError
from tests.faults.crowd import racing, start, until
from tests.faults.ledger import Ledger, open_database
from tests.faults.proxy import Proxy
from tests.support.wire import fetch


@pytest.fixture
async def line(postgres, database):
    """A way to the database that can be cut or held up."""
    async with Proxy(postgres.port) as proxy:
        proxy.database_url = database.replace(f":{postgres.port}/", f":{proxy.port}/")
        yield proxy


async def test_postgres_crashes_and_then_restarts(pair, postgres, database):
    async with racing([node.url for node in pair], database) as crowd:
        await asyncio.to_thread(postgres.crash)
        await until(lambda: crowd.trouble["unavailable"])
        assert (await fetch(f"{pair[0].url}/readyz")).status == 503
        assert (await fetch(f"{pair[0].url}/healthz")).status == 200
        await asyncio.to_thread(postgres.start)
        await crowd.moves_on()
        await asyncio.to_thread(postgres.stop)
        await asyncio.to_thread(postgres.start)
        await crowd.closes_a_race()
    assert set(crowd.trouble) <= {"unavailable", "wrong_phase", "attempt_over"}
    assert all("Traceback" not in node.log and '"error"' not in node.log for node in pair)


async def test_commits_whose_replies_are_lost(nodes, line, database):
    [node] = await nodes(line.database_url)
    async with racing([node.url], database) as crowd:
        for _ in range(5):
            await line.cut_reply_to(b"null]]")  # the end of a batch of moves, which commits by itself
        for _ in range(10):
            await line.cut_reply_to(b"COMMIT")
        await crowd.closes_a_race()


async def test_the_commit_that_closes_a_race_gets_no_reply(nodes, line, database):
    [node] = await nodes(line.database_url)
    ledger = Ledger()
    async with Client(node.url, "Ann") as ann, Client(node.url, "Bob") as bob:
        code = await start(ann, bob)
        ledger.acknowledged(code, ann, await ann.send_move("d"))
        await ann.resign()
        cut = asyncio.create_task(line.cut_reply_to(b"COMMIT", after=b"closed_at="))
        await bob.resign()
        await cut
        await asyncio.gather(ledger.wait_for_results(ann), ledger.wait_for_results(bob))
    await ledger.audit(database)


async def test_moves_at_the_deadline_while_another_node_closes_the_room(nodes, line, database, bus):
    slow, closer = await nodes(line.database_url, database, redis_url=bus)
    ledger = Ledger()

    async def draw_until_refused(player):
        with pytest.raises(SamedealError, match="attempt_over"):
            while True:
                ledger.acknowledged(code, player, await player.send_move("d"))
                await asyncio.sleep(0.02)
        return await ledger.wait_for_results(player)

    async with Client(slow.url, "Ann") as ann, Client(closer.url, "Bob") as bob:
        code = await start(ann, bob, time_limit=10)
        anns, bobs = (asyncio.create_task(draw_until_refused(player)) for player in (ann, bob))
        # Ann's next move reaches her node in time, and the database only once the room has closed.
        await until(lambda: ann.now > ann.room.ends_at - 3000)
        line.flowing.clear()
        standings = await bobs
        assert ann.moves_pending == 1
        line.flowing.set()
        await anns
    assert [standing.ending for standing in standings] == ["timeout", "timeout"]
    await ledger.audit(database)


async def test_a_silent_database_is_an_outage_that_ends(line, monkeypatch):
    monkeypatch.setattr(driver, "ANSWER_SECONDS", 1.5)
    async with open_database(line.database_url) as storage:
        await storage.migrate()
        await storage.write(add_player)
        line.flowing.clear()
        with pytest.raises(Refused) as refusal:
            await storage.write(add_player)
        assert refusal.value.code == "unavailable"
        line.flowing.set()
        assert await storage.write(add_player) == 2


@pytest.mark.parametrize("preparing", [False, True])
async def test_a_frozen_transaction_loses_its_locks(database, monkeypatch, preparing):
    monkeypatch.setattr(driver, "FROZEN_SECONDS", 1)
    locked, thaw = asyncio.Event(), asyncio.Event()

    def rename(connection, now):
        return connection.execute(update(players).values(name="Bob")).rowcount

    def rename_and_freeze(connection, now):
        rename(connection, now)
        if preparing:
            await_only(connection.connection.driver_connection.prepare("SELECT 1"))
        locked.set()
        await_only(thaw.wait())

    async with open_database(database) as frozen, open_database(database) as other:
        await frozen.migrate()
        await other.write(add_player)
        stuck = asyncio.create_task(frozen.write(rename_and_freeze))
        await locked.wait()
        async with asyncio.timeout(30):
            while await asyncio.gather(other.write(rename), return_exceptions=True) != [1]:
                pass
        thaw.set()
        with pytest.raises(Refused):
            await stuck


def add_player(connection, now):
    return connection.scalar(insert(players).values(name="Ann", created_at=now).returning(players.c.id))
