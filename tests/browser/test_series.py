"""A room and its rematches feel like one room."""

import re

from playwright.async_api import expect

from tests.browser.pages import (
    become,
    button,
    finished_race,
    give_name,
    lane,
    link,
    next_step,
    person,
    play_slowly,
    resign,
    room_code,
    says,
    sees,
)
from tests.browser.table import PHONE, Player
from tests.support.servers import Samedeal
from tests.support.wire import start_race

NOTE_LONELINESS = """new MutationObserver(() => {
    window.wasLonely ||= /No friends here|Nobody else is here/.test(document.body?.textContent);
}).observe(document, { childList: true, characterData: true, subtree: true })"""


def message_box(page):
    return page.get_by_role("textbox", name="Message")


def chat_lines(page):
    return page.get_by_role("log").locator(".said")


async def say(page, text):
    await message_box(page).fill(text)
    await page.keyboard.press("Enter")
    await expect(message_box(page)).to_be_empty()


async def test_the_first_to_tap_rematch_still_has_the_friends_the_host_and_the_chat(lite, new_page):
    ann, bea, cy = await lite.guests("Ann", "Bea", "Cy")
    code = await finished_race(ann, bea, cy, seed="friday")
    host, first = await new_page(), await new_page(**PHONE)
    await first.add_init_script(NOTE_LONELINESS)
    await become(lite, host, ann, f"r/{code}")
    await become(lite, first, bea, f"r/{code}")
    await say(first, "Again?")
    await message_box(first).fill("Come on, A")
    await button(first, "Rematch").click()

    await sees(first, "Race 2 in room")
    await says(next_step(first), "The host, Ann, is still on the results.")
    await says(person(first, "Ann"), "host On the results")
    await says(person(first, "Cy"), "On the results")
    await says(next_step(host), "Bea is waiting for you to start race 2.")
    await says(next_step(host), "to stay the host")
    await expect(person(host, "Bea").locator(".seat-state")).to_have_text("In")
    await says(person(host, "Cy"), "Not in yet")

    await expect(message_box(first)).to_have_value("Come on, A")
    await say(first, "Come on, Ann")
    await say(host, "Coming")
    await button(host, "Join the rematch").click()
    await says(next_step(host), "2 of 2 ready. Cy is still on the results.")
    for page in host, first:
        await expect(chat_lines(page)).to_have_text(["Again?", "Come on, Ann", "Coming"])
    assert await first.evaluate("wasLonely") is False


async def test_a_host_who_is_first_to_the_rematch_is_told_where_the_others_are(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await page.add_init_script(NOTE_LONELINESS)
    await become(lite, page, ann, f"r/{await finished_race(ann, bea, seed='friday')}")
    await button(page, "Rematch").click()
    await says(next_step(page), "Bea is still on the results.")
    assert await page.evaluate("wasLonely") is False


async def test_a_line_said_while_the_chat_is_out_of_sight_is_shown_and_leads_there(lite, new_page):
    ann, bea = await lite.guests("Ann", "Bea")
    page = await new_page(**PHONE)
    await become(lite, page, ann, f"r/{await finished_race(ann, bea, seed='friday')}")
    await sees(page, "A dead heat")
    await expect(message_box(page)).not_to_be_in_viewport()
    await bea.ask("chat", text="One more?")
    await expect(button(page, "One more?")).to_be_in_viewport()
    await button(page, "One more?").click()
    await expect(message_box(page)).to_be_in_viewport()
    await expect(button(page, "One more?")).to_be_hidden()


async def test_the_chat_outlasts_a_restart_and_stays_with_its_series(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, f"r/{await finished_race(ann, bea, seed='friday')}")
    await say(page, "Before")
    await lite.__aexit__()
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await button(page, "Rematch").click()  # it waits for the line, and must then find the socket in its room
    lite.clock.instant += 1000
    await lite.__aenter__()
    await sees(page, "Race 2 in room")
    await say(page, "After")
    await expect(chat_lines(page)).to_have_text(["Before", "After"])
    await message_box(page).fill("For these friends only")
    await button(page, "Leave").click()
    await button(page, "Race a friend").click()
    await sees(page, "Players 1 of 32")
    await expect(chat_lines(page)).to_have_count(0)
    await expect(message_box(page)).to_be_empty()


async def test_a_latecomer_gets_a_seat_and_a_watcher_goes_on_watching_with_no_tap(lite, new_page):
    ann, bea, cy, dee = await lite.guests("Ann", "Bea", "Cy", "Dee")
    code = await start_race(ann, bea, seed="friday")
    latecomer, watcher = await new_page(), await new_page()
    await become(lite, latecomer, cy, f"r/{code}")
    await become(lite, watcher, dee, f"r/{code}?watch")
    await says(next_step(latecomer), "You will get a seat in the next race.")
    await says(next_step(watcher), "You will watch the next race too.")
    await says(person(latecomer, "Dee"), "Watching")
    await message_box(latecomer).fill("Deal me")
    for guest in ann, bea:
        await guest.ask("resign")
    await sees(latecomer, "A dead heat")
    await bea.ask("rematch")
    second = bea.room["code"]

    await expect(button(latecomer, "I’m ready")).to_be_visible()
    await latecomer.keyboard.type(" in")
    await expect(message_box(latecomer)).to_have_value("Deal me in")
    await expect(watcher).to_have_url(f"{lite.url}/r/{second}?watch")
    await watcher.reload()
    await says(next_step(watcher), "You are watching.")
    await bea.catch_up()
    assert [seat["name"] for seat in bea.room["players"]] == ["Bea", "Cy"]

    await latecomer.go_back()  # and it is no trap
    await says(next_step(latecomer), "Bea is in for race 2.")
    await latecomer.reload()
    await expect(button(latecomer, "Join the rematch")).to_be_visible()
    assert latecomer.url == f"{lite.url}/r/{code}?result"


async def test_a_latecomer_can_choose_only_to_watch_and_a_watcher_to_play(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await start_race(ann, seed="friday")
    await become(lite, page, bea, f"r/{code}")
    await button(page, "Only watch").click()
    await expect(page).to_have_url(f"{lite.url}/r/{code}?watch")
    await button(page, "Play the next race").click()
    await says(next_step(page), "You will get a seat in the next race.")
    await ann.ask("resign")
    await sees(page, "Ann #1 played alone")
    await ann.ask("rematch")
    await expect(button(page, "I’m ready")).to_be_visible()


async def test_a_latecomer_who_is_not_looking_takes_no_seat_until_they_look(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, bea, f"r/{await finished_race(ann, seed='friday')}")
    await says(next_step(page), "You will get a seat")
    await page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    await ann.ask("rematch")
    await says(next_step(page), "Ann is in for race 2.")
    await ann.catch_up()
    assert len(ann.room["players"]) == 1
    await page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    await expect(button(page, "I’m ready")).to_be_visible()


async def test_someone_still_on_their_results_is_told_of_the_next_race_and_only_watches_it(lite, page):
    ann, bea, cy = await lite.guests("Ann", "Bea", "Cy")
    code = await finished_race(ann, bea, cy, seed="friday")
    await become(lite, page, cy, f"r/{code}")
    await sees(page, "A dead heat")
    await lite.stock()
    for guest in ann, bea:
        await guest.ask("rematch")
    await says(next_step(page), "Ann and Bea are in for race 2.")
    await ann.ask("start")
    await says(next_step(page), "Race 2 has started without you.")
    await expect(person(page, "Bea").locator(".seat-state")).to_have_text("In")
    await button(page, "Watch").click()
    await sees(page, "You are watching")
    await expect(page.locator(".lane")).to_have_count(2)
    for guest in ann, bea:
        await guest.ask("resign")
    await sees(page, "A dead heat")

    await page.goto(f"{lite.url}/r/{code}?result")
    await button(page, "Latest results").click()
    await expect(page).to_have_url(f"{lite.url}/r/{ann.room['code']}?result")
    await ann.ask("rematch")
    await says(next_step(page), "Ann is in for race 3.")  # an old link carries nobody along
    await page.goto(f"{lite.url}/r/{code}?watch")
    await sees(page, "Race 3 in room")
    await says(next_step(page), "You are watching.")


async def test_an_evening_of_friends_a_latecomer_and_a_watcher_on_the_real_server(new_page):
    with Samedeal() as site:
        ann, bea, latecomer, watcher = pages = [await new_page(**PHONE) for _ in range(4)]
        await ann.goto(site.url)
        await ann.get_by_label("Game").select_option("sir-tommy")
        await button(ann, "Race a friend").click()
        await give_name(ann, "Ann")
        address = f"{site.url}/r/{await room_code(ann)}"
        await ann.locator("#option-Deal").select_option("Random")
        await link(ann, "Rules").click()
        for page, name, query in (bea, "Bea", ""), (watcher, "Dee", "?watch"):
            await page.goto(address + query)
            await give_name(page, name)
        await says(person(bea, "Ann"), "Away")
        await link(ann, "Back to room").click()
        await says(person(ann, "Dee"), "Watching")
        await button(ann, "Start the race").click()
        await Player(ann).ready()
        await latecomer.goto(address)
        await give_name(latecomer, "Cy")
        await say(latecomer, "Sorry I am late")
        for page in ann, bea:
            await resign(page)

        await button(bea, "Rematch").click()
        await button(latecomer, "I’m ready").click()
        await says(next_step(ann), "Bea and Cy are waiting for you")
        await button(ann, "Join the rematch").click()
        await says(next_step(ann), "3 of 3 ready.")
        await button(ann, "Sit out").click()
        for page in pages:
            await expect(chat_lines(page)).to_have_text(["Sorry I am late"])
        await button(ann, "Start the race").click()
        for page in bea, latecomer:
            await Player(page).ready()
        for page in ann, watcher:
            await sees(page, "You are watching")
            await expect(lane(page, "Cy")).to_be_visible()
            await expect(page).to_have_url(re.compile(r"\?watch$"))
        for page in pages:
            await page.close()


async def test_someone_who_looks_at_the_replay_finds_the_way_to_the_rematch(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, bea, f"r/{await finished_race(ann, bea, seed='friday')}")
    await says(person(page, "Ann"), "Here")
    await link(page, "Replay").click()
    await sees(page, "Replay")
    await ann.ask("rematch")
    await link(page, "Back to room").click()
    await sees(page, "Race 2 in room")
    await sees(page, "Players 2 of 32")


async def test_the_results_are_readable_on_the_smallest_phone(lite, new_page):
    ann, bea = await lite.guests("Ann", "Bea")
    line = await lite.stock()
    code = await start_race(ann, bea)
    await play_slowly(lite, ann, line[:60])
    for guest in ann, bea:
        await guest.ask("resign")
    page = await new_page(viewport={"width": 320, "height": 568})
    await become(lite, page, ann, f"r/{code}")
    await expect(page.get_by_text("A question mark")).to_be_visible()
    await bea.ask("rematch")
    await says(next_step(page), "Bea is waiting for you")
    assert (await next_step(page).get_by_role("status").bounding_box())["width"] > 200
    assert (await page.locator(".mine .wide").bounding_box())["width"] > 100
