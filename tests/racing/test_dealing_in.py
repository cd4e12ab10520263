"""Nobody is rated in a race whose cards never reached them, and nobody waits for them."""

import pytest

from samedeal.community import moderation
from tests.support.wire import fetch, gather_room, start_race


def standings(room):
    return [(each["player"]["name"], each["ending"], "rating" in each) for each in room["standings"]]


async def assert_untouched(site, guest):
    again = await site.guest(token=guest.token)
    assert (await again.ask("history"))["rows"] == (await again.ask("profile"))["games"] == []


async def test_someone_who_closed_the_tab_in_the_lobby_is_neither_awaited_nor_rated(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    await gather_room(ann, bob, cat, deal="random")
    await site.hang_up(cat)
    await ann.ask("start")
    await bob.expect("board")
    await site.advance(3)
    await ann.catch_up()
    assert [(seat["absent"], seat.get("place")) for seat in ann.room["players"]] == [(False, 1)] * 2 + [(True, None)]
    await ann.ask("resign")
    assert (await ann.refusal("call_time", player=cat.id))["code"] == "not_found"
    await bob.ask("resign")
    assert standings(bob.room) == [("Ann", "resigned", True), ("Bob", "resigned", True)]
    await assert_untouched(site, cat)


async def test_a_race_is_not_ranked_on_the_strength_of_someone_who_is_away(site):
    ann, bob = await site.guests("Ann", "Bob")
    line = await site.stock()
    await gather_room(ann, bob)
    await ann.until_room(ranked=True)
    await site.hang_up(bob)
    await ann.until_room(unranked_because="a ranked race needs two people")
    await ann.ask("start")
    await ann.play(*line)
    assert standings(await site.until(ann, "room", phase="finished")) == [("Ann", "won", False)]
    assert not ann.room["ranked"] and ann.room["now"] < ann.room["starts_at"] + 60_000
    assert (await ann.ask("leaderboard", board="wins", game="klondike-1"))["rows"] == []


@pytest.mark.parametrize("countdown", [0, 3])
async def test_a_line_that_has_gone_silent_is_not_dealt_in(lite, countdown):
    ann, bob = await lite.guests("Ann", "Bob")
    await gather_room(ann, bob, deal="random", countdown=countdown)
    bob.lose_signal()
    await lite.advance(3)
    await ann.ask("start")
    if countdown:
        await lite.until(ann, "board")
    await ann.ask("resign")
    assert standings(await lite.until(ann, "room", phase="finished")) == [("Ann", "resigned", False)]
    bob.regain_signal()
    await bob.until_room(phase="finished")
    assert "board" not in bob.latest
    await assert_untouched(lite, bob)


async def test_leaving_during_the_countdown_costs_nothing(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await gather_room(ann, bob, deal="random", countdown=3)
    await ann.ask("start")
    await lite.advance(2.5)
    await bob.ask("leave_room")
    await lite.until(ann, "board")
    await ann.ask("resign")
    await lite.until(ann, "room", phase="finished")
    await assert_untouched(lite, bob)


async def test_someone_who_was_away_can_watch_and_then_sit_down_late(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await gather_room(ann, bob, deal="random")
    await site.hang_up(bob)
    await ann.ask("start")
    await site.advance(100)
    bob = await site.guest(token=bob.token)
    for watching in {"spectate": True}, {"sit_late": False}:
        await bob.ask("join_room", code=code, **watching)
        assert bob.room["players"][1]["absent"] and "board" not in bob.latest
    await bob.ask("join_room", code=code)
    assert bob.board == ann.board and bob.room["ranked"] and not bob.room["players"][1]["absent"]
    bob = await site.guest(token=bob.token)
    await bob.ask("join_room", code=code, sit_late=False)
    assert bob.board == ann.board
    await site.hang_up(bob)
    await ann.ask("resign")
    await site.advance(499)
    await ann.catch_up()
    assert ann.room["phase"] == "racing"
    await site.advance(3)
    assert standings(await ann.until_room(phase="finished")) == [("Ann", "resigned", True), ("Bob", "timeout", True)]


async def test_a_race_that_nobody_sits_down_to_closes_by_itself_and_the_series_goes_on(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await gather_room(ann, bob, deal="random")
    await ann.ask("sit_out")
    await site.hang_up(bob)
    await ann.ask("start")
    await site.advance(59)
    await ann.catch_up()
    assert ann.room["phase"] == "racing"
    await site.advance(1)
    assert (await ann.until_room(phase="finished"))["standings"] == []
    assert (await ann.refusal("replay", code=code))["code"] == "not_found"
    assert (await fetch(f"{site.url}/races/{code}/record")).status == 404
    await ann.ask("rematch")
    assert ann.room["round"] == 2


@pytest.mark.parametrize("how", ["deleted", "banned"])
async def test_rivals_neither_wait_for_an_account_that_goes_mid_race_nor_lose_to_it(site, how):
    ann, bob = await site.guests("Ann", "Bob")
    line = await site.stock()
    await start_race(ann, bob)
    await bob.play(*line[:-1])
    await (bob.send("delete_account") if how == "deleted" else site.database.write(moderation.ban, "Bob"))
    await site.until(ann, "room", lambda room: "ending" in room["players"][1], step=0)
    await ann.ask("resign")
    assert [rated for _, _, rated in standings(ann.room)] == [False, False]
    assert "rating" not in (await ann.ask("profile"))["games"][0]


async def test_a_ban_while_no_server_runs_ends_the_attempt_too(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await start_race(ann, bob, deal="random")
    await ann.ask("resign")
    await site.database.write(moderation.ban, "Bob")
    site.clock.instant += 30_000
    await site.restart()
    await site.advance()
    ann = await site.guest(token=ann.token)
    await ann.ask("join_room", code=code)
    assert ann.room["phase"] == "finished"
