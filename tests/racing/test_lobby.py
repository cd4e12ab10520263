import asyncio

import pytest

from samedeal.storage.races.rooms import CODE_LETTERS
from tests.support.deals import RISING
from tests.support.wire import Refused, gather_room, start_race


def names(room):
    return [player["name"] for player in room["players"]]


async def test_a_token_brings_a_guest_back_and_is_stored_only_as_a_hash(lite, tmp_path):
    ann = await lite.guest("  Ann ")
    await lite.restart()
    again = await lite.guest(token=ann.token)
    assert again.latest["welcome"]["player"] == ann.latest["welcome"]["player"]
    assert again.latest["welcome"]["player"]["name"] == "Ann"
    assert not any(ann.token.encode() in path.read_bytes() for path in tmp_path.iterdir())
    with pytest.raises(Refused, match="bad_token"):
        await lite.guest(token="made up")


async def test_a_code_is_accepted_as_people_type_it(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await gather_room(ann)
    assert len(code) == 6 and set(code) <= set(CODE_LETTERS)
    for typed in code.lower(), f" {code[:3]} {code[3:]}\n", "-".join(code), f"https://x.example/play/r/{code}?a=1#b":
        await bob.ask("join_room", code=typed)
        assert (bob.room["code"], names(bob.room)) == (code, ["Ann", "Bob"])
    assert (await bob.refusal("join_room", code="ZZZ"))["code"] == "no_such_room"
    invitation = await bob.ask("peek_room", code=code)
    assert (invitation["host"]["name"], invitation["players"], invitation["phase"]) == ("Ann", 2, "lobby")


async def test_the_lobby_says_whether_the_race_will_be_ranked(site):
    ann, bob = await site.guests("Ann", "Bob")
    await ann.ask("create_room", game="klondike-3", bots=["easy"])
    assert ann.room["options"] == {"countdown": 3, "time_limit": 600, "undo": "fair", "hints": False, "deal": "proven"}
    assert (ann.room["ranked"], ann.room["unranked_because"]) == (False, "a ranked race needs two people")
    await bob.ask("join_room", code=ann.room["code"])
    assert bob.room["ranked"] and bob.room["proven"]
    plain = {"undo": "fair", "hints": False, "deal": "proven"}
    for change, why in [
        ({"undo": "free"}, "undo is free"),
        ({"hints": True}, "hints are on"),
        ({"deal": "hard"}, "the grade was chosen"),
        ({"deal": None, "seed": "friday"}, "the deal was chosen"),
        ({"deal": "random"}, None),
    ]:
        await ann.ask("set_options", **plain | change)
        assert (ann.room["ranked"], ann.room.get("unranked_because")) == (why is None, why)
        assert "friday" not in str(ann.room)
    assert not ann.room["proven"]


async def test_only_the_host_runs_the_lobby(site):
    ann, bob = await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    for kind, fields in ("start", {}), ("add_bot", {}), ("set_options", {}), ("remove_player", {"player": ann.id}):
        assert (await bob.refusal(kind, **fields))["code"] == "not_host"


async def test_ready_marks_and_chat_reach_everyone_and_latecomers(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    code = await gather_room(ann, bob)
    await bob.ask("ready")
    await ann.until_room(lambda room: [player["ready"] for player in room["players"]] == [False, True])
    await bob.ask("chat", text=" <b>hello</b>\n\x1bthere ")
    assert (await ann.expect("chat"))["text"] == "<b>hello</b> there"
    await cat.ask("join_room", code=code)
    assert cat.latest["chat"]["player"]["name"] == "Bob"
    assert (await bob.refusal("chat", text=" \n"))["code"] == "bad_message"


async def test_a_removed_player_is_told_and_stays_out(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await gather_room(ann, bob)
    await ann.ask("remove_player", player=bob.id)
    assert names(ann.room) == ["Ann"]
    await bob.expect("error", code="removed")
    assert (await bob.refusal("chat", text="hello?"))["code"] == "not_in_room"
    assert (await bob.refusal("join_room", code=code))["code"] == "removed"


async def test_another_player_takes_over_when_the_host_leaves(site):
    ann, bob = await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    await ann.ask("leave_room")
    assert names(await bob.until_room(host=bob.id)) == ["Bob"]


async def test_a_host_whose_line_drops_has_a_moment_to_come_back(site):
    ann, bob = await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    await ann.close()
    gone_at = site.clock.now()
    assert names(await site.until(bob, "room", host=bob.id, step=1)) == ["Ann", "Bob"]
    assert bob.room["now"] >= gone_at + 15_000
    assert [player["online"] for player in bob.room["players"]] == [False, True]


async def test_a_room_seats_32_however_many_rush_it(site):
    host, *crowd = await site.guests(*(f"Guest {number}" for number in range(35)))
    code = await gather_room(host)
    answers = await asyncio.gather(*(guest.ask("join_room", code=code) for guest in crowd), return_exceptions=True)
    refused = [guest for guest, answer in zip(crowd, answers, strict=True) if isinstance(answer, Refused)]
    assert [guest.latest["error"]["code"] for guest in refused] == ["room_full"] * 3
    await refused[0].ask("join_room", code=code, spectate=True)
    assert len(refused[0].room["players"]) == 32


async def test_an_abandoned_lobby_expires_and_an_occupied_one_does_not(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    abandoned, occupied = await gather_room(ann), await gather_room(bob)
    await ann.ask("leave_room")
    for _ in range(2):
        await site.advance(31 * 60)
    assert (await cat.refusal("join_room", code=abandoned))["code"] == "no_such_room"
    await cat.ask("join_room", code=occupied)
    assert names(cat.room) == ["Bob", "Cat"]


async def test_simultaneous_rematches_make_one_room_with_a_tally(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    first = await start_race(ann, bob, game="sir-tommy", deck=RISING, time_limit=77)
    assert (await ann.refusal("rematch"))["code"] == "wrong_phase"
    for races in 1, 2:
        await asyncio.gather(*(player.play("w>f") for player in (ann, bob)))
        await asyncio.gather(ann.ask("resign"), bob.ask("resign"))
        await asyncio.gather(ann.ask("rematch"), bob.ask("rematch"))
        assert ann.room["code"] == bob.room["code"] != first
        assert (ann.room["round"], ann.room["options"]["time_limit"]) == (races + 1, 77)
        room = await ann.until_room(lambda room: len(room["players"]) == 2)
        assert [each["firsts"] for each in room["tally"]] == [races, races]
        await ann.ask("set_options", deck=RISING)
        await ann.send("start")
        await asyncio.gather(ann.expect("board"), bob.expect("board"))
    await cat.ask("join_room", code=first)
    assert cat.room["code"] == ann.room["code"]
    await cat.ask("join_room", code=first, follow=False)
    assert (cat.room["phase"], cat.room["rematch"]) == ("finished", ann.room["code"])
