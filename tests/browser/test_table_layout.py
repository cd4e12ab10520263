"""The longest columns fit the smallest screens, and assistive technology can read the table."""

from itertools import combinations

from tests.browser.table import Keys, sit_down, stacked
from tests.support.deals import FALLING

SCREENS = [(360, 640), (640, 360), (1920, 1000)]
# The index is the top 21% of a card, and the left half of it where columns fold.
INDEX_WIDTH, INDEX_HEIGHT = 0.5, 0.21
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


async def check_every_screen(player, column, length):
    page = player.page
    for width, height in SCREENS:
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate(TWO_FRAMES)
        piles = await player.piles()
        board = await page.locator(".sd-board").bounding_box()
        wide, tall = piles["s"]["width"], piles["s"]["height"]
        assert wide >= 36
        assert await page.evaluate("document.documentElement.scrollHeight") <= height
        for card in (card for pile in piles.values() for card in [pile, *pile["cards"]]):
            assert board["x"] <= card["x"] <= board["x"] + board["width"] - wide
            assert board["y"] <= card["y"] <= board["y"] + board["height"] - tall
        assert len(piles[column]["cards"]) == length
        for under, over in combinations([card for card in piles[column]["cards"] if card["name"]], 2):
            clear = over["y"] - under["y"] >= INDEX_HEIGHT * tall - 1 or over["x"] - under["x"] >= INDEX_WIDTH * wide
            assert clear, f"{over['name']} hides {under['name']} at {width}x{height}"


async def test_the_longest_klondike_column_fits(lite, new_page):
    player = Keys(await new_page(reduced_motion="reduce"))
    await sit_down(lite, player.page, deck=stacked(t7="KS", s="QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS"))
    await player.play("d w>t7 " * 12)
    await check_every_screen(player, "t7", 19)


async def test_a_long_column_among_eight_stays_readable(lite, new_page):
    player = Keys(await new_page(reduced_motion="reduce"))
    await sit_down(lite, player.page, "strategy-classic", deck=FALLING)
    await player.play("w>t8 " * 24)
    await check_every_screen(player, "t8", 24)


async def test_axe_finds_nothing_on_the_table_or_in_its_options(lite, new_page, axe):
    page = await new_page(reduced_motion="reduce")
    await sit_down(lite, page, "klondike-3", hints=True)
    await page.evaluate(axe)
    for key, result in ("h", ".sd-hint"), ("?", ".sd-options"):
        await page.keyboard.press(key)
        await page.wait_for_selector(result)
        for theme in "light", "dark":
            await page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
            assert await page.evaluate("axe.run('.sd-table').then(report => report.violations)") == []
