"""Programs and runs that were too fast, as the terminal shows them."""

from samedeal.engine.pace import FEWEST_DECISIONS
from samedeal_client import Client
from tests.client.terminal import terminal
from tests.support.site import Site

GAME = "strategy-classic"


async def rush(client):
    await client.wait_for_cards()
    for _ in range(FEWEST_DECISIONS):
        await client.play("w>t1")
    await client.resign()


async def test_programs_and_runs_that_were_too_fast_are_labelled_and_explained(sqlite_url):
    async with (
        Site(sqlite_url, fair_play=True) as site,
        Client(site.url, "Robo", program=True) as robo,
        Client(site.url, "Bob") as bob,
        terminal(site.url, "Ann") as ann,
    ):
        for _ in "race", "daily":
            await site.stock(GAME)
        await ann.see("New race")
        await ann.press("right", "end")
        room = await ann.client.create_room(GAME, countdown=0)
        for rival in robo, bob:
            await rival.join_room(room.code)
        await ann.see("Robo#1 program", "Programs are placed after people")
        await ann.press("s")
        await ann.at_table()
        for client in robo, ann.client:
            await rush(client)
        await ann.see("Too fast to count", "Ann#3    »", "Robo prog")
        await bob.resign()
        await ann.see("That run is too fast to count", "Under 0.2 s a choice", "their own accounts and boards.")
        await ann.see("1  Bob#2", "2  Robo#1 program", "3  Ann#3               too fast", "placed after people")

        for client in robo, ann.client:
            await client.play_daily(GAME)
            await rush(client)
        await ann.see("Sealed", "That run is too fast to count")
        await ann.press("l")
        await ann.see("Today's daily", "Nobody is on this board yet", "o Programs", "Back")
        await ann.press("o")
        await ann.see("Leaderboards of programs", "1  Robo#1 program", "o People")
        await ann.press("b")
        await ann.see("No program is on this board yet")
        await ann.press("o")
        await ann.see("Nobody is on this board yet")
        await ann.press("q")
        await ann.see("Sealed")
        await ann.press("q")
        await ann.see("up, too fast · streak 1", " min")
