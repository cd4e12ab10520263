"""Whole games, and every game, by each means of input."""

import random

from playwright.async_api import expect

from samedeal.engine import GAMES, new_game
from tests.browser.table import PHONE, Clicks, Keys, Mouse, Touch, expected, sit_down
from tests.support.deals import winnable


def until_finish(name):
    """A seed, and a line that wins it with `finish` as soon as that is offered."""
    seed, line = winnable(name)
    game = new_game(name, seed=seed)
    for move in line:
        if game.can_finish and not game.forced_move():
            game.play("finish")
            break
        game.play(move)
    return seed, game.moves


async def win(site, player, name):
    seed, line = until_finish(name)
    await sit_down(site, player.page, name, seed=seed)
    await player.play(line)
    witness = await site.guest("Witness")
    await witness.ask("join_room", code=player.page.url.rpartition("/")[2], spectate=True)
    [standing] = (await witness.until_room(phase="finished"))["standings"]
    assert (standing["won"], standing["moves"]) == (True, len(line))


async def test_klondike_is_won_by_dragging(lite, new_page):
    await win(lite, Mouse(await new_page(viewport={"width": 800, "height": 600})), "klondike-3")


async def test_sir_tommy_is_won_by_touch(lite, new_page):
    await win(lite, Touch(await new_page(**PHONE, reduced_motion="reduce")), "sir-tommy")


async def test_klondike_is_won_by_keyboard(lite, new_page):
    await win(lite, Keys(await new_page(reduced_motion="reduce")), "klondike-3")


async def test_every_game_is_playable(lite, new_page):
    page = await new_page(**PHONE, reduced_motion="reduce")
    choice = random.Random(1).choice
    for number, name in enumerate(GAMES):
        game = await sit_down(lite, page, name)
        player = [Touch, Keys, Mouse][number % 3](page)
        while len(game.moves) < await player.ready():
            game.play(game.forced_move())
        opening = len(game.moves)
        while len(game.moves) < 6 or game.forced_move():
            game.play(choice(game.legal_moves()))
        await player.play(game.moves[opening:])
        assert await player.sees() == expected(game), name


async def test_a_game_resumes_after_a_reload_and_a_restart(lite, page):
    game = await sit_down(lite, page)
    player = Clicks(page)
    await player.play("d d")
    await page.reload()
    assert await player.ready() == 2
    assert await player.sees() == expected(game, "d d")

    await lite.restart()
    await player.play("d")
    assert await player.sees() == expected(game, "d")
    await expect(page.locator("[data-seq]")).to_have_attribute("data-seq", "3")
