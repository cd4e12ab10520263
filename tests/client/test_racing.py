import asyncio

from samedeal.engine import new_game
from samedeal.protocol.rooms import Chat
from samedeal.protocol.session import Pong
from tests.client.helpers import eventually, race, refused, stored_moves
from tests.support.deals import RISING

TWO_ON_ACE = " ".join(["2C", "AC", *(card for card in RISING.split() if card not in ("2C", "AC"))])


async def test_two_friends_race_from_the_invitation_to_the_rematch(lite, connect):
    line = await lite.stock()
    ann = await connect("Ann")
    await ann.create_room("sir-tommy")
    await ann.set_options(game="Klondike-1", time_limit=120)
    bob = await connect("Bob", ann.invite_link)
    assert (await bob.peek_room()).host.name == "Ann"
    await bob.join_room()
    await bob.ready()
    await bob.say("good luck")
    await ann.until(lambda: ann.chat and ann.room.players[-1].ready)
    await ann.start()
    await lite.advance(3)
    assert await ann.wait_for_cards() == await bob.wait_for_cards()

    halfway = await ann.play(*line[:100])
    await lite.advance(1)
    await bob.until(lambda: bob.room.players[0].cards == halfway.cards > 0)
    assert (await ann.play(*line[100:])).won
    assert not ann.playing
    await bob.resign()
    assert [(row.player.name, row.won) for row in await bob.wait_for_results()] == [("Ann", True), ("Bob", False)]
    assert await stored_moves(ann) == list(line)

    first, second = await asyncio.gather(ann.rematch(), bob.rematch())
    assert (first.code, first.round) == (second.code, 2)
    assert not ann.dealt


async def test_the_table_follows_the_engine_move_by_move(connect):
    ann, game = await connect("Ann"), new_game("klondike-3", seed="friday")
    await race(ann, game="klondike-3", seed="friday")
    for turn in range(40):
        table = await ann.play(game.play(game.legal_moves()[-turn % len(game.legal_moves())]))
        assert (table.piles, table.legal, table.seq) == (game.piles(), list(game.legal_moves()), turn + 1)


async def test_a_refusal_drops_the_moves_behind_it_and_no_others(connect):
    ann = await connect("Ann")
    await race(ann, seed="friday")
    for _ in range(5):
        first, wrong, *behind = map(ann.send_move, ["D", "t1 > t1", *["d"] * 40])
        with refused("illegal_move"):
            await wrong
        await ann.play("d")
        assert first.result().move == "d"
        assert all(answer.exception() for answer in behind)
    with refused("malformed_move"):
        await ann.play("d", "jump")
    await ann.resign()
    assert await stored_moves(ann) == ["d"] * 10
    with refused("attempt_over"):
        await ann.play("d")


async def test_forced_moves_are_played_if_asked_and_can_be_undone_past(connect):
    ann, bob = await connect("Ann", play_forced=True), await connect("Bob")
    await race(ann, bob, game="sir-tommy", deck=TWO_ON_ACE, undo="free")
    assert (await bob.play("w>t1 w>f")).forced == "t1>f"
    assert (await ann.play("w>t1 w>f")).cards == 2
    assert (await ann.play("undo")).piles["w"].cards == ("AC",)


async def test_errors_carry_the_code_whether_the_server_or_the_client_finds_them(connect):
    with refused("bad_token"):
        await connect(token="nonsense")
    ann = await connect("Ann")
    with refused("no_such_room"):
        await ann.join_room("BCD234")
    with refused("unknown_game"):
        await ann.create_room("poker")
    with refused("bad_message") as caught:
        await ann.create_room("klondike-1", count_down=1)
    assert "count_down" in caught.value.message
    with refused("not_in_room"):
        await ann.play("d")
    await race(ann, seed="friday")
    with refused("hints_off"):
        await ann.hint()
    await ann.close()
    with refused("closed"):
        await ann.dailies()


async def test_a_host_seats_a_bot_and_removes_a_player(connect):
    ann, bob = await connect("Ann"), await connect("Bob")
    await bob.join_room((await ann.create_room("klondike-1")).code)
    await ann.add_bot("hard")
    await ann.remove_player(bob.player.id)
    assert [seat.kind for seat in ann.room.players] == ["human", "bot"]
    with refused("removed"):
        await bob.wait_for_cards()
    await ann.leave_room()
    assert not ann.in_room


async def test_hints_spectators_and_calling_time(lite, connect):
    ann, bob, cat = await connect("Ann"), await connect("Bob"), await connect("Cat")
    await cat.join_room(await race(ann, bob, seed="friday", hints=True))
    with refused("not_playing"):
        await cat.wait_for_cards()
    assert (await ann.hint()).move in ann.table.legal
    await ann.resign()
    await lite.advance(61)
    await ann.call_time(bob.player.id)
    await lite.advance(33)
    assert {row.ending for row in await cat.wait_for_results()} == {"resigned", "called"}


async def test_quick_match_seats_strangers_and_a_cancelled_wait_leaves_the_queue(lite, connect):
    await lite.stock()
    players, news = [await connect(name) for name in ("Ann", "Bob", "Cat")], []
    waits = [asyncio.create_task(player.quick_match("klondike-1", waiting=news.append)) for player in players]
    await eventually(lambda: len(news) >= 3)
    waits[2].cancel()
    await asyncio.wait(waits[2:])
    await players[2].ping()
    await lite.advance(9)
    rooms = await asyncio.gather(*waits[:2])
    assert rooms[0].code == rooms[1].code
    assert {seat.name for seat in rooms[0].players} == {"Ann", "Bob"}


async def test_a_slow_reader_of_events_loses_the_oldest_and_is_told(lite, connect):
    await lite.stock()
    ann = await connect("Ann")
    await ann.play_daily("klondike-1")  # where nothing comes unasked
    events = ann.events(limit=4)
    for number in range(10):
        await ann.say(str(number))
    await ann.close()
    assert [event.text async for event in events if isinstance(event, Chat)] == ["8", "9"]
    assert events.missed == 16


async def test_messages_from_a_newer_server_do_no_harm(relay, connect):
    ann = await connect("Ann", relay.url)
    await race(ann, seed="friday")
    events = ann.events()
    relay.inject(type="fireworks", colour="red")
    relay.inject(type="pong", now=5, new_field=True)
    assert await anext(events) == Pong(now=5)
    relay.lose_requests()
    answer = ann.send_move("d")
    relay.inject(type="error", code="brand_new", message="no", seq=1)
    with refused("brand_new"):
        await answer


async def test_text_that_cannot_be_sent_is_refused_with_its_cause(connect):
    ann = await connect("Ann")
    await ann.create_room("klondike-1")
    half = "caf\udce9"
    for call in ann.say, ann.rename, ann.join_room, ann.create_group, connect:
        with refused("bad_message") as caught:
            await call(half)
        assert "lone surrogate" in caught.value.message
    with refused("connection_lost") as caught:
        await ann.say("long " * 2000)
    assert "exceeds limit" in caught.value.message
    await ann.say("café 🂡")
    await ann.until(lambda: ann.chat)
    assert [said.text for said in ann.chat] == ["café 🂡"]
