"""What people do on the site's pages, apart from moving cards."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.table import Player
from tests.support.wire import start_race


def button(page, name):
    return page.get_by_role("button", name=name)


def link(page, name):
    return page.get_by_role("link", name=name)


def lane(page, name, look="full"):
    return page.locator(f".track.{look} .lane", has_text=name)


def person(page, name):
    """A row in the list of who is in the room."""
    return page.locator(".room .list li", has_text=name)


def next_step(page):
    return page.locator(".next-step")


async def says(place, words):
    """Ignores punctuation, and the number after a name."""
    parts = map(re.escape, re.findall(r"\w+", words))
    await expect(place).to_contain_text(re.compile(r"(?:\W*#\d+)?\W*".join(parts)))


async def sees(page, heading):
    await expect(page.get_by_role("heading", name=heading).first).to_be_visible()


async def give_name(page, name):
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")


async def become(site, page, guest, path=""):
    """Open a page as a player who so far has used a bare socket."""
    await page.add_init_script(f"""if (origin === "{site.url}" && !sessionStorage.seated) {{
        localStorage["samedeal.token"] = sessionStorage.seated = "{guest.token}";
    }}""")
    await page.goto(f"{site.url}/{path}")


async def room_code(page):
    await expect(page).to_have_url(re.compile(r"/r/\w+$"))
    return page.url.rpartition("/")[2]


async def sit_through_countdown(site, *pages, seconds=3):
    for page in pages:
        await expect(page.locator(".countdown")).to_be_visible()
    await site.advance(seconds)
    for page in pages:
        await Player(page).ready()


async def confirm(page, verb):
    await page.get_by_role("dialog").get_by_role("button", name=verb).click()


async def resign(page):
    await button(page, "Resign").click()
    await confirm(page, "Resign")


async def skip_ahead(site, page, seconds):
    """Move the server's clock, and have the page ask the time as it does when a device comes back online."""
    await site.advance(seconds)
    await page.evaluate("dispatchEvent(new Event('online'))")


async def while_time_passes(site, locator, step=1):
    """Until it is on the page."""
    for _ in range(200):
        if await locator.count():
            return
        await site.advance(step)
        await asyncio.sleep(0.05)
    await expect(locator).to_be_visible()


async def finished_race(*guests, **options):
    """Over bare sockets, with no card played. Returns the room's code."""
    code = await start_race(*guests, **options)
    for guest in guests:
        await guest.ask("resign")
    await guests[0].until_room(code=code, phase="finished")
    return code


async def play_slowly(site, guest, line, seconds=1.0):
    for move in line:
        site.clock.instant += round(seconds * 1000)
        await guest.play(move)
    await site.advance()


async def ranked_race(site, winner, *losers, game="klondike-1", skip=0):
    """Over bare sockets. Returns the room's code."""
    line = await site.stock(game, skip)
    code = await start_race(winner, *losers, game=game)
    await play_slowly(site, winner, line, 0.5 + skip / 10)
    for loser in losers:
        await loser.ask("resign")
    await winner.until_room(code=code, phase="finished")
    return code


async def play_daily(site, guest, line, *, game="klondike-1", seconds=1.0):
    """Over a bare socket. Resigns if the line does not win."""
    await guest.send("play_daily", game=game)
    code = (await guest.expect("board"))["code"]
    await play_slowly(site, guest, line, seconds)
    if guest.latest["moved"]["cards"] < 52:
        await guest.ask("resign")
    await guest.until_room(code=code, phase="finished")
