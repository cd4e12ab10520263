"""A database that release 0.1.0 wrote opens whole."""

import json

import pytest

from samedeal.community.recounts import recount
from samedeal.storage.community import careers, players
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
        await site.advance()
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


def only_unaided_play_sets_times_and_streaks(exchanges):
    """Ann's 4 seconds were practice with hints, and her win in the second game and Bob's only one had chosen decks."""
    nothing = {"best_time": None, "median_time": None, "win_streak": 0, "best_win_streak": 0}
    changed = {"Ann": [{"best_time": 65_000, "median_time": 72_500, "best_win_streak": 1}, nothing], "Bob": [nothing]}
    for name, games in changed.items():
        (profile,), (export,) = answers_to(exchanges, "profile", name), answers_to(exchanges, "export_data", name)
        for index, figures in enumerate(games):
            profile["games"][index] |= figures
            export["account"]["games"][index] |= figures


def what_a_deleted_player_played_alone_is_gone(exchanges):
    gone = "closed daily of Gus", "Gus alone", "Gus plays on", "Gus races a ghost"
    leads_on = "Hal alone before a rematch"
    for each in exchanges:
        kind = each["request"]["type"]
        if each["about"] == leads_on and kind == "join_room":
            each["answer"] |= {"players": [], "standings": []}
        elif each["about"] in (*gone, leads_on):
            code = "not_found" if each["about"] == leads_on else "no_such_room"
            each["answer"] = {"status": 404} if kind == "record" else {"type": "error", "code": code}
    (challenges,) = answers_to(exchanges, "challenges", "Ann")
    challenges["rows"] = [row for row in challenges["rows"] if row["challenger"]["player"]["id"] != IDS["Gus"]]


# Each of these amends the old answers with one thing that has since been changed on purpose.
CHANGES = [
    a_series_point_needs_a_rival_and_a_card,
    a_series_has_one_host_and_a_quick_match_none,
    any_round_can_be_sealed,
    only_unaided_play_sets_times_and_streaks,
    what_a_deleted_player_played_alone_is_gone,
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


async def test_the_careers_are_as_the_server_would_count_them_and_the_deleted_have_none(site):
    def stored(connection, now):
        return {name: careers.of_player(connection, player_id) for name, player_id in IDS.items()}

    def counted_afresh(connection, now):
        for player in players.lock_each(connection, IDS.values()):
            recount(connection, now, player.id)
        return stored(connection, now)

    migrated = await site.database.write(stored)
    assert migrated == await site.database.write(counted_afresh)
    assert [name for name, by_game in migrated.items() if not by_game] == ["Eve", "Gus", "Hal"]


async def test_the_quick_match_that_was_stranded_starts(site):
    dan, eve = await come_back(site, "Dan", "Eve")
    for player in dan, eve:
        await player.ask("join_room", code=CODES["matched"])
    await site.until(dan, "board", code=CODES["matched"], step=0.05)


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
    assert [row["code"] for row in (await ann.ask("history"))["rows"] if row["sealed"]] == [code]
    assert ann.room["sealed"] and cat.room["commitment"] == ann.room["commitment"]
    assert (await ann.refusal("replay", code=code))["code"] == "sealed"
    assert FACTS["sealed_seed"] not in json.dumps([ann.heard, bob.heard, cat.heard])

    await site.advance(24 * 60 * 60)
    await site.advance(1)
    assert (await ann.ask("replay", code=code))["seed"] == FACTS["sealed_seed"]
    assert not any(row["sealed"] for row in (await ann.ask("history"))["rows"])
