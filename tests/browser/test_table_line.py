"""Play ahead of the server: slow lines, refusals and lost connections."""

import json

from playwright.async_api import expect

from samedeal.engine import parse_move
from tests.browser.table import Clicks, Mouse, expected, sit_down, spot, stacked
from tests.support.deals import FALLING
from tests.support.site import Site

DECK = stacked(t1="9H", t2="2S AS", t3="TC", t4="AH", t5="8S", t6="5D", t7="5H", s="7D 4C JH")


async def test_play_flows_at_a_round_trip_of_200_ms(lite, page, line):
    line.round_trip = 0.2
    game = await sit_down(lite, page, deck=DECK)
    player = Clicks(page)
    moves = "t2>f t4>f t1>t3 t5>t3 " + "d " * 27
    for move in moves.split():
        await player.make(parse_move(move))
    await player.ready(31)
    assert await player.sees() == expected(game, moves)


async def test_moves_show_before_the_server_answers(lite, page, line):
    game = await sit_down(lite, page, deck=DECK)
    player = Clicks(page)
    line.down.clear()
    moves = "d d t2>f t4>f t1>t3 t5>t3 d"
    for move in moves.split():
        await player.make(parse_move(move))
    seen = await player.sees()
    assert (seen["w"], seen["t2"], seen["t3"][2:]) == ([None] * 3, [None], ["TC", "9H", "8S"])
    assert (seen["fS"], seen["fH"]) == (["AS"], ["AH"])

    line.down.set()
    await player.ready(7)
    assert await player.sees() == expected(game, moves)


async def test_waiting_taps_keep_to_their_card(lite, page, line):
    game = await sit_down(lite, page, deck=stacked(t1="2S", t2="3S", t3="AS", t4="4H", s="AH AD"))
    player = Clicks(page)
    await player.play("d")
    line.down.clear()
    piles = await player.piles()
    # Only the server can say that the two now goes up, so both taps on it wait. The second finds it gone.
    for pile in "t3", "t1", "t1", "t2":
        await player.tap(spot(piles, pile))
    await expect(page.locator(".sd-waiting").first).to_be_visible()
    line.down.set()
    await player.ready(4)
    assert line.moves == ["d", "t3>f", "t1>f", "t2>f"]
    assert await player.sees() == expected(game, "d t3>f t1>f t2>f")


async def test_a_card_is_never_placed_unseen(lite, page, line):
    game = await sit_down(lite, page, "sir-tommy", deck=FALLING)
    player = Clicks(page)
    line.down.clear()
    piles = await player.piles()
    for pile in "t1", "t1", "t2", "w":
        await player.tap(spot(piles, pile))
    line.down.set()
    await player.ready(1)
    assert await player.sees() == expected(game, "w>t1")


async def test_a_wrong_drop_rolls_back_with_the_reason(lite, page, line):
    game = await sit_down(lite, page, deck=DECK)
    player = Mouse(page)
    line.down.clear()
    for move in "d", "t1>t5", "d":
        await player.make(parse_move(move))
    assert (await player.sees())["t5"][-1] == "9H"
    line.down.set()
    await expect(page.locator(".sd-notice")).to_have_text("A red 9 goes on a black 10.")
    assert await player.sees() == expected(game, "d")

    # A move made while the server is being asked for a reason is not lost with the refused one.
    line.up.clear()
    await player.tap(spot(await player.piles(), "t6"))
    await player.make(parse_move("t1>t3"))
    line.up.set()
    await expect(page.locator(".sd-notice")).to_have_text("The 5 of diamonds has nowhere to go.")
    await player.ready(2)
    assert await player.sees() == expected(game, "t1>t3")


async def test_a_refusal_takes_back_the_moves_behind_it(sqlite_url, page, line):
    async with Site(sqlite_url, rate_limits=True, moves_per_attempt=1) as site:
        game = await sit_down(site, page, deck=DECK)
        player = Clicks(page)
        line.up.clear()
        for move in "d", "t2>f", "d", "t4>f":
            await player.make(parse_move(move))
        assert (await player.sees())["fH"] == ["AH"]
        line.up.set()
        await expect(page.locator(".sd-notice")).to_contain_text("An attempt has at most")
        await player.ready(1)
        assert await player.sees() == expected(game, "d")


async def test_moves_outlive_a_lost_connection(lite, page, line):
    game = await sit_down(lite, page, deck=DECK)
    player = Clicks(page)
    line.down.clear()
    await player.make(parse_move("d"))
    await player.make(parse_move("t2>f"))
    line.up.clear()
    await player.make(parse_move("d"))
    await line.cut()
    await player.tap(spot(await player.piles(), "t4"))
    await player.ready(4)
    assert await player.sees() == expected(game, "d t2>f d t4>f")


async def test_a_move_of_unknown_fate_is_sent_again_and_played_once(lite, page, line):
    game = await sit_down(lite, page, deck=DECK)
    failures = [json.dumps({"type": "error", "code": "unavailable", "message": "storage failed", "seq": 1})]
    line.garble = lambda text: failures.pop() if failures and json.loads(text)["type"] == "moved" else text
    player = Clicks(page)
    await player.play("t2>f d")
    assert line.moves[:2] == ["t2>f", "t2>f"]
    assert await player.sees() == expected(game, "t2>f d")
