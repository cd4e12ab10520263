"""The audit that ends every fault test notices each kind of damage."""

import pytest
from sqlalchemy import text

from samedeal_client import Client
from tests.faults.crowd import start
from tests.faults.ledger import Ledger


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("DELETE FROM journal WHERE seq = 1 AND move = 'd'", "a gap"),
        ("UPDATE journal SET move = 'undo' WHERE seq = 2", "lost"),
        ("UPDATE journal SET move = 'd' WHERE seq = 3", "never acknowledged"),
        ("UPDATE attempts SET cards = 52", "the result is not the journal's"),
        ("UPDATE attempts SET rank = 2", "the ranks are not the journal's"),
        ("UPDATE careers SET rating = rating + 1", "a rating changed twice"),
        ("UPDATE careers SET races = 2", "a race counts twice"),
    ],
)
async def test_the_audit_can_fail(lite, sqlite_url, damage, complaint):
    ledger = Ledger()
    async with Client(lite.url, "Ann") as ann, Client(lite.url, "Bob") as bob:
        code = await start(ann, bob)
        for _ in range(2):
            ledger.acknowledged(code, ann, await ann.send_move("d"))
        await ann.resign()
        await bob.resign()
        await ledger.wait_for_results(ann)
    await ledger.audit(sqlite_url)
    await lite.database.write(lambda connection, now: connection.execute(text(damage)))
    with pytest.raises(AssertionError, match=complaint):
        await ledger.audit(sqlite_url)
