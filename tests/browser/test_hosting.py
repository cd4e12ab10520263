"""Who hosts a lobby, and who sits in it."""

import json
import re

from playwright.async_api import expect

from tests.browser.pages import (
    become,
    button,
    confirm,
    link,
    next_step,
    person,
    says,
    sees,
    skip_ahead,
    while_time_passes,
)
from tests.support.wire import gather_room


def seated(guest):
    return [seat["name"] for seat in guest.room["players"]]


async def test_a_host_who_reads_the_rules_keeps_the_room_and_leave_gives_it_up(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann, bea)
    await become(lite, page, ann, f"r/{code}")
    await sees(page, "Players 2 of 32")
    await link(page, "Rules").click()
    await sees(page, "Games and rules")
    await page.go_back()
    await expect(button(page, "Start the race")).to_be_visible()

    await link(page, "Rules").click()
    await sees(page, "Games and rules")
    await lite.until(bea, "room", host=bea.id, step=2)
    assert seated(bea) == ["Ann", "Bea"]
    await link(page, f"Back to room {code}").click()
    await expect(button(page, "Start the race")).to_be_visible()
    await expect(link(page, "Back to room")).to_have_count(0)

    await button(page, "Leave").click()
    await sees(page, "Patience, at speed")
    await expect(link(page, "Back to room")).to_have_count(0)
    await bea.catch_up()
    assert (bea.room["host"], seated(bea)) == (bea.id, ["Bea"])


async def test_both_sides_see_the_handover_which_a_touch_puts_off_and_the_owner_undoes(lite, new_page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann, bea)
    host, guest = await new_page(), await new_page()
    sent = []
    host.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame)["type"])))
    await become(lite, host, ann, f"r/{code}")
    await become(lite, guest, bea, f"r/{code}")
    await button(guest, "I’m ready").click()
    await says(next_step(guest), "If Ann does nothing for")
    await says(next_step(host), "Tap or type within")

    await skip_ahead(lite, host, 40)
    await expect(next_step(host).get_by_role("timer")).to_contain_text(re.compile(r"within [12]\d\ss"))
    for _ in range(5):
        await host.get_by_role("heading", name="The race").click()
    await expect(next_step(host).get_by_role("timer")).to_contain_text(re.compile(r"within [456]\d\ss"))
    assert sent.count("keep_hosting") == 1
    await lite.advance(40)
    await expect(button(host, "Start the race")).to_be_visible()

    await while_time_passes(lite, button(guest, "Start the race"), step=5)
    await says(next_step(host), "Bea starts the race.")
    await button(guest, "Remove \u2068Ann").click()
    await says(guest.get_by_role("dialog"), "Whoever made the room cannot be barred")
    await button(host, "Take the room back").click()
    await expect(button(host, "Start the race")).to_be_visible()


async def test_a_touch_early_in_the_minute_counts_too(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, f"r/{await gather_room(ann, bea)}")
    await sees(page, "Players 2 of 32")
    await bea.ask("ready")
    first = (await bea.expect("series", lambda series: "host_until" in series))["host_until"]
    await says(next_step(page), "Tap or type within")
    await page.get_by_role("heading", name="The race").click()
    await skip_ahead(lite, page, 30)
    await bea.expect("series", lambda series: series["host_until"] > first)


async def test_a_host_sits_out_sits_down_again_and_starts_a_race_to_watch(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, f"r/{await gather_room(ann, bea, seed='friday')}")
    await button(page, "Sit out").click()
    await says(person(page, "Ann"), "host Watching")
    await button(page, "Sit down").click()
    await sees(page, "Players 2 of 32")
    await button(page, "Sit out").click()
    await sees(page, "Players 1 of 32")
    await page.reload()
    await button(page, "Start the race").click()
    await sees(page, "You are watching")
    await bea.expect("board")
    assert seated(bea) == ["Bea"]


async def test_an_absent_friends_seat_is_freed_without_barring_them(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann, bea)
    await become(lite, page, ann, f"r/{code}")
    await sees(page, "Players 2 of 32")
    await bea.close()
    await while_time_passes(lite, button(page, "Free seat"), step=0.5)
    await says(next_step(page), "Bea is away.")
    await expect(page.get_by_text("is not waited for or rated")).to_be_visible()
    await button(page, "Free seat").click()
    await sees(page, "Players 1 of 32")

    bea = await lite.guest(token=bea.token)
    await bea.ask("join_room", code=code)
    await button(page, "Remove \u2068Bea").click()
    await confirm(page, "Free the seat")
    await says(person(page, "Bea"), "Watching")
    await button(page, "Remove \u2068Bea").click()
    await says(page.get_by_role("dialog"), "from this race and from every rematch")
    await confirm(page, "Remove")
    await bea.expect("error", code="removed")


async def test_a_player_whose_seat_is_freed_stays_a_watcher_after_a_reload(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, bea, f"r/{await gather_room(ann)}")
    await sees(page, "Players 2 of 32")
    await ann.ask("remove_player", player=bea.id, bar=False)
    await says(next_step(page), "You are watching.")
    await page.reload()
    await sees(page, "Players 1 of 32")
    await button(page, "Take a seat").click()
    await expect(button(page, "I’m ready")).to_be_visible()


async def test_the_way_back_says_when_the_race_starts_without_its_player(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann, seed="friday", countdown=3)
    await become(lite, page, bea, f"r/{code}")
    await sees(page, "Players 2 of 32")
    await link(page, "Play").click()
    await expect(link(page, "Back to your room")).to_be_visible()
    await expect(link(page, "Back to room")).to_have_count(0)
    await link(page, "Rules").click()
    await expect(link(page, f"Back to room {code}")).to_be_visible()
    await ann.ask("start")
    await expect(link(page, "Back to your race")).to_contain_text("about to start")
    await while_time_passes(lite, link(page, "A race has started without you"))
    await ann.expect("board")
    await ann.ask("resign")
    await while_time_passes(lite, link(page, f"Back to room {code}"))
    await link(page, f"Back to room {code}").click()
    await sees(page, "Ann #1 played alone")
