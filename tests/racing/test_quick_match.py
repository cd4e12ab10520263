from samedeal.racing.matchmaking import matches
from samedeal.storage.races.tickets import Ticket
from tests.support.site import Site


async def test_four_who_want_the_same_game_start_at_once_wherever_they_sit(database_url):
    async with Site(database_url, nodes=2) as site:
        other, *players = await site.guests("Eve", "Ann", "Bob", "Cat", "Dan")
        await site.stock("sir-tommy")
        await other.ask("quick_match", game="klondike-1")
        for player in players:
            await player.ask("quick_match", game="sir-tommy")
        for player in players:
            room = await site.until(player, "room", phase="countdown", step=0)
            assert (room["kind"], room["ranked"], len(room["players"])) == ("quick", True, 4)
        await site.advance(5)
        assert len({(await player.expect("board"))["code"] for player in players}) == 1
        await other.catch_up()
        assert "room" not in other.latest


async def test_two_start_after_a_short_wait(site):
    ann, bob = await site.guests("Ann", "Bob")
    for player in ann, bob:
        since = (await player.ask("quick_match", game="strategy"))["since"]
    await site.until(ann, "matching", waiting=2, step=0)
    room = await site.until(ann, "room", step=1)
    assert len(room["players"]) == 2 and room["now"] >= since + 8000


async def test_a_bot_is_offered_when_nobody_comes(site):
    ann, bob = await site.guests("Ann", "Bob")
    for player in ann, bob:
        await player.ask("quick_match", game="strategy")
    await bob.ask("leave_room")
    assert (await site.until(ann, "matching", offer_bot=True, step=2))["waiting"] == 1
    assert "room" not in ann.latest


def test_given_a_choice_the_longest_waiting_get_those_nearest_in_rating():
    ratings = [1500, 2100, 1450, 2000, 1600, 900, 1520]
    queue = [Ticket(player, player, "klondike-1", rating, 0, 0, None) for player, rating in enumerate(ratings)]
    assert [[ticket.rating for ticket in table] for table in matches(queue, now=0)] == [[1500, 1520, 1450, 1600]]
    assert [len(table) for table in matches(queue, now=8000)] == [4, 3]
