"""A database that release 0.1.0 wrote opens whole."""

import json

import pytest

from tests.ops.release import CODES, FACTS, IDS, answer, come_back, differences, old_answers, restore
from tests.support.site import Site
from tests.support.wire import Guest

GAME = "sir-tommy"
LINE = FACTS["line_under_way"].split()


@pytest.fixture
async def site(database_url):
    await restore(database_url)
    site = Site(database_url)
    site.clock.instant = FACTS["now"]
    async with site:
        yield site


def answers_to(exchanges, kind, *about):
    found = [each["answer"] for each in exchanges if each["request"]["type"] == kind and each["about"] in about]
    assert found
    return found


def a_series_point_needs_a_rival_and_a_card(exchanges):
    tallies = {
        ("rematch alone", "tie on no cards", "with a bot"): {"Ann": 1, "Cat": 1, "Bob": 0, "Easy bot": 0},
        ("rematch with Hal",): {"Cat": 1, "Deleted player": 0},
    }
    for rooms, firsts in tallies.items():
        for room in answers_to(exchanges, "join_room", *rooms):
            player = {row["player"]["name"]: row["player"] for row in room["tally"]}
            room["tally"] = [{"player": player[name], "firsts": count} for name, count in firsts.items()]


def a_series_has_one_host_and_a_quick_match_none(exchanges):
    for room in answers_to(exchanges, "join_room", "rematch alone", "tie on no cards"):
        room["host"] = IDS["Ann"]
    del answers_to(exchanges, "join_room", "quick match")[0]["host"]


def any_round_can_be_sealed(exchanges):
    for kind in "replay", "run":
        for error in answers_to(exchanges, kind, "sealed daily"):
            error["message"] = "others can still play this deal for rank, so it stays sealed until nobody can"


# Each of these amends the old answers with one thing that has since been changed on purpose.
CHANGES = [
    a_series_point_needs_a_rival_and_a_card,
    a_series_has_one_host_and_a_quick_match_none,
    any_round_can_be_sealed,
]


async def test_it_gives_the_answers_that_it_gave(site):
    exchanges = old_answers()
    for change in CHANGES:
        change(exchanges)
    names = "Ann", "Bob", "Cat", "Dan"
    askers = dict(zip(names, await come_back(site, *names), strict=True))
    found = []
    for each in exchanges:
        new = await answer(site, askers[each["asker"]], each["request"])
        found += differences(each["answer"], new, f"{each['request']['type']} of {each['about']}: ")
    assert not found, "\n".join(found)


async def test_passwords_bans_and_removals_still_hold(site):
    visitor = await Guest.connect(site.url)
    assert (await visitor.refusal("hello", token=FACTS["players"]["Fay"]["token"]))["code"] == "banned"
    assert (await visitor.refusal("hello", token=FACTS["players"]["Gus"]["token"]))["code"] == "bad_token"
    assert (await visitor.refusal("hello", name="bob"))["code"] == "name_taken"
    assert (await visitor.ask("sign_in", name="Ann", password=FACTS["password"]))["player"]["id"] == IDS["Ann"]
    await visitor.close()

    (eve,) = await come_back(site, "Eve")
    assert (await eve.refusal("join_group", invite=FACTS["invite"]))["code"] == "not_allowed"
    assert (await eve.refusal("join_room", code=CODES["series"]))["code"] == "removed"


async def test_the_race_under_way_goes_on_and_is_rated(site):
    cat, dan = await come_back(site, "Cat", "Dan")
    for player, stored in (cat, 12), (dan, 0):
        assert CODES["under way"] in player.latest["welcome"]["racing"]
        await player.send("join_room", code=CODES["under way"])
        assert (await player.expect("board"))["seq"] == stored
    await cat.play(*LINE[12:])
    await dan.ask("resign")
    first, second = (await cat.until_room(phase="finished"))["standings"]
    assert (first["player"]["name"], first["won"], first["moves"]) == ("Cat", True, len(LINE))
    assert first["rating"]["after"] > first["rating"]["before"]
    assert second["rating"]["after"] < second["rating"]["before"]


async def test_the_lobby_can_start_and_the_series_can_go_on(site):
    ann, bob = await come_back(site, "Ann", "Bob")
    for player in ann, bob:
        await player.ask("join_room", code=CODES["lobby"])
    assert (bob.room["host"], bob.room["game"], bob.room["options"]["time_limit"]) == (ann.id, "klondike-3", 300)
    await site.stock("klondike-3")
    await ann.send("start")
    await bob.expect("board", code=CODES["lobby"])

    await ann.ask("join_room", code=CODES["series"])
    assert ann.room["code"] == CODES["with a bot"]
    await ann.ask("rematch")
    assert (ann.room["phase"], ann.room["round"]) == ("lobby", 5)


async def test_the_sealed_daily_stays_sealed_until_its_day_is_over(site):
    ann, bob, cat = await come_back(site, "Ann", "Bob", "Cat")
    code = CODES["sealed daily"]
    await site.advance(1)
    assert (await ann.refusal("play_daily", game=GAME))["code"] == "already_played"
    for player, stored in (bob, 4), (cat, 0):
        await player.send("play_daily", game=GAME)
        assert (await player.expect("board"))["seq"] == stored
    await ann.ask("join_room", code=code)
    await ann.ask("export_data")
    assert ann.room["sealed"] and cat.room["commitment"] == ann.room["commitment"]
    assert (await ann.refusal("replay", code=code))["code"] == "sealed"
    assert FACTS["sealed_seed"] not in json.dumps([ann.heard, bob.heard, cat.heard])

    await site.advance(24 * 60 * 60)
    await site.advance(1)
    assert (await ann.ask("replay", code=code))["seed"] == FACTS["sealed_seed"]
