import asyncio
import random

import pytest

from samedeal.protocol.errors import Error
from samedeal_client import Client, Offline, Online
from tests.client.helpers import database_of, eventually, journal_length, next_event, race, refused, stored_moves
from tests.support.deals import winnable
from tests.support.servers import Samedeal


async def test_a_restart_in_the_middle_of_a_line_loses_nothing(lite, connect):
    line, ann = await lite.stock(), await connect("Ann")
    await race(ann)
    events, answers = ann.events(), [ann.send_move(move) for move in line]
    await answers[10]
    await lite.restart()
    assert [moved.seq for moved in await asyncio.gather(*answers)] == list(range(1, len(line) + 1))
    assert await stored_moves(ann) == list(line)
    assert (await next_event(events, Offline)).reason


async def test_a_killed_server_loses_nothing():
    seed, line = winnable()
    with Samedeal() as server:
        async with Client(server.url, "Ann") as ann:
            await race(ann, seed=seed)
            answers = [ann.send_move(move) for move in line]
            await answers[20]
            server.kill()
            await asyncio.to_thread(server.start)
            assert [moved.move for moved in await asyncio.gather(*answers)] == list(line)
            assert await stored_moves(ann) == list(line)


async def test_moves_and_refusals_stay_true_while_the_line_keeps_breaking(lite, relay, connect, monkeypatch):
    monkeypatch.setattr("samedeal_client.wire.LONGEST_PAUSE", 0.005)
    chance, line, ann = (
        random.Random(1),
        await lite.stock(),
        await connect("Ann", relay.url),
    )
    await race(ann)

    async def break_the_line():
        while True:
            await asyncio.sleep(chance.expovariate(15))
            if chance.random() < 0.5:
                relay.lose_answers()
                await asyncio.sleep(0.01)
            relay.cut()

    breaking = asyncio.create_task(break_the_line())
    for start in range(0, len(line) - 10, 10):
        batch = line[start : start + 10]
        answers = [ann.send_move(move) for move in (*batch[:-1], "t1>t1", "d", "d")]
        outcomes = await asyncio.gather(*answers, return_exceptions=True)
        assert [moved.move for moved in outcomes[:9]] == list(batch[:9])
        assert [error.code for error in outcomes[9:]] == ["illegal_move"] * 3
        assert (await ann.play(batch[-1])).seq == start + 10
    await ann.play(*line[ann.table.seq :])
    breaking.cancel()
    relay.cut()
    assert await stored_moves(ann) == list(line)


async def test_a_line_that_goes_silent_is_replaced(relay, connect):
    ann = await connect("Ann", relay.url, heartbeat=1)
    await race(ann, seed="friday")
    relay.lose_answers()
    relay.lose_requests()
    assert (await ann.play("d d d")).seq == 3


async def test_moves_whose_answers_were_lost_are_not_doubled(lite, relay, connect):
    ann = await connect("Ann", relay.url)
    await race(ann, seed="friday")
    relay.lose_answers()
    answers = [ann.send_move("d") for _ in range(5)]
    await eventually(lambda: journal_length(lite) == 5)
    relay.cut()
    table = await ann.play("d")
    assert [answer.result().seq for answer in answers] == [1, 2, 3, 4, 5]
    assert (table.seq, table.piles["s"].hidden, journal_length(lite)) == (6, 18, 6)


async def test_the_winning_move_is_acknowledged_though_its_answer_was_lost(lite, relay, connect):
    line, ann = await lite.stock(), await connect("Ann", relay.url)
    await race(ann)
    await ann.play(*line[:-3])
    relay.lose_answers()
    last = asyncio.create_task(ann.play(*line[-3:]))
    await eventually(lambda: journal_length(lite) == len(line))
    relay.cut()
    table = await last
    assert table.won
    assert [len(table.piles[pile].cards) for pile in ann.games["klondike-1"].foundations] == [13] * 4


async def test_moves_are_sent_again_while_storage_is_unavailable(lite, connect):
    ann = await connect("Ann")
    await race(ann, seed="friday")
    events = ann.events()
    with database_of(lite) as database:
        database.execute("ALTER TABLE journal RENAME TO away")
        moves = asyncio.create_task(ann.play(*["d"] * 40))
        await next_event(events, Error, code="unavailable")
        database.execute("ALTER TABLE away RENAME TO journal")
    assert (await moves).seq == journal_length(lite) == 40


async def test_moves_are_sent_again_after_rate_limited(lite, connect):
    ann = await connect("Ann")
    await race(ann, seed="friday")
    events = ann.events()
    # More requests than may wait on one socket: the moves behind them are turned away.
    crowd = [asyncio.create_task(ann.dailies()) for _ in range(135)]
    await asyncio.sleep(0)
    assert (await ann.play("d d d")).seq == journal_length(lite) == 3
    assert await next_event(events, Error, code="rate_limited", seq=1)
    assert len(await asyncio.gather(*crowd)) == 135


async def test_another_tab_takes_the_seat_and_keeps_it(relay, connect):
    old = await connect("Ann", relay.url)
    code = await race(old, seed="friday")
    new = await connect(token=old.token)
    assert new.unfinished == [code]
    await new.join_room(code)
    with refused("seat_taken"):
        await old.wait_for_results()
    events = old.events()
    relay.cut()
    await next_event(events, Online)
    with refused("seat_taken"):
        await old.play("d")
    assert (await new.play("d")).seq == 1
    await old.join_room(code)
    assert old.table.seq == 1


async def test_a_move_is_not_called_stored_when_another_tab_played_a_different_one(lite, relay, connect):
    old = await connect("Ann", relay.url)
    code = await race(old, game="sir-tommy", seed="friday")
    relay.lose_requests()
    relay.lose_answers()
    answers = [old.send_move("w>t1"), old.send_move("w>t1")]
    new = await connect(token=old.token)
    await new.join_room(code)
    table = await new.play("w>t2")
    relay.cut()
    for answer in answers:
        with refused("overtaken"):
            await answer
    assert (old.table, journal_length(lite)) == (table, 1)


async def test_what_must_not_happen_twice_is_not_repeated(relay, connect):
    ann, bob = await connect("Ann", relay.url), await connect("Bob")
    await bob.join_room((await ann.create_room("klondike-1")).code)
    await bob.say("before")
    relay.lose_answers()
    saying = asyncio.create_task(ann.say("once"))
    await bob.until(lambda: len(bob.chat) == 2)
    relay.cut()
    with refused("connection_lost"):
        await saying
    await ann.ping()
    await bob.ping()
    assert [said.text for said in ann.chat] == [said.text for said in bob.chat] == ["before", "once"]


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_start_happens_once_whether_or_not_it_had_arrived(relay, connect, arrived):
    ann, bob = await connect("Ann", relay.url), await connect("Bob")
    await bob.join_room((await ann.create_room("klondike-1", seed="friday", countdown=0)).code)
    relay.lose_answers() if arrived else relay.lose_requests()
    starting = asyncio.create_task(ann.start())
    await (bob.wait_for_cards() if arrived else bob.ping())
    relay.cut()
    await starting
    assert await ann.wait_for_cards() == await bob.wait_for_cards()


async def test_a_password_and_a_group_whose_answers_were_lost_are_made_once(lite, relay, connect):
    ann = await connect("Ann", relay.url)
    laptop = await connect(token=ann.token)
    relay.lose_answers()
    calls = asyncio.gather(ann.set_password("a long winter evening"), ann.create_group("Tuesdays"))
    async with asyncio.timeout(30):
        while not await laptop.groups():
            pass
    relay.cut()
    player, group = await calls
    assert (player.registered, [each.id for each in await ann.groups()]) == (True, [group.id])


async def test_a_spectator_comes_back_as_a_spectator(relay, connect):
    ann, bob = await connect("Ann"), await connect("Bob", relay.url)
    await bob.join_room((await ann.create_room("klondike-1")).code, spectate=True)
    events = bob.events()
    relay.cut()
    await next_event(events, Online)
    assert (bob.seat, len(bob.room.players)) == (None, 1)


async def test_patience_runs_out(lite, connect):
    ann = await connect("Ann", patience=0.2)
    await race(ann, seed="friday")
    await lite.__aexit__()
    with refused("unreachable"):
        await ann.play("d")
