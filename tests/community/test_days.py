"""Midnight, daylight saving and streaks."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.community.racing import DAY, GAME, LOSS, WIN, beat, board, figures, race, visiting
from tests.support.site import Site, StillClock

NEW_YORK = ZoneInfo("America/New_York")


def in_new_york(url, *moment):
    return Site(url, time_zone=NEW_YORK, clock=StillClock(NEW_YORK, datetime(*moment, tzinfo=NEW_YORK)))


async def todays(guest):
    return (await guest.ask("dailies"))["games"][0]


async def test_a_daily_that_crosses_midnight_belongs_to_the_day_week_and_month_it_began(database_url):
    async with in_new_york(database_url, 2027, 1, 30, 23, 58) as site:  # the next day is a Sunday, and the 31st
        ann = await site.guest()
        await race(site, {ann: LOSS}, kind="daily")
        await site.advance(DAY)
        line = await site.stock()
        await ann.ask("play_daily", game=GAME)
        await site.advance(300)
        assert (await ann.ask("dailies"))["day"] == "2027-02-01"
        assert await todays(ann) == {
            "game": GAME,
            "players": 0,
            "status": "playing",
            "began": "2027-01-31",
            "streak": {"current": 1, "best": 1},
        }
        await ann.play(*line)
        await ann.until_room(phase="finished")

        assert await todays(ann) == {"game": GAME, "players": 0, "status": "new", "streak": {"current": 2, "best": 2}}
        assert await board(ann, "daily", "time", day="2027-01-31") == [(1, "Ann", 300_000)]
        assert await board(ann, "daily", "time") == []
        assert await board(ann, "wins", "wins", period="week") == await board(ann, "wins", "wins", period="month") == []
        assert await board(ann, "wins", "wins") == [(1, "Ann", 1)]
        await site.advance(1)
        (day,) = (await ann.ask("calendar", game=GAME, month="2027-01-15"))["days"]
        assert (day["day"], day["closed"], day["result"]["won"]) == ("2027-01-31", True, True)
        assert (await ann.ask("calendar", game=GAME))["days"] == []


@pytest.mark.parametrize(("sunday", "hours"), [((2027, 3, 14), 23), ((2027, 11, 7), 25)])
async def test_days_and_weeks_turn_at_local_midnight_through_daylight_saving(database_url, sunday, hours):
    async with in_new_york(database_url, *sunday) as site:
        ann, bob = await site.guests("Ann", "Bob")
        midnight = site.clock.now() + hours * 3_600_000
        assert (await ann.ask("dailies"))["next_at"] == midnight
        await race(site, {ann: WIN}, kind="daily")

        await site.advance(hours * 3600 - 0.001)
        await beat(site, ann, bob)
        assert (await todays(ann))["status"] == "played"
        assert await board(ann, "wins", "wins", period="week") == [(1, "Ann", 2)]

        await site.advance(0.001)
        overview = await ann.ask("dailies")
        assert overview["day"] == str(datetime(*sunday).date() + timedelta(days=1))
        assert (overview["next_at"], overview["games"][0]["status"]) == (midnight + DAY * 1000, "new")
        await race(site, {ann: WIN}, kind="daily")
        assert (await todays(ann))["streak"] == {"current": 2, "best": 2}
        assert await board(ann, "wins", "wins", period="week") == [(1, "Ann", 1)]
        assert await board(ann, "wins", "wins", period="month") == [(1, "Ann", 3)]


async def test_a_streak_lasts_through_today_and_ends_with_a_missed_day(site):
    ann, mornings, evenings = await site.guest(), [], []
    for plays in True, True, True, False, False, True, False, True, True:
        mornings.append((await todays(ann))["streak"]["current"])
        await race(site, {ann: LOSS}, kind="daily", game=GAME if plays else "sir-tommy")
        evenings.append((await todays(ann))["streak"]["current"])
        await site.advance(DAY)
    assert mornings == [0, 1, 2, 3, 0, 0, 1, 0, 1]
    assert evenings == [1, 2, 3, 3, 0, 1, 1, 1, 2]
    streak = {"current": 2, "best": 3}
    assert (await figures(ann))["daily_streak"] == (await ann.ask("calendar", game=GAME))["streak"] == streak


async def test_an_abandoned_daily_counts_and_a_visitor_sees_only_the_totals(lite):
    ann, visitor = await lite.guest(), await visiting(lite)
    await lite.stock()
    await ann.ask("play_daily", game=GAME)
    await lite.advance(1803)
    assert (await todays(ann))["result"]["share"].endswith(f"{'⬜' * 13}\n0 of 52 cards")
    assert (await figures(ann))["played"] == 1
    assert await todays(visitor) == {"game": GAME, "players": 1, "status": "new", "streak": {"current": 0, "best": 0}}
    assert (await visitor.ask("calendar", game=GAME))["days"] == [{"day": "2027-03-10", "closed": False}]
