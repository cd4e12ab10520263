"""Runs that are faster than a person can decide, through a real server with the rule on."""

import asyncio
import json
import random
from contextlib import AsyncExitStack
from itertools import count, product

import pytest
from sqlalchemy import insert

from samedeal.bots import hint
from samedeal.community import moderation, ratings
from samedeal.engine import Score, new_game
from samedeal.storage.community.careers import Result
from samedeal.storage.schema.races import deal_pool
from samedeal_client import Client
from tests.client.helpers import race
from tests.community.racing import GAME, board, figures
from tests.ops.command import command
from tests.ops.deployment import deploy
from tests.ops.release import CODES, FACTS, come_back, restore
from tests.support.deals import winnable
from tests.support.site import Site
from tests.support.wire import fetch, start_race

BOARDS = {"fastest": "time", "wins": "wins", "rating": "rating", "daily": "cards"}


@pytest.fixture
async def fair(database_url):
    async with Site(database_url, fair_play=True) as site:
        yield site


async def boards(guest):
    """The names on each."""
    return {kind: [name for _, name, _ in await board(guest, kind, figure)] for kind, figure in BOARDS.items()}


async def ranked_race(site, *racers):
    line = await site.stock()
    return await start_race(*racers), line


async def standings(guest):
    return {each["player"]["name"]: each for each in (await guest.until_room(phase="finished"))["standings"]}


async def verify(site, code, folder, change=lambda records: None):
    records = [json.loads(line) for line in (await fetch(f"{site.url}/races/{code}/record")).body.splitlines()]
    change(records)
    (folder / "race.jsonl").write_text("\n".join(map(json.dumps, records)))
    return await command("verify", str(folder / "race.jsonl"))


async def test_a_script_that_wins_takes_nothing_from_a_person(fair, tmp_path):
    script, ann = await fair.guests("Script", "Ann")
    code, line = await ranked_race(fair, script, ann)
    await script.play(*line)
    await ann.until_room(
        lambda room: [(p.get("too_fast"), p["place"]) for p in room["players"]] == [(True, 2), (None, 1)]
    )
    await fair.advance(60)
    await ann.play(*line[:40])
    await ann.ask("resign")
    result = await standings(ann)
    assert [(each["rank"], each.get("too_fast"), each.get("rating")) for each in result.values()] == [
        (1, None, None),
        (2, True, None),
    ]
    assert await boards(ann) == {kind: [] for kind in BOARDS}
    [past], own = (await script.ask("history"))["rows"], await figures(script)
    assert (past["won"], past["too_fast"], past["ranked"]) == (True, True, False)
    assert (own["played"], own["won"], own["win_streak"], own.get("best_time")) == (1, 0, 0, None)
    assert (await ann.ask("profile", player=script.id))["head_to_head"] == {"ahead": 0, "behind": 0, "tied": 0}
    await ann.ask("rematch")
    assert [(each["player"]["name"], each["firsts"]) for each in ann.room["tally"]] == [("Ann", 1), ("Script", 0)]

    status, said = await verify(fair, code, tmp_path)
    assert status == 0 and "ranks right" in said and "Line 2 is rightly marked" in said
    hidden = await verify(fair, code, tmp_path, lambda records: records[1].update(too_fast=False))
    assert "it claims too_fast false, but the moves give true" in hidden[1]
    accused = await verify(fair, code, tmp_path, lambda records: records[0].update(too_fast=True))
    assert "it claims too_fast true, but the moves give false" in accused[1]


async def test_playing_too_fast_dodges_no_loss(fair):
    script, ann = await fair.guests("Script", "Ann")
    _, line = await ranked_race(fair, script, ann)
    await script.play(*line[:-5])
    await fair.advance(60)
    await script.ask("resign")
    await ann.play(*line)
    result = await standings(ann)
    assert result["Script"]["too_fast"]
    assert [each["rating"]["after"] for each in result.values()] == [1569, 1431]
    assert await boards(ann) == {"fastest": ["Ann"], "wins": ["Ann"], "rating": ["Ann"], "daily": []}
    assert (await figures(script))["rating"] == 1431


async def test_a_daily_counts_if_its_moves_come_all_at_once_but_late_and_never_for_fastest(fair):
    script, phone = await fair.guests("Script", "Phone")
    line = await fair.stock()
    for guest in script, phone:
        await guest.ask("play_daily", game=GAME)
    await script.play(*line)
    await fair.advance(60)
    await phone.play(*line)
    assert (await standings(script))["Script"]["too_fast"]
    assert "too_fast" not in (await standings(phone))["Phone"]
    assert await boards(phone) == {"fastest": [], "wins": ["Phone"], "rating": [], "daily": ["Phone"]}
    [daily] = [each for each in (await script.ask("dailies"))["games"] if each["game"] == GAME]
    assert (daily["players"], daily["result"]["too_fast"], daily.get("rank")) == (1, True, None)


async def test_a_race_that_is_not_ranked_is_not_judged(fair):
    ann, bob = await fair.guests("Ann", "Bob")
    seed, line = winnable(GAME)
    await start_race(ann, bob, seed=seed)
    await ann.play(*line)
    await bob.ask("resign")
    assert [each.get("too_fast") for each in (await standings(ann)).values()] == [None, None]


async def test_a_program_is_not_judged_and_moves_no_persons_place_or_rating(fair, tmp_path):
    ann, bob, robot = *await fair.guests("Ann", "Bob"), await fair.guest("Robot", program=True)
    code, line = await ranked_race(fair, ann, bob, robot)
    await robot.play(*line)
    await fair.advance(60)
    await ann.play(*line[:40])
    await fair.until(robot, "progress", lambda news: any((p["id"], p["place"]) == (bob.id, 2) for p in news["players"]))
    for person in ann, bob:
        await person.ask("resign")
    result = (await standings(ann)).values()
    assert [(each["player"]["name"], each.get("too_fast"), each.get("rating", {}).get("after")) for each in result] == [
        ("Ann", None, 1569),
        ("Bob", None, 1431),
        ("Robot", None, None),
    ]
    assert (await verify(fair, code, tmp_path))[0] == 0
    await ranked_race(fair, ann, robot)
    assert ann.room["unranked_because"] == "a ranked race needs two people"


async def test_marking_a_program_gives_people_their_places_and_ratings_back(fair, tmp_path):
    ann, bob, robot = await fair.guests("Ann", "Bob", "Robot")
    code, line = await ranked_race(fair, ann, bob, robot)
    await fair.advance(60)
    await robot.play(*line)
    await ann.play(*line[:40])
    for person in ann, bob:
        await person.ask("resign")
    assert list(await standings(ann)) == ["Robot", "Ann", "Bob"]
    await fair.database.write(moderation.mark_program, f"#{robot.id}")
    await fair.until(ann, "room", lambda room: room["standings"][0]["player"]["id"] == ann.id)
    assert await board(ann, "rating", "rating") == [(1, "Ann", 1569), (2, "Bob", 1431)]
    assert (await verify(fair, code, tmp_path))[0] == 0


def result(player_id, score, rating, too_fast):
    blank = dict.fromkeys(name for name in Result.__match_args__ if name != "id")
    known = {"player_id": player_id, "cards": score.cards, "time": score.time, "too_fast": too_fast}
    return Result(**blank | known | {"established": True, "rating_before": rating, "sigma_before": 150.0})


def test_a_run_that_was_too_fast_never_gains_and_never_costs_a_rival():
    chance = random.Random(1)
    for _ in range(200):
        field = [
            (number, Score(chance.randrange(4), 0), chance.randrange(1200, 1900), chance.random() < 0.4)
            for number in range(chance.randrange(2, 7))
        ]
        whole, without = [result(*each) for each in field], [result(*each) for each in field if not each[3]]
        ratings.rate(whole)
        ratings.rate(without)
        for (number, _, before, too_fast), rated in zip(field, whole, strict=True):
            alone = next((each.rating_after for each in without if each.player_id == number), None) or before
            assert (rated.rating_after or before) <= before if too_fast else (rated.rating_after or before) >= alone
        for one, other in product(whole, without):
            if one.player_id == other.player_id and all(e.cards > one.cards for e in whole if e.too_fast):
                assert one.rating_after == other.rating_after


async def test_stored_results_are_judged_once_by_the_same_rule(empty_url):
    """Cat's win over Ann, Bob and a bot, and Ann's daily, are made a hundred times as quick as they were played."""
    await restore(
        empty_url,
        "UPDATE journal SET at = at / 100 WHERE attempt_id IN (10, 21);"
        "UPDATE attempts SET time = time / 100 WHERE id IN (10, 21);",
    )
    site = Site(empty_url, fair_play=True)
    site.clock.instant = FACTS["now"]
    async with site:
        for _ in range(2):
            await site.advance()
            ann, cat = await come_back(site, "Ann", "Cat")
            await ann.ask("join_room", code=CODES["with a bot"], follow=False)
            result = await standings(ann)
            assert {name: each["rank"] for name, each in result.items()} == {
                "Easy bot": 1,
                "Bob": 2,
                "Ann": 3,
                "Cat": 4,
            }
            assert (result["Cat"]["too_fast"], result["Cat"].get("rating")) == (True, None)
            assert 1474 < result["Ann"]["rating"]["after"] < 1571 and result["Bob"]["rating"]["after"] > 1542
            assert {each["player"]["name"]: each["firsts"] for each in ann.room["tally"] if each["firsts"]} == {
                "Ann": 1,
                "Easy bot": 1,
            }
            own = await figures(cat, "sir-tommy")
            assert (own["rating"], own["won"], own.get("best_time")) == (1489 - 79, 0, None)
            assert await board(ann, "fastest", "time", game="sir-tommy", period="all") == [(1, "Ann", 65_000)]
            marked = [row for row in (await ann.ask("history"))["rows"] if row.get("too_fast")]
            assert [row["code"] for row in marked] == [CODES["closed daily of Ann"]]
            assert await board(ann, "daily", "cards", game="sir-tommy", day=marked[0]["day"]) == [(1, "Bob", 2)]
            await site.restart()


async def follow_hints(script):
    await script.wait_for_cards()
    while script.playing and (advice := hint(script.table.rules, script.table.view())):
        await script.play(advice.move)


def hinted(game, seed):
    played = new_game(game, seed=seed)
    while not played.won and (advice := hint(played.rules, played.view())):
        played.play(advice.move)
    return played


async def test_scripts_around_hint_leave_a_default_servers_boards_and_ratings_untouched(sqlite_url):
    """The clock is real. In Colonel most moves are decisions, so a busy machine has 15 seconds for 101 of them."""
    game = "colonel"
    seed = next(seed for seed in map(str, count()) if hinted(game, seed).won)

    async def published():
        rows = [(await ann.leaderboard(kind, game)).rows for kind in BOARDS]
        return rows, [record.rating for record in (await ann.profile()).games]

    async with deploy(sqlite_url, fair_play="") as served, AsyncExitStack() as stack:
        names = "Ann", "Bob", "Script", "Copier", "Third"
        ann, bob, *scripts = [await stack.enter_async_context(Client(served.server.url, name)) for name in names]
        script, copier, _ = scripts
        for _ in "race", "daily", "quick match":
            await served.execute(insert(deal_pool).values(game=game, seed=seed, grade="medium"))
        await race(ann, bob, game=game)
        for person in ann, bob:
            await person.resign()
        await ann.wait_for_results()
        await ann.play_daily(game)
        await ann.wait_for_cards()
        await ann.resign()
        await ann.wait_for_results()
        before = await published()
        assert [len(rows) for rows in before[0]] == [0, 0, 2, 1] and before[1] != [None]

        await script.play_daily(game)
        await follow_hints(script)
        await copier.play_daily(game)
        await copier.wait_for_cards()
        for move in hinted(game, seed).moves:
            await copier.play(move)
        for guest in script, copier:
            assert [(each.won, each.too_fast) for each in await guest.wait_for_results()] == [(True, True)]

        await asyncio.gather(*(each.quick_match(game) for each in (ann, *scripts)))  # four, so that nobody waits
        await asyncio.gather(ann.wait_for_cards(), *map(follow_hints, scripts))
        await ann.resign()
        result = [(each.player.id == ann.player.id, each.won, each.rating) for each in await ann.wait_for_results()]
        assert result == [(True, False, None), *[(False, True, None)] * 3]
        assert await published() == before
