"""The terminal says what the server does, from the lobby through a series to midnight."""

from samedeal.engine import new_game
from samedeal.protocol.rooms import Seat
from samedeal_client.terminal.lobby import Lobby
from samedeal_client.terminal.track import track
from tests.browser.table import stacked
from tests.client.helpers import race
from tests.client.terminal import terminal
from tests.support.deals import RISING


def test_the_track_shows_the_servers_places_and_who_is_absent():
    rows = [("Ann", 5, 2), ("Bob", 0, None), ("Cat", 5, 1)]
    seats = [
        Seat(id=n, name=name, registered=True, cards=cards, place=place, absent=not place, online=True, ready=True)
        for n, (name, cards, place) in enumerate(rows, 1)
    ]
    lines = [line.split() for line in track(seats, None, 20, 3).plain.splitlines()]
    assert lines == [["1", "Cat", "5"], ["2", "Ann", "5"], ["Bob", "absent"]]


async def test_a_typed_seed_is_dealt(lite):
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await ann.client.create_room("klondike-1", countdown=0)
        await ann.click_on("Options")
        await ann.click_on("Any text")
        await ann.press(*"friday")
        await ann.click_on("Apply")
        await ann.see("chosen deal")
        await ann.press("s")
        await ann.at_table()
        assert ann.client.table.piles == new_game("klondike-1", seed="friday").piles()


async def test_cards_face_down_an_unsaved_move_calling_time_and_when_the_last_card_went_up(lite, relay, connect):
    bob = await connect("Bob")
    async with terminal(relay.url, "Ann") as ann:
        await ann.see("New race")
        await race(ann.client, bob, game="sir-tommy", deck=RISING, time_limit=3600)
        await ann.see("51 face down")
        await lite.advance(7)
        relay.lose_requests()
        await ann.press("f")
        await ann.see("not saved yet")
        relay.cut()
        await ann.see("50 face down", "Press a column")
        await ann.press("r", "enter")
        await ann.see("Resigned, with 1 up")
        await lite.advance(360)
        await ann.client.ping()  # which sets its clock
        await ann.see("has not moved for 6 min")
        await ann.press("c")
        await ann.see("They get 3 min to move")
        await bob.resign()
        await ann.see("Last card up", "0:07.0")
        assert [line.split()[2:5] for line in ann.lines if "resigned" in line][1] == ["resigned", "0", "–"]


async def test_a_dead_end_is_not_a_resignation(lite):
    tops = dict(zip([f"t{n}" for n in range(1, 8)], ["2C", "2D", "2H", "2S", "4C", "4D", "4H"], strict=True))
    stock = " ".join(rank + suit for rank in "6789TJ" for suit in "CDHS")
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await race(ann.client, game="klondike-3", deck=stacked(**tops, s=stock))
        await ann.at_table()
        await ann.client.play(*"d" * 18)
        await ann.see("r to end your game", "r End game")
        await ann.press("r")
        await ann.see("as out of moves")
        await ann.press("enter")
        await ann.see("You ended", "out of moves")


async def test_a_host_sees_who_is_in_sits_out_frees_a_seat_and_holds_on_with_a_key(lite, connect):
    bob, cat = await connect("Bob"), await connect("Cat")
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await race(ann.client, bob, cat, seed="friday")
        for player in ann.client, bob, cat:
            await player.resign()
        await bob.wait_for_results()
        await bob.rematch()
        await bob.say("one more")
        await ann.see("In      Bob#1", "Not in  Ann#3 (host) · Cat#2", "one more", "host of round 2", "becomes host")
        await ann.press("r")
        await ann.see("Players (2) · 1 without a seat", "on results", "one more", "Press any key within")
        await lite.advance(4)
        until = ann.client.series.host_until
        await ann.press("z")
        await ann.client.until(lambda: ann.client.series.host_until == until + 4000)

        await ann.press("w")
        await ann.see("host, you, watching", "w Sit down")
        await ann.press("home", "x")
        await ann.click_on("Free the seat")
        await ann.see("Players (0)", "needs a person in a seat")
        await bob.join_room(bob.room.code)
        await bob.ready()
        await ann.see("1 of 1 ready")
        await lite.advance(61)
        await ann.see("Press h to be its host again")
        await ann.press("h")
        await ann.see("s Start")


async def test_a_latecomer_is_carried_along_and_a_race_can_have_no_standings(lite, connect):
    bob, cat = await connect("Bob"), await connect("Cat")
    await bob.create_room("klondike-1", seed="friday", countdown=0)
    await cat.join_room(bob.room.code)
    await cat.close()
    await bob.sit_out()
    await bob.start()
    async with terminal(bob.invite_link, "Ann") as ann:
        await ann.see("You are watching", "absent")
        await lite.advance(61)
        await ann.see("Nobody sat down for this race")
        await ann.press("r")
        await ann.see("round 2", "Waiting for the host to start")


async def test_the_first_page_follows_midnight_and_the_end_of_a_race(lite):
    await lite.stock()
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("not played yet")
        await ann.press("d")
        await ann.see("2027-03-10")
        await lite.advance(24 * 3600)
        await ann.press("enter")
        await ann.see("cannot be begun")
        assert not ann.client.in_room

        await ann.press("d")
        await ann.see("attempt at the", "2027-03-11")
        await ann.press("enter")
        await ann.at_table()
        await ann.press("q", "enter")
        await ann.see("Resume your race", "under way")
        await lite.advance(6 * 3600)
        await lite.advance(1)
        await ann.see("0 cards up")
        await ann.lose_sight_of("Resume your race")
        await lite.advance(24 * 3600)
        await ann.see("not played yet")


async def test_a_bot_from_the_queue_is_raced_with_no_lobby_on_the_way(lite, monkeypatch):
    await lite.stock()
    lobbies = []
    monkeypatch.setattr(Lobby, "on_mount", lambda page: lobbies.append(page))
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await ann.press("m")
        await ann.see("You are in the queue")
        await ann.click_on("Race a bot instead")
        await ann.see("Get ready", "Medium bot")
    assert lobbies == []
