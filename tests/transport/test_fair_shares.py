"""One client cannot take the server from the rest: work is charged, kept apart, done once, and dropped."""

import asyncio
import threading
from collections import Counter

import pytest
from sqlalchemy import func, select
from websockets.exceptions import ConnectionClosed

from samedeal.engine import Game
from samedeal.racing import runs
from samedeal.racing.live import attempt
from samedeal.storage.races import journal
from samedeal.storage.schema.races import journal as journal_table
from samedeal.storage.schema.races import reviews
from tests.faults.crowd import until
from tests.support.site import Site
from tests.support.wire import Guest, fetch, start_race

ENDLESS = {"game": "klondike-3-unlimited", "seed": "shares"}


async def draw(guest, times):
    for start in range(0, times, 50):
        for _ in range(min(50, times - start)):
            guest.seq += 1
            await guest.send("move", seq=guest.seq, move="d")
        await guest.expect("moved", seq=guest.seq)


async def finished_race(*racers, moves=10):
    code = await start_race(*racers, **ENDLESS)
    for racer in racers:
        await draw(racer, moves)
        await racer.ask("resign")
    return code


async def from_address(site, address, **hello):
    guest = await Guest.connect(site.url, additional_headers={"X-Forwarded-For": address})
    await guest.ask("hello", **hello or {"name": "Ann"})
    return guest


class RunReads:
    """Counts the runs that are fetched, and can keep them waiting inside their transactions."""

    def __init__(self, monkeypatch):
        self.seats, self.may_end, load = [], threading.Event(), journal.load_packed_run
        self.may_end.set()

        def counted(connection, seat_id):
            self.seats.append(seat_id)
            assert self.may_end.wait(30)
            return load(connection, seat_id)

        monkeypatch.setattr(journal, "load_packed_run", counted)
        monkeypatch.setattr(runs, "LONG", 5)


async def test_what_is_finished_is_made_once_and_still_follows_a_rename(site, monkeypatch):
    ann, bob = await site.guests("Ann", "Bob")
    code = await finished_race(ann, bob)
    reads, url = RunReads(monkeypatch), f"{site.url}/races/{code}/record"
    first, *others = await asyncio.gather(*(fetch(url) for _ in range(5)))
    assert {other.body for other in others} == {first.body}
    for guest in ann, bob, ann:
        await guest.ask("replay", code=code)
        await guest.ask("run", code=code, player=bob.id)
    assert sorted(Counter(reads.seats).values()) == [2, 3]
    await bob.ask("rename", name="Robert")
    assert b"Robert" in (await fetch(url)).body
    assert "Robert" in str(await ann.ask("replay", code=code))
    assert (await ann.ask("run", code=code, player=bob.id))["player"]["name"] == "Robert"


async def test_a_review_that_is_known_reads_no_run(lite, monkeypatch):
    ann = await lite.guest()
    code = await finished_race(ann)
    await ann.send("review", code=code)
    found = await ann.expect("review", progress=1)
    reads = RunReads(monkeypatch)
    assert (await ann.ask("review", code=code)).items() >= found.items()
    assert not reads.seats


async def test_slow_reads_of_long_runs_hold_up_no_move_sign_in_or_health_check(lite, monkeypatch):
    greedy, bystander = await lite.guests("Greedy", "Bystander")
    codes = [await finished_race(greedy) for _ in range(6)]
    await start_race(bystander, **ENDLESS)
    reads = RunReads(monkeypatch)
    reads.may_end.clear()
    sockets = [await lite.guest(token=greedy.token) for _ in codes]
    replays = asyncio.gather(*(socket.ask("replay", code=code) for socket, code in zip(sockets, codes, strict=True)))
    await until(lambda: reads.seats)
    await bystander.play("d")
    await lite.guest(token=bystander.token)
    assert (await fetch(f"{lite.url}/readyz")).status == 200
    assert len(reads.seats) == 1
    reads.may_end.set()
    assert len(await replays) == 6


async def test_nothing_more_is_read_for_a_socket_that_has_gone_but_its_changes_are_made(lite, monkeypatch):
    ann, bob, cy = await lite.guests("Ann", "Bob", "Cy")
    code = await finished_race(ann, bob, cy)
    reads = RunReads(monkeypatch)
    reads.may_end.clear()
    await ann.send("replay", code=code)
    await ann.send("run", code=code, player=bob.id)
    await ann.send("rename", name="Anne")
    await until(lambda: reads.seats)
    await lite.hang_up(ann)
    reads.may_end.set()
    await until(lambda: len(lite.nodes[0].services.roster) == 2)
    assert len(reads.seats) == 1
    assert (await bob.ask("profile", player=ann.id))["player"]["name"] == "Anne"


async def test_a_review_is_given_up_when_nobody_waits_for_it(lite, monkeypatch):
    ann = await lite.guest()
    code = await finished_race(ann)
    reads = RunReads(monkeypatch)
    reads.may_end.clear()
    await ann.ask("review", code=code)
    await lite.hang_up(ann)
    reads.may_end.set()
    await until(lambda: not lite.nodes[0].services.reviews._open)
    assert await lite.database.read(lambda connection: connection.execute(select(reviews)).all()) == []


@pytest.fixture
async def strict(sqlite_url):
    """Its clock stands still, so allowances refill only on `advance`."""
    settings = {"work_per_player": 0.5, "work_per_address": 1, "trusted_proxies": "127.0.0.1"}
    async with Site(sqlite_url, rate_limits=True, **settings) as site:
        yield site


async def how_often(guest, kind, **fields):
    """How many times a request is answered before the first refusal, and that refusal."""
    for answered in range(90):
        await guest.send(kind, ref=0, **fields)
        if (answer := await guest.expect(ref=0))["type"] == "error":
            return answered, answer["message"]
    raise AssertionError("it was never refused")


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr("samedeal.transport.budget.LONGEST_WAIT", 0)


async def test_work_is_charged_by_its_cost_and_a_new_socket_gets_no_new_allowance(strict, no_waiting):
    ann, bob = await from_address(strict, "198.51.100.1"), await from_address(strict, "198.51.100.2")
    short, long = await start_race(ann, **ENDLESS), await start_race(bob, **ENDLESS)
    await draw(bob, 500)
    await strict.advance(60)
    cheap, _ = await how_often(ann, "join_room", code=short)
    dear, why = await how_often(bob, "join_room", code=long)
    assert (dear, why.partition(":")[0]) == (2, "too many heavy requests")
    assert cheap > 4 * dear
    again = await from_address(strict, "198.51.100.3", token=bob.token)
    assert (await again.refusal("join_room", code=long))["code"] == "rate_limited"
    await bob.play("d")
    await bob.ask("ping")
    await bob.ask("resign")
    await strict.advance(60)
    await again.ask("replay", code=long)


async def test_new_players_share_their_address_allowance(strict, no_waiting):
    guests = [await from_address(strict, "198.51.100.1") for _ in range(5)]
    reasons = [(await how_often(guest, "dailies"))[1].partition(":")[0] for guest in guests]
    assert (reasons[0], reasons[-1]) == ("too many heavy requests", "too many heavy requests from your address")
    await (await from_address(strict, "198.51.100.2")).ask("dailies")


async def test_visitors_who_use_up_their_allowance_keep_nobody_at_their_address_out(strict, no_waiting):
    visitor = await Guest.connect(strict.url)
    await visitor.ask("visit")
    await how_often(visitor, "dailies")
    assert (await fetch(f"{strict.url}/races/NONE/record")).status == 429
    await (await strict.guest()).ask("dailies")


async def test_pages_are_charged_to_their_address_but_health_checks_are_not(strict, no_waiting):
    statuses = [(await fetch(strict.url)).status for _ in range(100)]
    assert (statuses[0], statuses[-1]) == (200, 429)
    assert (await fetch(f"{strict.url}/readyz")).status == 200
    await strict.advance(60)
    assert (await fetch(strict.url)).status == 200


async def test_a_client_a_little_over_its_share_is_slowed_and_not_refused(sqlite_url):
    async with Site(sqlite_url, rate_limits=True) as site:
        ann = await site.guest()
        allowance = site.nodes[0].services.budget._player
        allowance.take(ann.id, 1500)
        assert allowance.check(ann.id, 0.1, patience=100) > 1
        await ann.ask("open_rooms")


async def test_reconnecting_renews_no_rate(sqlite_url):
    async with Site(sqlite_url, rate_limits=True, requests_per_second=1, messages_per_second=2) as site:
        ann = await site.guest()
        await start_race(ann, **ENDLESS)
        await how_often(ann, "ping")
        assert (await (await site.guest(token=ann.token)).refusal("ping"))["code"] == "rate_limited"
        await ann.play(*"d" * 25)
        await site.advance(3)
        again = await site.guest(token=ann.token)
        await again.ask("join_room", code=ann.room["code"])
        for _ in range(20):
            await again.send("move", seq=1, move="d")
        await again.expect("error", lambda error: "too many messages" in error["message"])


async def test_new_rooms_are_limited_however_they_are_made(sqlite_url):
    async with Site(sqlite_url, rate_limits=True, rooms_per_minute=3) as site:
        ann = await site.guest()
        code = await finished_race(ann)
        await ann.ask("play_on", code=code, after=5)
        await ann.ask("race_ghost", code=code, player=ann.id)
        for kind, fields in {
            "create_room": ENDLESS,
            "play_on": {"code": code, "after": 5},
            "race_ghost": {"code": code, "player": ann.id},
            "practise_daily": {"game": "klondike-1", "day": "2027-03-01"},
        }.items():
            assert (await ann.refusal(kind, **fields))["message"] == "too many new rooms: try again in 20 s"


async def test_playing_on_from_a_long_run_stores_little_and_is_replayed_between_other_work(lite, monkeypatch):
    async def entries():
        return await lite.database.read(lambda connection: connection.scalar(select(func.count(journal_table.c.seq))))

    def play(game, move):
        turns.append(turn)
        return plain(game, move)

    async def count_turns():
        nonlocal turn
        while True:
            turn += 1
            await asyncio.sleep(0)

    ann = await lite.guest()
    code = await finished_race(ann, moves=300)
    before, plain, turn, turns = await entries(), Game.play, 0, []
    monkeypatch.setattr(Game, "play", play)
    counting = asyncio.create_task(count_turns())
    await ann.ask("play_on", code=code, after=300)
    counting.cancel()
    assert (ann.board["seq"], await entries() - before) == (300, 1)
    assert (len(turns), max(Counter(turns).values())) == (300, attempt.MOVES_A_SLICE)


async def test_a_hello_that_the_server_is_slow_to_answer_is_not_called_late(sqlite_url):
    async with Site(sqlite_url, hello_seconds=0.5) as site:
        writers = site.database._writers
        async with writers, writers:
            slow = await Guest.connect(site.url)
            await slow.send("hello", name="Ann")
            refused = await Guest.connect(site.url)
            await refused.refusal("hello", token="nobody's")
            with pytest.raises(ConnectionClosed, match="the hello was refused"):
                await refused.receive()
        await slow.expect("welcome")


async def test_one_address_hashes_one_password_at_a_time(sqlite_url, monkeypatch):
    def slow(typed):
        hashing.append(typed)
        assert typed != "greedy password" or may_end.wait(30)
        return "hash"

    hashing, may_end = [], threading.Event()
    monkeypatch.setattr("samedeal.community.passwords.hash_password", slow)
    async with Site(sqlite_url, trusted_proxies="127.0.0.1") as site:
        for guest in [await from_address(site, "198.51.100.1", name=name) for name in ("Ann", "Bob", "Cy")]:
            await guest.send("set_password", password="greedy password")
        await until(lambda: hashing)
        await (await from_address(site, "198.51.100.2", name="Di")).ask("set_password", password="patient password")
        assert hashing == ["greedy password", "patient password"]
        may_end.set()
