"""Ratings, profiles, and what farming earns."""

import pytest

from samedeal.community import accounts, moderation
from samedeal.storage.community import careers
from tests.community.racing import DAY, GAME, LOSS, WIN, beat, board, figures, race
from tests.support.wire import start_race


async def establish(site, *guests):
    """Five level races, and a day."""
    for _ in range(5):
        await race(site, dict.fromkeys(guests, LOSS))
    await site.advance(DAY)


async def test_only_people_in_ranked_races_are_rated(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    for options in {"seed": "friday"}, {"deal": "random", "hints": True}, {"deal": "random", "bots": ["easy"]}:
        assert await board(ann, "rating", "rating") == []
        await start_race(ann, bob, **options)
        await lite.advance(603)
        standings = (await ann.until_room(phase="finished"))["standings"]
    changes = {row["player"]["name"]: row.get("rating") for row in standings}
    level = {"before": 1500, "after": 1500, "provisional": True}
    assert changes == {"Easy bot": None, "Ann": level, "Bob": level}
    assert await board(ann, "rating", "rating") == [(1, "Ann", 1500), (1, "Bob", 1500)]
    assert (await figures(ann))["played"] == 3


async def test_a_rating_is_provisional_for_five_races(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await beat(lite, ann, bob, times=4)
    assert await board(ann, "rating", "provisional") == [(1, "Ann", True), (2, "Bob", True)]
    await beat(lite, ann, bob)
    assert await board(ann, "rating", "provisional") == [(1, "Ann", False), (2, "Bob", False)]


async def test_a_profile_sums_up_every_attempt(site):
    ann, bob, cy = await site.guests("Ann", "Bob", "Cy")
    for score in (52, 100_000), (52, 70_000), (52, 400_000), (3, 5000), LOSS:
        await race(site, {ann: score, bob: LOSS})
        await site.advance(60)
    await race(site, {ann: (52, 90_000)})
    await race(site, {ann: (52, 1000)}, kind="practice")
    await race(site, {ann: LOSS, cy: WIN}, game="sir-tommy")

    profile = await bob.ask("profile", player=ann.id)
    record, other = profile["games"]
    shown = "played", "won", "best_time", "median_time", "win_streak", "best_win_streak"
    assert [record[name] for name in shown] == [7, 5, 70_000, 95_000, 1, 3]
    assert (other["game"], other["played"], other["won"], "best_time" in other) == ("sir-tommy", 1, 0, False)
    rated = [row for row in (await ann.ask("history"))["rows"] if row["game"] == GAME and "rating" in row]
    assert record["ratings"] == [{"at": row["at"], "rating": row["rating"]["after"]} for row in reversed(rated)]
    assert len(rated) == 5 and record["rating"] == record["ratings"][-1]["rating"]
    assert profile["head_to_head"] == {"ahead": 1, "behind": 3, "tied": 1}
    assert (await ann.ask("profile", player=bob.id))["head_to_head"] == {"ahead": 3, "behind": 1, "tied": 1}
    assert "head_to_head" not in await ann.ask("profile")


@pytest.mark.parametrize(
    "aid", [{"hints": True}, {"undo": "free"}, {"deal": "chosen"}, {"kind": "practice"}, {"kind": "ghost"}], ids=str
)
async def test_aided_play_and_known_deals_set_no_time_and_leave_a_streak_alone(lite, aid):
    ann = await lite.guest("Ann")
    await race(lite, {ann: WIN})
    for score in (52, 1000), LOSS:
        await race(lite, {ann: score}, **aid)
    await race(lite, {ann: WIN}, deal="hard")

    record = await figures(ann)
    shown = "played", "won", "best_time", "median_time", "win_streak", "best_win_streak"
    assert [record[name] for name in shown] == [4, 3, WIN[1], WIN[1], 2, 2]
    await lite.database.write(moderation.unban, "Ann")  # which counts everything again
    assert await figures(ann) == record


async def test_a_tie_in_a_large_race_pays_between_the_places_around_it(lite):
    field = await lite.guests(*(f"Player {number}" for number in range(20)))
    ranks = [*range(1, 15), 14, *range(16, 21)]
    await race(lite, {guest: (30 - rank, 1000) for guest, rank in zip(field, ranks, strict=True)})
    above, tied, also_tied, below = [(await figures(guest))["rating"] for guest in field[12:16]]
    assert above > tied == also_tied > below


def leave_for_good(connection, now, how, player_id):
    if how == "banned":
        moderation.ban(connection, now, f"#{player_id}")
    else:
        accounts.delete(connection, now, player_id, None)


@pytest.mark.parametrize("how", ["banned", "deleted"])
async def test_nobody_gains_or_loses_by_a_rival_who_is_gone_when_the_room_closes(site, how):
    gone, ann, bob, cy = await site.guests("Gone", "Ann", "Bob", "Cy")
    line = await site.stock()
    await start_race(ann, bob, gone)
    await gone.play(*line[:-1])
    await site.database.write(leave_for_good, how, gone.id)
    await ann.play(*line[:40])
    await site.advance(603)
    await ann.until_room(phase="finished")
    assert await board(ann, "rating", "rating") == [(1, "Ann", 1569), (2, "Bob", 1431)]

    await race(site, {cy: WIN, gone: LOSS})
    assert "rating" not in await figures(cy)
    assert await board(cy, "wins", "wins") == [(1, "Cy", 1)]
    if how == "deleted":
        assert await site.database.read(careers.of_player, gone.id) == {}
        assert await site.database.read(careers.results_after, gone.id, 0, 1) == []


async def test_farming_does_not_beat_playing_the_field(lite):
    honest, farmer, stooge, poacher, *field = await lite.guests("Honest", "Farmer", "Stooge", "Poacher", *"ABCDEF")
    await establish(lite, honest, farmer, stooge, poacher, *field)
    await beat(lite, farmer, stooge, times=40)
    for number in range(40):
        await beat(lite, poacher, await lite.guest(f"Throwaway {number}"))
    for rival in field * 2:
        await beat(lite, honest, rival)
    await beat(lite, field[0], *field[1:], times=3)
    await beat(lite, honest, field[0])

    assert await board(honest, "wins", "wins", limit=3) == [(1, "Honest", 13), (2, "Farmer", 10), (2, "Poacher", 10)]
    best, *farmed = await board(honest, "rating", "rating", limit=3)
    assert best[1] == "Honest" and farmed == [(2, "Farmer", 1700), (2, "Poacher", 1700)]


async def test_a_rival_with_many_quick_races_is_still_a_newcomer_for_a_day(lite):
    farmer, first, second = await lite.guests("Farmer", "First", "Second")
    for stooge in first, second:
        await beat(lite, farmer, stooge, times=12)
    assert await board(farmer, "wins", "wins") == [(1, "Farmer", 10)]
    await lite.advance(DAY)
    await beat(lite, farmer, first)
    assert await board(farmer, "wins", "wins") == [(1, "Farmer", 11)]


async def test_the_allowance_returns_each_week_and_binds_neither_groups_nor_dailies_nor_times(site):
    ann, bob = await site.guests("Ann", "Bob")
    group = await ann.ask("create_group", name="Family")
    await establish(site, ann, bob)
    await beat(site, ann, bob, times=10)
    await race(site, {ann: (52, 61_000), bob: LOSS})
    await race(site, {ann: WIN}, kind="daily")
    assert await board(ann, "wins", "wins") == [(1, "Ann", 11)]
    assert await board(ann, "wins", "wins", group=group["id"]) == [(1, "Ann", 12)]
    assert await board(ann, "fastest", "time") == [(1, "Ann", 61_000)]

    await site.advance(4 * DAY)
    await beat(site, ann, bob)
    assert await board(ann, "wins", "wins") == [(1, "Ann", 12)]
    assert await board(ann, "wins", "wins", period="week") == [(1, "Ann", 1)]


async def test_a_win_that_does_not_count_puts_nobody_on_a_new_months_board(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await establish(lite, ann, bob)
    await lite.advance(20 * DAY)  # to a Wednesday that is the last of its month
    await beat(lite, ann, bob, times=10)
    await lite.advance(DAY)
    await beat(lite, ann, bob)
    await beat(lite, bob, ann)
    assert await board(ann, "wins", "wins", period="month") == [(1, "Bob", 1)]
    assert await board(ann, "wins", "wins", period="month", around_me=True) == []
