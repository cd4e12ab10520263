"""From the home page to the standings."""

from playwright.async_api import expect

from tests.browser.pages import (
    become,
    button,
    confirm,
    give_name,
    lane,
    link,
    play_slowly,
    resign,
    room_code,
    sees,
    sit_through_countdown,
    skip_ahead,
)
from tests.browser.table import PHONE, Keys, Player, Touch
from tests.support.deals import RISING
from tests.support.wire import gather_room, start_race


async def test_two_browsers_race_to_a_win_and_go_on_to_a_rematch(lite, new_page):
    line = await lite.stock()
    ann, bea = await new_page(reduced_motion="reduce"), await new_page(**PHONE)
    await ann.goto(lite.url)
    await button(ann, "Race a friend").click()
    await give_name(ann, "Ann")
    first = await room_code(ann)
    await bea.goto(await ann.get_by_label("Invitation link").input_value())
    await sees(bea, "Ann #1 invites you")
    await give_name(bea, "Bea")
    await button(bea, "I’m ready").click()
    await expect(ann.get_by_text("2 of 2 ready")).to_be_visible()
    await expect(ann.get_by_text("Ranked", exact=True)).to_be_visible()
    await button(ann, "Start the race").click()
    promised = await bea.locator(".countdown .hash").inner_text()
    await sit_through_countdown(lite, ann, bea)

    await Touch(bea).play(line[:8])
    await lite.advance(42)
    await Keys(ann).play(line)
    await sees(ann, "All 52 up in 0:42.0")
    await expect(lane(bea, "Ann", "compact").locator(".count")).to_have_text("52")
    await expect(lane(bea, "Bea", "compact").locator(".place")).to_have_text("2nd")
    await resign(bea)

    await sees(ann, "You won the race")
    await sees(bea, "You came 2nd")
    await expect(bea.locator(".fairness")).to_contain_text(promised)
    await expect(bea.locator(".findings .gain")).to_have_count(2)
    await expect(ann.locator(".mine .rating .gain")).to_be_visible()
    await expect(bea.locator(".mine .rating .loss")).to_be_visible()

    await button(ann, "Rematch").click()
    await button(bea, "Join the rematch").click()
    for page in ann, bea:
        await sees(page, "Race 2 in room")
        await expect(page.locator(".tally li").first).to_have_text("Ann #1 1")
    second = await room_code(ann)
    assert first != second == await room_code(bea)
    await bea.go_back()
    await sees(bea, "You came 2nd")
    await bea.goto(f"{lite.url}/games")
    await bea.goto(f"{lite.url}/r/{first.lower()}")
    await expect(bea).to_have_url(f"{lite.url}/r/{second}")


async def test_the_host_sets_up_the_room(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann, bea)
    await become(lite, page, ann, f"r/{code}")
    await page.get_by_label("Game").select_option("sir-tommy")
    await bea.until_room(game="sir-tommy")
    await page.get_by_label("Time limit").select_option("5 minutes")
    await page.get_by_label("Hints").select_option("On")
    await bea.until_room(lambda room: room["options"]["hints"] and room["options"]["time_limit"] == 300)
    await expect(page.get_by_text("Unranked: ")).to_contain_text("hints")

    await page.locator("#option-Deal").select_option("Seed or deck")
    await page.get_by_label("Deck", exact=True).fill("AS AS")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert").filter(has_text="repeats AS")).to_be_visible()
    await page.get_by_label("Deck", exact=True).fill(RISING.lower())
    await page.keyboard.press("Tab")
    await bea.until_room(lambda room: room["options"]["deal"] == "chosen")

    await button(page, "Add a bot: hard").click()
    await expect(page.locator(".list .badge", has_text="bot")).to_be_visible()
    await button(page, "Remove \u2068Bea").click()
    await confirm(page, "Remove")
    await bea.expect("error", code="removed")
    await sees(page, "Players 2 of 32")


async def test_a_guest_joins_by_code_chats_and_is_told_of_removal(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann)
    await become(lite, page, bea)
    await page.get_by_label("Room code").fill("BBB BBB")
    await button(page, "Join").click()
    await expect(page.locator(".join").get_by_role("alert")).to_contain_text("BBBBBB")
    await page.get_by_label("Room code").fill(f" {code[:3]} {code[3:]}".lower())
    await button(page, "Join").click()
    await page.get_by_role("textbox", name="Message").fill("Good luck")
    await button(page, "Send").click()
    await ann.expect("chat", text="Good luck")
    await expect(page.get_by_role("textbox", name="Message")).to_be_empty()
    await ann.ask("remove_player", player=bea.id)
    await sees(page, "You were removed")


async def test_a_full_room_can_be_watched_until_a_seat_is_free(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann, bots=["easy"] * 31)
    await become(lite, page, bea, f"r/{code}")
    await link(page, "Watch").click()
    await expect(page.get_by_text("You are watching.")).to_be_visible()
    await ann.ask("remove_player", player=-1)
    await button(page, "Take a seat").click()
    await expect(button(page, "I’m ready")).to_be_visible()
    await button(page, "Sit out").click()
    await sees(page, "Players 31 of 32")


async def test_back_and_reload_return_to_the_same_race(lite, page):
    line = await lite.stock()
    await page.goto(lite.url)
    await button(page, "Race a bot").dblclick()
    await give_name(page, "Ann")
    code = await room_code(page)
    await sit_through_countdown(lite, page)
    await expect(lane(page, "bot").locator(".badge")).to_have_text("bot")
    await Keys(page).play(line[:3])
    await page.reload()
    assert await Player(page).ready() == 3
    await page.go_back()
    await expect(link(page, "Back to your race")).to_have_count(1)
    await page.reload()
    await expect(link(page, "Back to your race")).to_have_count(1)
    await page.go_forward()
    assert await Player(page).ready() == 3
    assert await room_code(page) == code


async def test_the_newest_tab_takes_the_seat_and_the_older_can_take_it_back(lite, page):
    ann = await lite.guest()
    await become(lite, page, ann, f"r/{await start_race(ann, seed='friday')}")
    await Player(page).ready()
    newer = await page.context.new_page()
    await newer.goto(page.url)
    await Keys(newer).play("d d")
    await button(page, "Play here instead").click()
    assert await Player(page).ready() == 2
    await sees(newer, "Playing somewhere else")


async def test_time_is_called_on_a_rival_who_is_warned_and_moves(lite, new_page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await start_race(ann, bea, seed="friday")
    await ann.ask("resign")
    done, slow = await new_page(), await new_page()
    await become(lite, done, ann, f"r/{code}")
    await become(lite, slow, bea, f"r/{code}")
    await sees(done, "Resigned")
    await Player(slow).ready()
    await expect(button(done, "Call time")).to_be_hidden()
    await skip_ahead(lite, done, 61)
    await button(done, "Call time").click()
    await expect(slow.locator(".time-warning")).to_contain_text("A rival has called time")
    await expect(lane(done, "Bea")).to_contain_text("s to move")
    await Keys(slow).play("d")
    await lite.advance(1)
    await expect(slow.locator(".time-warning")).to_be_empty()
    await expect(lane(done, "Bea")).not_to_contain_text("to move")


async def test_a_latecomer_watches_counts_and_no_cards(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await start_race(ann, bea, game="sir-tommy", deck=RISING)
    await page.goto(f"{lite.url}/r/{code}")
    await give_name(page, "Cy")
    await sees(page, "You are watching")
    await play_slowly(lite, bea, ["w>f"] * 5)
    await expect(page.locator(".lane").first).to_contain_text("1stBea")
    await expect(lane(page, "Bea").locator(".count")).to_have_text("5")
    await ann.close()
    while await lane(page, "Ann").get_attribute("data-state") != "away":
        await lite.advance(1)
    await expect(page.locator("[data-card]")).to_have_count(0)


async def test_a_phone_shows_the_leader_and_me_among_32(lite, new_page):
    me, *rivals = await lite.guests("Me", *(f"Rival {number}" for number in range(31)))
    code = await start_race(me, *rivals, game="sir-tommy", deck=RISING)
    for cards, rival in enumerate(rivals[:5], 1):
        await rival.play(*["w>f"] * cards)
    page = await new_page(**PHONE)
    await become(lite, page, me, f"r/{code}")
    await expect(page.locator(".compact .place")).to_have_text(["1st", "5th", "6th"])
    await expect(page.locator(".compact .mine")).to_be_in_viewport(ratio=1)
    await button(page, "Players: you are 6th of 32").click()
    await expect(page.locator(".full .lane")).to_have_count(32)
    await expect(lane(page, "Rival 4 ")).to_be_in_viewport(ratio=1)


async def test_the_call_to_play_on_does_not_outlast_the_race(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, f"r/{await start_race(ann, bea, game='sir-tommy', deck=RISING)}")
    await Player(page).ready()
    await bea.play(*["w>f"] * 52)
    await expect(page.get_by_text("Play on for your place.")).to_be_visible()
    await resign(page)
    await sees(page, "You came 2nd")
    assert await page.get_by_text("Play on for your place.").count() == 0
