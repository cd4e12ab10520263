"""Voids, bans and deletions of players with long histories. Here a batch is a few rows, so a few dozen are long."""

import random
from collections import Counter
from contextlib import asynccontextmanager, suppress
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import Engine, event, text

from samedeal.community import accounts, erasure, guests, moderation, recounts
from samedeal.protocol.errors import Refused
from samedeal.storage import rows
from samedeal.storage.community import boards, careers
from samedeal.storage.drivers.connect import connect
from tests.community.racing import DAY, LOSS, WIN, beat, board, figures, play_out
from tests.ops.command import command
from tests.support.site import StillClock

PLAYERS = range(1, 5)
FIGURES = (
    "SELECT careers.* FROM careers JOIN players ON id = player_id WHERE banned_at IS NULL",
    "SELECT player_id, board, score, group_score, provisional, id FROM board_rows LEFT JOIN rooms"
    " ON public_code = board_rows.code",
    "SELECT * FROM board_bands WHERE size <> 0",
    "SELECT * FROM meetings",
    "SELECT * FROM results",
    "SELECT id, ranked, rating_before, rating_after, provisional FROM attempts",
)


@asynccontextmanager
async def storage(url):
    """With the players, and no server to do what is queued."""
    database = connect(url, StillClock(ZoneInfo("UTC")))
    try:
        await database.migrate()
        for number in PLAYERS:
            await database.write(guests.new_guest, f"Player {number}")
        yield database
    finally:
        await database.close()


async def settle(database):
    await recounts.sweep(database)
    await erasure.sweep(database)


def all_figures(connection):
    return [Counter(map(tuple, connection.execute(text(query)))) for query in FIGURES]


def void(connection, now, room_id, who):
    moderation.void(connection, now, connection.scalar(text(f"SELECT code FROM rooms WHERE id = {room_id}")) or "", who)


class Killed(Exception):
    pass


class Season:
    """Things happen at random, also between any two transactions of a sweep, and are noted so as to be done again."""

    def __init__(self, database, seed):
        self.database, self.chance, self.events, self.rooms = database, random.Random(seed), [], 0

    async def happen(self, change, days=0):
        self.events.append((change, days))
        await happen(self.database, change, days)

    async def race(self):
        chance, self.rooms = self.chance, self.rooms + 1
        daily = chance.random() < 0.3
        racers = chance.sample(PLAYERS[:3] if daily else PLAYERS, 1 if daily else chance.randint(2, 4))
        scores = {each: (chance.choice([52, 52, 9]), chance.choice([60_000, 70_000, 80_000])) for each in racers}
        await self.happen(partial(play_out, scores=scores, kind="daily" if daily else "race"), days=daily)

    async def moderate(self):
        who, room_id = f"#{self.chance.choice(PLAYERS)}", self.chance.randint(1, self.rooms)
        voids = [partial(void, room_id=room_id, who=culprit) for culprit in (who, who, None)]
        bans = [partial(change, who=who) for change in (moderation.ban, moderation.unban, moderation.unban)]
        await self.happen(self.chance.choice(voids + bans))

    async def interrupt(self):
        luck = self.chance.random()
        if luck < 0.03:
            raise Killed
        if luck < 0.15:
            await (self.moderate() if luck < 0.08 else self.race())

    async def read(self, *arguments):
        await self.interrupt()
        return await self.database.read(*arguments)

    async def write(self, *arguments, **keywords):
        await self.interrupt()
        return await self.database.write(*arguments, **keywords)


async def happen(database, change, days):
    database.clock.instant += days * DAY * 1000 + 1
    with suppress(Refused):  # void already, say
        await database.write(change)


@pytest.mark.parametrize(("database_url", "seed"), [("sqlite", 1), ("postgres", 2)], indirect=["database_url"])
async def test_batches_amid_races_voids_and_kills_come_to_what_one_transaction_does(
    database_url, request, tmp_path, monkeypatch, seed
):
    monkeypatch.setattr(recounts, "BATCH", 6)
    monkeypatch.setattr(erasure, "BATCH", 6)
    async with storage(database_url) as database:
        season = Season(database, seed)
        for _ in range(25):
            await season.race()
        for turn in range(8):
            await season.moderate()
            await season.moderate()
            if turn == 6:
                await season.happen(partial(accounts.delete, player_id=PLAYERS[-1], checked=None))
            with suppress(Killed):
                await recounts.sweep(season)
        await settle(database)
        in_batches = await database.read(all_figures)

    monkeypatch.setattr(recounts, "BATCH", 10_000)
    is_sqlite = database_url.startswith("sqlite")
    other_url = f"sqlite:///{tmp_path}/other.db" if is_sqlite else request.getfixturevalue("postgres").new_database()
    async with storage(other_url) as database:
        for change, days in season.events:
            await happen(database, change, days)
            await erasure.sweep(database)
        assert in_batches == await database.read(all_figures)
        assert all(in_batches)


@pytest.mark.parametrize(
    ("meanwhile", "swept_elsewhere", "wins"),
    [(partial(play_out, scores={1: WIN, 2: LOSS}), False, 5), (partial(void, room_id=2, who=None), True, 3)],
)
async def test_a_count_is_not_stored_over_what_has_happened_since(
    database_url, monkeypatch, meanwhile, swept_elsewhere, wins
):
    monkeypatch.setattr(recounts, "BATCH", 3)
    async with storage(database_url) as database:
        for _ in range(5):
            await database.write(play_out, {1: WIN, 2: LOSS})
        await database.write(void, 1, None)
        write = database.write

        async def write_late(*arguments, **keywords):
            monkeypatch.setattr(database, "write", write)
            await write(meanwhile)
            if swept_elsewhere:
                await recounts.sweep(database)
            return await write(*arguments, **keywords)

        monkeypatch.setattr(database, "write", write_late)
        await recounts.sweep(database)
        (career,) = (await database.read(careers.of_player, 1)).values()
        (row,) = await database.read(boards.entries_on, 1, ["wins/klondike-1"])
        assert career.won == -row.score == wins


def long_history(connection, now):
    for day in range(60):
        play_out(connection, now + day * DAY * 1000, {1: WIN, 2: LOSS})
        play_out(connection, now + day * DAY * 1000, {1: WIN}, kind="daily")


async def test_no_transaction_handles_more_than_a_few_batches_of_rows(database_url, monkeypatch):
    monkeypatch.setattr(recounts, "BATCH", 4)
    monkeypatch.setattr(erasure, "BATCH", 4)
    handled, every = [0], rows.every

    def count_read(row_type, result):
        found = every(row_type, result)
        handled[-1] += len(found)
        return found

    def count_written(connection, cursor, statement, parameters, context, many):
        if statement.startswith("INSERT INTO erasures"):
            return  # one statement, which only lists the seats
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            handled[-1] += len(parameters) if many else max(cursor.rowcount, 0)

    listeners = [("begin", lambda connection: handled.append(0)), ("after_cursor_execute", count_written)]
    async with storage(database_url) as database:
        await database.write(long_history)
        monkeypatch.setattr(rows, "every", count_read)
        for listener in listeners:
            event.listen(Engine, *listener)
        try:
            for change, *arguments in (
                (void, 1, None),
                (moderation.ban, "#1"),
                (moderation.unban, "#1"),
                (moderation.rename, "#1", "Ann"),
                (accounts.delete, 1, None),
            ):
                await database.write(change, *arguments)
                await settle(database)
                assert max(handled) < 55, change
        finally:
            for listener in listeners:
                event.remove(Engine, *listener)


async def test_a_server_finishes_what_a_killed_command_left(site, monkeypatch):
    monkeypatch.setattr(recounts, "BATCH", 2)
    ann, bob = await site.guests("Ann", "Bob")
    first = await beat(site, ann, bob)
    await beat(site, ann, bob, times=6)
    await site.database.write(moderation.void, first)
    await site.restart()
    await site.advance()
    ann = await site.guest(token=ann.token)
    record = await figures(ann)
    assert (record["played"], record["win_streak"], record["ratings"][-1]["rating"]) == (6, 6, record["rating"])
    assert await board(ann, "wins", "wins") == [(1, "Ann", 6)]


async def test_a_command_finishes_its_own_work_when_no_server_runs(database_url, monkeypatch):
    monkeypatch.setattr(recounts, "BATCH", 2)
    async with storage(database_url) as database:
        for _ in range(4):
            await database.write(play_out, {1: WIN, 2: LOSS})
        before = await database.read(all_figures)
        assert await command("ban", "player 1", database_url=database_url) == (0, "Banned Player 1 (#1).\n")
        assert {row[0] for row in (await database.read(all_figures))[1]} == {2}
        await command("unban", "player 1", database_url=database_url)
        assert await database.read(all_figures) == before
