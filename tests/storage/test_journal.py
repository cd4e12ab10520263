from samedeal.storage.races import journal
from samedeal.storage.races.entry import Entry
from tests.faults.ledger import open_database

SIZE = 20_000
"""Past the stack of PostgreSQL, and at two parameters an entry, past what either database takes by default."""


async def test_a_large_batch_is_read_back(database_url):
    batch = [Entry(seat, 1, 0, "d" if seat % 2 else None, 0, 0, None) for seat in range(SIZE)]
    earlier = [batch[0], batch[1], batch[2]._replace(move="w>f"), batch[3]._replace(move=None)]
    async with open_database(database_url) as database:
        await database.migrate()
        await database.write_urgently(lambda db: journal.append(db, earlier))
        for _ in range(2):  # as after a commit of unknown outcome
            assert set(await database.write_urgently(lambda db: journal.append_or_read_back(db, batch))) == {2, 3}
