from tests.community.racing import board, figures
from tests.support.wire import start_race


async def test_two_new_guests_race_once_and_the_winner_is_on_every_board(site):
    ann, bob = await site.guests("Ann", "Bob")
    line = await site.stock()
    code = await start_race(ann, bob)
    await bob.ask("resign")
    await site.advance(95)
    await ann.play(*line)
    first, second = (await ann.until_room(phase="finished"))["standings"]

    assert first["rating"]["before"] == second["rating"]["before"] == 1500
    assert first["rating"]["after"] > 1500 > second["rating"]["after"]
    assert first["rating"]["provisional"]
    for period in "week", "month", "all":
        assert await board(bob, "wins", "wins", period=period) == [(1, "Ann", 1)]
        assert await board(bob, "fastest", "time", period=period) == [(1, "Ann", 95_000)]
    ((rank, name, public_code),) = await board(bob, "fastest", "code")
    assert (rank, name) == (1, "Ann")
    assert (await bob.ask("replay", code=public_code))["seed"] == (await bob.ask("replay", code=code))["seed"]
    ratings = [(1, "Ann", first["rating"]["after"]), (2, "Bob", second["rating"]["after"])]
    assert await board(bob, "rating", "rating") == ratings
    assert await board(bob, "wins", "wins", game="sir-tommy") == []

    record = await figures(ann)
    assert (record["played"], record["won"], record["best_time"], record["median_time"]) == (1, 1, 95_000, 95_000)
    assert (await bob.ask("profile", player=ann.id))["head_to_head"] == {"ahead": 0, "behind": 1, "tied": 0}
    (past,) = (await bob.ask("history"))["rows"]
    assert (past["code"], past["rank"], past["players"], past["ending"]) == (code, 2, 2, "resigned")
    assert past["rating"] == second["rating"]


async def test_a_daily_shows_on_the_overview_the_calendar_and_a_group_board(site):
    ann, bob = await site.guests("Ann", "Bob")
    group = await ann.ask("create_group", name="Family")
    await bob.ask("join_group", invite=group["invite"])
    line = await site.stock()
    for player in bob, ann:
        await player.ask("play_daily", game="klondike-1")
    assert (await ann.ask("dailies"))["games"][0]["status"] == "playing"
    await site.advance(204)
    await bob.ask("resign")
    await ann.play(*line)
    await ann.until_room(phase="finished")

    daily, untouched = (await ann.ask("dailies"))["games"][:2]
    assert (daily["status"], daily["rank"], daily["players"]) == ("played", 1, 2)
    assert daily["streak"] == {"current": 1, "best": 1}
    assert daily["result"]["share"].startswith("Samedeal daily 2027-03-10\nKlondike")
    assert daily["result"]["share"].endswith(f"\n{'🟩' * 13}\nWon in 3:24")
    assert (untouched["status"], untouched["players"]) == ("new", 0)
    calendar = await ann.ask("calendar", game="klondike-1")
    assert calendar["days"] == [{"day": "2027-03-10", "closed": False, "result": daily["result"]}]
    for view in {}, {"group": group["id"]}, {"around_me": True}:
        assert await board(bob, "daily", "cards", **view) == [(1, "Ann", 52), (2, "Bob", 0)]
    assert await board(bob, "wins", "wins") == [(1, "Ann", 1)]
    assert await board(bob, "rating", "rating") == []
    (past,) = (await bob.ask("history"))["rows"]
    assert (past["kind"], past["rank"], past["players"]) == ("daily", 2, 2)
