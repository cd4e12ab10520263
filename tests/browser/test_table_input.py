"""Taps, drags and keys, and the help that the table gives."""

from playwright.async_api import expect

from tests.browser.table import PHONE, Clicks, Keys, Mouse, Touch, expected, later, sit_down, spot, stacked
from tests.support.deals import RISING

DECK = stacked(t1="9H", t2="2S AS", t3="TC", t4="3H", t5="8S", t6="TS", t7="KD", s="AH AD")


def led_by(cards):
    return " ".join([*cards.split(), *(card for card in reversed(RISING.split()) if card not in cards)])


async def marked(page, kind):
    return sorted(await page.locator(f".sd-{kind}").evaluate_all("marks => marks.map(mark => mark.dataset.on)"))


async def test_a_double_tap_plays_one_card(lite, new_page):
    page = await new_page(**PHONE)
    game = await sit_down(lite, page, deck=DECK)
    player = Touch(page)
    await player.play("d d")
    x, y = spot(await player.piles(), "w")
    moment = later()
    await player.tap((x, y), moment)
    await player.ready(3)
    await player.tap((x, y), moment + 0.2)
    await player.play("t2>f")
    assert await player.sees() == expected(game, "d d w>f t2>f")

    await player.tap((x, y))
    await player.ready(5)
    assert await player.sees() == expected(game, "w>f")


async def test_a_drag_lights_its_targets_and_outlasts_a_resize(lite, page):
    game = await sit_down(lite, page, deck=DECK)
    player = Mouse(page)
    piles = await player.piles()
    await player.lift(spot(piles, "t1"), spot(piles, "t2"))
    assert await marked(page, "target") == ["t3", "t6"]

    await page.set_viewport_size({"width": 640, "height": 360})
    await page.wait_for_function("document.querySelector('[data-slot=t6]').offsetWidth < 70")
    piles = await player.piles()
    # Mostly over column 5, which does not take it, and far below the end of column 6, which does.
    x, y = spot(piles, "t5")
    await player.send("up", (x + piles["t5"]["width"] * 0.4, y + 2 * piles["t5"]["height"]), later())
    await player.ready(1)
    assert await player.sees() == expected(game, "t1>t6")

    await player.play("t7>t1")
    assert await player.sees() == expected(game, "t7>t1")


async def test_a_tap_on_a_column_places_the_card_in_hand_unless_its_top_can_rise(lite, page):
    game = await sit_down(lite, page, "sir-tommy-classic", deck=led_by("9H 2C AS 5D"))
    player = Clicks(page)
    for seq, pile in enumerate(["t1", "t1", "f3"], 1):
        await player.tap(spot(await player.piles(), pile))
        await player.ready(seq)
    assert await marked(page, "rises") == ["t1"]
    await player.tap(spot(await player.piles(), "t1"))
    await player.ready(4)
    assert await player.sees() == expected(game, "w>t1 w>t1 w>f t1>f")


async def test_a_forced_card_goes_up_but_not_straight_after_an_undo(lite, page):
    game = await sit_down(lite, page, "sir-tommy", deck=led_by("2C AS"), undo="free")
    player = Keys(page)
    await player.play("w>t1 w>f")
    assert await player.ready() == 3
    await player.play("undo")
    assert await player.ready() == 4
    assert await player.sees() == expected(game, "w>t1 w>f t1>f undo")


async def test_auto_play_leaves_a_card_that_was_taken_down(lite, page):
    game = await sit_down(lite, page, deck=DECK)
    player = Mouse(page)
    await page.get_by_role("button", name="Options").click()
    await page.get_by_label("Auto-play").check()
    await page.get_by_role("button", name="Done").click()
    assert await player.ready(2) == 2
    await player.play("fS>t4 d")
    assert await player.ready() == 5
    assert await player.sees() == expected(game, "t2>f t2>f fS>t4 d w>f")

    await page.reload()
    await page.get_by_role("button", name="Options").click()
    await expect(page.get_by_label("Auto-play")).to_be_checked()


async def test_the_cursor_picks_up_part_of_a_run_and_each_move_is_spoken(lite, page):
    game = await sit_down(lite, page, deck=DECK, hints=True)
    player = Keys(page)
    spoken = page.locator(".sd-spoken")
    await player.press("h")
    await expect(spoken).to_contain_text("Hint: Ace of spades to a foundation.")
    assert (await marked(page, "hint"), await marked(page, "hint-target")) == (["t2"], ["fS"])

    await player.play("t1>t3 t5>t3")
    await player.press("ArrowUp", "Space")
    await expect(spoken).to_contain_text("Holding 9 of hearts and 1 card on it.")
    await expect(page.locator(".sd-cursor")).to_be_visible()
    await player.go_to("t6")
    await player.press("Space")
    await player.ready(3)
    await player.go_to("t2")
    await player.press("Enter")
    await expect(spoken).to_contain_text("Column 2: 2 of spades.")
    assert await player.sees() == expected(game, "t1>t3 t5>t3 t3>t6:2 t2>f")
    await expect(page.locator("[data-slot=t2]")).to_have_accessible_name("Column 2: 2 of spades.")


async def test_passes_are_counted_down_to_the_dead_end(lite, new_page):
    page = await new_page(reduced_motion="reduce")
    tops = dict(zip([f"t{n}" for n in range(1, 8)], ["2C", "2D", "2H", "2S", "4C", "4D", "4H"], strict=True))
    stock = " ".join(rank + suit for rank in "6789TJ" for suit in "CDHS")
    await sit_down(lite, page, "klondike-3", deck=stacked(**tops, s=stock))
    player = Keys(page)
    await expect(page.locator(".sd-passes")).to_have_text("2 more passes")
    await expect(page.locator(".sd-tool").last).to_have_text("Resign")
    await player.play("d " * 18)
    await expect(page.locator(".sd-passes")).to_have_text("Last pass")
    await expect(page.get_by_role("button", name="End my game")).to_be_visible()
    await expect(page.locator(".sd-tool").last).to_have_text("End game")
