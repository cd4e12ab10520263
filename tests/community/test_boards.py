"""Every board, page and neighbourhood against a plain sort of the raw results."""

import asyncio
import random
from collections import defaultdict
from datetime import UTC, date, datetime
from functools import partial
from itertools import cycle
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import event, select

from samedeal.community import moderation
from samedeal.community.leaderboards import Page, read_page
from samedeal.storage.schema.races import attempts, rooms
from tests.community.racing import DAY, GAME, LOSS, WIN, beat, board, figures, play_out, race, visiting
from tests.support.site import Site, StillClock

ZONE = ZoneInfo("Pacific/Auckland")
GAMES = GAME, "sir-tommy"
PERIODS = {"week": lambda day: day.isocalendar()[:2], "month": lambda day: (day.year, day.month), "all": lambda day: 0}


def raw_results(connection):
    query = select(attempts, rooms.c.starts_at).join_from(attempts, rooms).where(attempts.c.ranked)
    return connection.execute(query.order_by(attempts.c.id)).all()


def day_of(instant):
    return datetime.fromtimestamp(instant / 1000, ZONE).date()


def plain_sort(results, today, board, game, period="all", day=None):
    """Rows of rank, player and figures."""
    mine = defaultdict(list)
    for result in results:
        won_then = result.cards == 52 and PERIODS[period](day_of(result.starts_at)) == PERIODS[period](today)
        counts = {"daily": str(result.day) == day, "rating": result.rating_after is not None}.get(board, won_then)
        if result.game == game and counts and not (board == "fastest" and result.day):
            mine[result.player_id].append(result)
    order, shown = {
        "daily": (lambda cards, time: (-cards, time), lambda own: (own[0].cards, own[0].time)),
        "rating": (lambda rating: -rating, lambda own: (own[-1].rating_after,)),
        "wins": (lambda wins: -wins, lambda own: (len(own),)),
        "fastest": (lambda time: time, lambda own: (min(each.time for each in own),)),
    }[board]
    keys = {player: order(*shown(own)) for player, own in mine.items()}
    return sorted((1 + sum(other < keys[p] for other in keys.values()), p, *shown(own)) for p, own in mine.items())


def rows_of(page):
    figures = "cards", "time", "rating", "wins"
    return [(row["rank"], row["player"]["id"], *(row[f] for f in figures if f in row)) for row in page["rows"]]


async def all_pages(guest, limit, **ask):
    page = await guest.ask("leaderboard", limit=limit, **ask)
    rows = rows_of(page)
    while "next" in page:
        assert len(page["rows"]) == limit
        page = await guest.ask("leaderboard", limit=limit, **ask | {"cursor": page["next"]})
        assert page["rows"]
        rows += rows_of(page)
    return rows


async def play_a_season(site, guests, chance):
    """Ten days across the turn of a month, with few enough scores that ties are common. Returns the days."""

    def score():
        return chance.choice([52, 52, 30, 0]), chance.choice([60_000, 69_999, 70_000, 300_000])

    days, played = [], []
    for _ in range(10):
        await site.advance(DAY)
        days.append(str(day_of(site.clock.now())))
        for guest in chance.sample(guests, 6):
            played.append((await race(site, {guest: score()}, kind="daily", game=chance.choice(GAMES)), guest))
        for _ in range(5):
            racers = chance.sample(guests, chance.randint(1, 5))
            options = {"game": chance.choice(GAMES), "hints": chance.random() < 0.15}
            played.append((await race(site, {guest: score() for guest in racers}, **options), racers[0]))
        code, guest = played.pop(chance.randrange(len(played)))
        await site.database.write(moderation.void, code, chance.choice([None, str(guest.id)]))
    return days


@pytest.mark.parametrize(("database_url", "seed"), [("sqlite", 1), ("postgres", 2)], indirect=["database_url"])
async def test_every_board_is_a_plain_sort_of_the_results(database_url, seed):
    chance, clock = random.Random(seed), StillClock(ZONE, datetime(2027, 3, 27, 13, tzinfo=UTC))
    async with Site(database_url, clock=clock, time_zone=ZONE) as site:
        *guests, banned, pardoned, deleted = everyone = await site.guests(*"ABCDEFGHIJKL")
        club = [*chance.sample(guests, 5), banned]
        group = await club[0].ask("create_group", name="Club")
        for member in club[1:]:
            await member.ask("join_group", invite=group["invite"])
        days = await play_a_season(site, everyone, chance)
        for change, guest in (moderation.ban, banned), (moderation.ban, pardoned), (moderation.unban, pardoned):
            await site.database.write(change, str(guest.id))
        await deleted.send("delete_account")
        await deleted.expect("error", code="signed_out")

        results, today, seen = await site.database.read(raw_results), day_of(clock.now()), []
        asks = [{"board": kind, "period": period} for kind in ("wins", "fastest") for period in PERIODS]
        asks += [{"board": "rating"}, *({"board": "daily", "day": day} for day in days)]
        for people, view in (guests, {}), (club[:-1], {"group": group["id"]}):
            listed = {guest.id for guest in people} | (set() if view else {pardoned.id})
            for ask in ({"game": game} | ask for game in GAMES for ask in asks):
                expected = plain_sort([each for each in results if each.player_id in listed], today, **ask)
                assert await all_pages(people[0], chance.randint(1, 4), **ask, **view) == expected
                for place, (_, player, *_) in enumerate(expected):
                    for guest in (guest for guest in people if guest.id == player):
                        limit = chance.randint(1, 5)
                        onwards = await all_pages(guest, limit, around_me=True, **ask, **view)
                        assert onwards == expected[max(0, place - (limit - 1) // 2) :]
                seen.append([row[0] for row in expected])
        assert sum(len(ranks) > len(set(ranks)) for ranks in seen) > 10, "the season should be full of ties"

        for guest in guests:
            for daily in (each for each in (await guest.ask("dailies"))["games"] if each["game"] in GAMES):
                ranks = await all_pages(guest, 100, board="daily", game=daily["game"])
                own = next((rank for rank, player, *_ in ranks if player == guest.id), None)
                assert (daily["players"], daily.get("rank")) == (len(ranks), own)


async def test_races_that_close_together_on_two_processes_all_count_once(database_url):
    async with Site(database_url, nodes=2) as site:
        guests = await site.guests(*"ABCD")
        orders = [random.Random(number).sample(guests, 3) for number in range(16)]
        scores = [{first.id: WIN, second.id: LOSS, third.id: LOSS} for first, second, third in orders]
        databases = cycle(node.services.database for node in site.nodes)
        await asyncio.gather(*(next(databases).write(play_out, each) for each in scores))
        for guest in guests:
            changes = [row["rating"] for row in (await guest.ask("history"))["rows"]]
            record = await figures(guest)
            assert record["played"] == len(changes) == sum(guest in order for order in orders)
            assert record["rating"] == 1500 + sum(change["after"] - change["before"] for change in changes)


async def test_bad_requests_for_a_board_get_clear_errors(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    visitor = await visiting(lite)
    await beat(lite, ann, bob)
    ask = {"board": "rating", "game": GAME, "limit": 1}
    cursor = (await visitor.ask("leaderboard", **ask))["next"]
    assert await board(visitor, "rating", "provisional", cursor=cursor) == [(2, "Bob", True)]
    for wrong in (
        {"cursor": cursor[:-1]},
        {"cursor": "9" * 100},
        {"cursor": "page 2"},
        {"cursor": cursor, "board": "wins"},
    ):
        error = await visitor.refusal("leaderboard", **ask | wrong)
        assert error["code"] == "bad_message" and "cursor" in error["message"]
    assert (await visitor.refusal("leaderboard", around_me=True, **ask))["code"] == "hello_first"
    assert (await ann.refusal("leaderboard", group=1, **ask))["code"] == "not_found"
    assert await board(bob, "wins", "wins", around_me=True) == []


def query_plans(connection, page):
    statements = []
    event.listen(connection, "before_cursor_execute", lambda *call: statements.append(call[2:4]))
    read_page(connection, page, page.day)
    plans = [connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values).all() for sql, values in statements[:]]
    return [" / ".join(step.detail for step in plan) for plan in plans]


async def test_a_deep_page_is_one_seek_and_neighbours_are_counted_in_the_index(lite):
    guests = await lite.guests(*"ABCD")
    await beat(lite, *guests)
    cursor = (await guests[0].ask("leaderboard", board="rating", game=GAME, limit=2))["next"]
    page = partial(Page, "rating", GAME, "all", date.min, group=None, programs=False, limit=1)

    (deep,) = await lite.database.read(query_plans, page(cursor=cursor, around=None))
    assert "USING INDEX ix_board_rows_board_score_player_id (board=? AND (score,player_id)>(?,?))" in deep
    _, *finding_the_rank, _ = await lite.database.read(query_plans, page(cursor=None, around=guests[-1].id))
    assert finding_the_rank and all("SEARCH board_rows USING COVERING INDEX" in plan for plan in finding_the_rank)
