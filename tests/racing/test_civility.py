"""Muting, blocking, chat between strangers, and a site with no chat."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select

from samedeal.racing.matchmaking import matches
from samedeal.storage.races.tickets import Ticket
from samedeal.storage.schema.civility import chat_agreements, mutes
from tests.support.site import Site
from tests.support.wire import gather_room, start_race

GAME = "strategy"


@pytest.fixture
async def pair(postgres, redis):
    async with Site(postgres.new_database(), nodes=2, redis_url=redis.new_bus()) as site:
        yield site


async def chat_of(guest):
    await guest.catch_up()
    return [message["text"] for message in guest.heard if message["type"] == "chat"]


def listed(reply):
    return [(row["player"]["name"], row["blocked"]) for row in reply["rows"]]


async def meet(site, *strangers):
    """Returns the code of their quick match, once it is under way."""
    for each in strangers:
        await each.ask("quick_match", game=GAME)
    for each in strangers:
        await site.until(each, "board", step=2)
    return strangers[0].room["code"]


async def agree(*guests):
    for guest in guests:
        await guest.ask("agree_to_chat")
    for guest in guests:
        await guest.until("series", lambda series: {each.id for each in guests} <= set(series["agreed"]))


async def test_a_muted_players_chat_never_arrives_on_any_device_and_they_are_not_told(pair):
    ann, bob, cat = await pair.guests("Ann", "Bob", "Cat")
    laptop = await pair.guest(token=ann.token, node=1)
    code = await gather_room(bob, ann, cat)
    await laptop.ask("join_room", code=code, spectate=True)
    await bob.ask("chat", text="before")
    await ann.until("chat", text="before")
    assert listed(await ann.ask("mute", player=bob.id)) == [("Bob", False)]
    await pair.advance()
    await bob.ask("chat", text="after")
    await cat.until("chat", text="after")
    await cat.ask("chat", text="from Cat")
    for device in ann, laptop:
        await device.until("chat", text="from Cat")
        assert await chat_of(device) == ["before", "from Cat"]
    assert "after" in await chat_of(bob) and not {"mutes", "error"} & bob.latest.keys()

    await ann.ask("set_password", password="correct horse")
    by_token, by_password = await pair.guest(token=ann.token), await pair.guest("Visitor")
    await by_password.ask("sign_in", name="Ann", password="correct horse")
    for device in by_token, by_password:
        await device.ask("join_room", code=code, spectate=True)
        assert await chat_of(device) == ["from Cat"]

    assert listed(await ann.ask("unmute", player=bob.id)) == []
    await bob.ask("chat", text="again")
    await ann.until("chat", text="again")


async def test_the_list_is_followed_limited_exported_and_erased(database_url):
    async with Site(database_url, rate_limits=True, mutes_per_player=2) as site:
        ann, bob, cat, dan = await site.guests("Ann", "Bob", "Cat", "Dan")
        tab = await site.guest(token=ann.token)
        await tab.ask("mutes", watch=True)
        await ann.ask("mute", player=bob.id)
        await site.advance(1)
        await ann.ask("mute", player=cat.id)
        assert listed(await ann.ask("mute", player=bob.id, block=True)) == [("Cat", False), ("Bob", True)]
        for player, code in (dan.id, "limit_reached"), (ann.id, "not_allowed"), (-1, "not_found"), (2**53, "not_found"):
            assert (await ann.refusal("mute", player=player))["code"] == code
        assert len((await ann.ask("export_data"))["account"]["mutes"]) == 2
        assert (await bob.ask("export_data"))["account"]["mutes"] == []

        await cat.ask("mute", player=dan.id)
        await cat.send("delete_account")
        await cat.expect("error", code="signed_out")
        await site.until(tab, "mutes", lambda reply: listed(reply) == [("Bob", True)])
        assert await site.database.read(lambda sql: sql.scalar(select(func.count()).select_from(mutes))) == 1


@pytest.mark.parametrize("blocker_came_first", [True, False])
async def test_a_block_keeps_two_apart_and_the_waiting_screen_true(site, blocker_came_first):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    await (
        ann.ask("mute", player=bob.id, block=True) if blocker_came_first else bob.ask("mute", player=ann.id, block=True)
    )
    for each in ann, bob:
        await each.ask("quick_match", game=GAME)
    for each in ann, bob:
        await site.until(each, "matching", offer_bot=True, step=4)
    await cat.ask("quick_match", game=GAME)
    assert {seat["name"] for seat in (await site.until(cat, "room", step=2))["players"]} == {"Ann", "Cat"}
    await bob.catch_up()
    assert "room" not in bob.latest
    assert {message["waiting"] for message in bob.heard if message["type"] == "matching"} == {1}


@given(st.lists(st.integers(900, 2100), max_size=10), st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9))))
def test_no_match_holds_a_block_and_no_two_are_left_who_could_play(ratings, blocks):
    def apart(one, other):
        return bool({(one.id, other.id), (other.id, one.id)} & blocks)

    line = [Ticket(player, player, GAME, rating, 0, 0, None) for player, rating in enumerate(ratings)]
    made = matches(line, 8000, blocks)
    seated = [ticket.id for match in made for ticket in match]
    assert len(seated) == len(set(seated))
    assert not any(apart(*two) for match in made for two in combinations(match, 2))
    assert all(apart(*two) for two in combinations([each for each in line if each.id not in seated], 2))


async def test_a_blocked_player_leaves_the_owners_lobby_and_stays_out_until_unblocked(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    code = await gather_room(ann, bob, cat)
    await cat.ask("mute", player=ann.id, block=True)  # it is not Cat's room
    await ann.ask("mute", player=cat.id)
    await ann.ask("mute", player=bob.id, block=True)
    await bob.expect("error", code="removed")
    assert [seat["name"] for seat in ann.room["players"]] == ["Ann", "Cat"]
    for spectate in True, False:
        assert (await bob.refusal("join_room", code=code, spectate=spectate))["code"] == "removed"
    await ann.ask("unmute", player=bob.id)
    await bob.ask("join_room", code=code)
    assert len(bob.room["players"]) == 3


async def test_blocking_a_rival_does_not_take_them_out_of_the_race_but_only_out_of_the_rematch(lite):
    ann, bob, cat = await lite.guests("Ann", "Bob", "Cat")
    code = await start_race(ann, bob, seed="any")
    for other in bob, cat:
        await ann.ask("mute", player=other.id, block=True)
    assert (await cat.refusal("join_room", code=code))["code"] == "removed"
    await lite.hang_up(bob)
    bob = await lite.guest(token=bob.token)
    await bob.ask("join_room", code=code)
    await bob.play("d")
    for each in ann, bob:
        await each.ask("resign")
    assert (await bob.refusal("rematch"))["code"] == "removed"


async def test_a_stranger_who_was_blocked_cannot_follow_into_the_rematch_of_a_quick_match(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    await meet(site, ann, bob, cat)
    await ann.ask("mute", player=bob.id, block=True)
    await ann.ask("mute", player=cat.id)
    for each in ann, bob, cat:
        await each.ask("resign")
    await ann.until_room(phase="finished")
    for each in cat, ann:
        await each.ask("rematch")
    assert (await bob.refusal("rematch"))["code"] == "not_allowed"
    assert (await bob.refusal("join_room", code=ann.room["code"]))["code"] == "not_allowed"
    await ann.ask("unmute", player=bob.id)
    await bob.ask("rematch")
    assert [seat["name"] for seat in bob.room["players"]] == ["Cat", "Ann", "Bob"]


async def test_strangers_have_set_phrases_until_two_agree_and_free_text_reaches_only_those(pair):
    ann, bob, cat, watcher = await pair.guests("Ann", "Bob", "Cat", "Wat")
    code = await meet(pair, ann, bob, cat)
    await watcher.ask("join_room", code=code)
    assert "Good luck" in watcher.latest["series"]["phrases"]
    for speaker in ann, watcher:
        refusal = await speaker.refusal("chat", text="Good luck at spam.example")
        assert refusal["code"] == "not_allowed" and "Well played" in refusal["message"]
    await agree(ann)
    assert "someone else agrees" in (await ann.refusal("chat", text="alone"))["message"]

    await agree(ann, bob)
    assert (await cat.refusal("chat", text="me too"))["code"] == "not_allowed"
    await ann.ask("chat", text="between us")
    await ann.ask("chat", text="  good  LUCK!! ")
    for each in bob, cat, watcher:
        await each.until("chat", text="Good luck")
    assert await chat_of(bob) == ["between us", "Good luck"]

    await agree(ann, bob, cat)
    await cat.ask("join_room", code=code)  # which repeats the recent chat
    assert {*await chat_of(cat), *await chat_of(watcher)} == {"Good luck"}

    await bob.ask("agree_to_chat", agree=False)
    await ann.ask("chat", text="not for Bob")
    await ann.ask("chat", text="Thanks")
    await bob.until("chat", text="Thanks")
    await cat.until("chat", text="Thanks")
    assert "not for Bob" in await chat_of(cat) and "not for Bob" not in await chat_of(bob)
    assert (await bob.refusal("chat", text="one more thing"))["code"] == "not_allowed"


async def test_agreement_and_the_need_for_it_last_through_rematches_and_a_restart(site):
    ann, bob = await site.guests("Ann", "Bob")
    first = await meet(site, ann, bob)
    await agree(ann)
    for each in ann, bob:
        await each.ask("resign")
    await ann.until_room(phase="finished")
    await ann.ask("rematch")
    await site.restart()
    ann, bob = [await site.guest(token=each.token) for each in (ann, bob)]
    await ann.ask("join_room", code=first)
    await bob.ask("join_room", code=first, follow=False)
    assert (ann.room["round"], ann.latest["series"]["agreed"]) == (2, [ann.id])
    assert (await ann.refusal("chat", text="hi there"))["code"] == "not_allowed"
    await agree(bob, ann)  # from the results of the first race
    await ann.ask("chat", text="hi there")
    await bob.until("chat", text="hi there")

    assert (await ann.ask("export_data"))["account"]["agreed_to_chat_in"] == [first]
    for each in ann, bob:
        await each.send("delete_account")
        await each.expect("error", code="signed_out")
    await site.advance(1)
    assert not await site.database.read(lambda sql: sql.execute(select(chat_agreements)).all())


async def test_friends_need_no_agreement(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await gather_room(ann, bob)
    assert not {"phrases", "agreed"} & bob.latest["series"].keys()
    assert (await ann.refusal("agree_to_chat"))["code"] == "not_allowed"
    await ann.ask("chat", text="good LUCK!!")
    await bob.until("chat", text="good LUCK!!")


async def test_chat_can_be_turned_off(sqlite_url):
    async with Site(sqlite_url, chat="off") as site:
        ann, bob = await site.guests("Ann", "Bob")
        assert (await ann.ask("visit"))["chat"] is False
        await meet(site, ann, bob)
        for kind, fields in ("chat", {"text": "Good luck"}), ("agree_to_chat", {}):
            refusal = await ann.refusal(kind, **fields)
            assert (refusal["code"], refusal["message"]) == ("not_allowed", "chat is turned off on this site")
        assert await chat_of(bob) == []
