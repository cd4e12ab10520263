"""A series' stored score."""

from sqlalchemy import text

from samedeal.community import accounts, erasure, guests
from samedeal.deal import Deal
from samedeal.protocol.rooms import Choices
from samedeal.racing.rooms import lobby, results
from samedeal.racing.rooms.state import read_state
from samedeal.storage.races import journal, rooms, seats
from samedeal.storage.races.entry import Entry
from tests.faults.ledger import open_database

ANN, BOB = 1, 2


def begin(connection, now, bots=()):
    for name in "Ann", "Bob":
        guests.new_guest(connection, now, name)
    return lobby.create(connection, now, ANN, "klondike-1", Choices(countdown=0), bots, 99).room.id


def play(connection, now, room_id, *order, times=1):
    """The players finish in that order, ahead of any bot, and the first asks for a rematch. Returns its id."""
    for _ in range(times):
        for player_id in order:
            room = lobby.admit(connection, now, room_id, player_id, 99, sit=True).room
        rooms.start(connection, now, room, Deal("made to order"))
        seats.deal_in(connection, room_id, order)
        for seat in seats.in_room(connection, room_id):
            cards = 9 - order.index(seat.player_id) if seat.player_id in order else 1
            journal.append(connection, [Entry(seat.id, 1, 0, "d", cards, 0, "resigned")])
        results.settle(connection, now, room_id, None, fair_play=False)
        room_id = lobby.rematch(connection, now, room_id, order[0], 99, sit=True).room.id
    return room_id


def tally(connection, room_id):
    return [(each.player.name, each.firsts) for each in read_state(connection, room_id).tally]


def cost_of_reading(connection, room_id):
    """Steps of SQLite's machine, or rows that PostgreSQL looked at."""
    if connection.dialect.name == "sqlite":
        steps, driver = [], connection.connection.driver_connection
        driver.set_progress_handler(lambda: steps.append(1), 1)
        tally(connection, room_id)
        driver.set_progress_handler(None, 1)
        return len(steps)
    connection.execute(text("SET LOCAL enable_seqscan = off"))  # as it would choose on a site of any size
    seen = text("SELECT sum(seq_tup_read + coalesce(idx_tup_fetch, 0)) FROM pg_stat_xact_user_tables")
    before = connection.scalar(seen)
    tally(connection, room_id)
    return int(connection.scalar(seen) - before)


async def test_reading_costs_the_same_however_long_the_series(database_url):
    async with open_database(database_url) as database:
        await database.migrate()
        room_id = await database.write(play, await database.write(begin), ANN, BOB, times=3)
        short = await database.read(cost_of_reading, room_id)
        room_id = await database.write(play, room_id, BOB, ANN, times=30)
        assert await database.read(tally, room_id) == [("Bob", 30), ("Ann", 3)]
        assert 0 < await database.read(cost_of_reading, room_id) < short * 1.2


async def test_an_expired_lobby_and_erased_races_leave_the_tally_true(database_url):
    async with open_database(database_url) as database:
        await database.migrate()
        second = await database.write(play, await database.write(begin, ["easy"]), ANN)
        room_id = await database.write(play, second, ANN, times=2)
        room_id = await database.write(play, room_id, BOB, ANN)
        await database.write(lambda connection, now: rooms.delete_lobbies(connection, now + 1))
        assert await database.read(read_state, room_id) is None
        assert await database.read(tally, second) == [("Ann", 3), ("Bob", 1), ("Easy bot", 0)]

        await database.write(accounts.delete, ANN, None)
        await erasure.sweep(database)
        assert await database.read(tally, second) == [("Bob", 1), ("Easy bot", 0), ("Deleted player", 0)]
