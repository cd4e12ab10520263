"""Every screen of the site in turn, with people and results on it."""

from playwright.async_api import expect

from tests.browser.pages import (
    become,
    button,
    confirm,
    give_name,
    link,
    play_daily,
    play_slowly,
    ranked_race,
    resign,
    room_code,
    sees,
    sit_through_countdown,
    skip_ahead,
)
from tests.browser.table import Keys
from tests.support.wire import gather_room

RIVALS = "Bea", "Maximiliana Featherstone", "نور"


async def racing(site, page):
    """From a first visit to a race, its results, replay, review and ghost."""
    line = await site.stock()
    await page.goto(site.url)
    await sees(page, "Patience, at speed")
    yield "home"
    await button(page, "Race a friend").click()
    await sees(page, "What shall we call you?")
    yield "name"
    await give_name(page, "Ann")
    code = await room_code(page)
    bea, *others = await site.guests(*RIVALS)
    for guest in bea, *others:
        await guest.ask("join_room", code=code)
    await bea.ask("ready")
    await bea.ask("chat", text="Ready when you are. No peeking at my screen this time!")
    await expect(page.get_by_role("log")).to_contain_text("No peeking")
    yield "lobby"
    await button(page.get_by_role("log"), "Bea").click()
    await expect(button(page, "Block")).to_be_visible()
    yield "name-menu"
    await confirm(page, "Report")
    await expect(button(page, "Send report")).to_be_visible()
    yield "report"
    await page.keyboard.press("Escape")
    await button(page, "Start the race").click()
    await expect(page.locator(".countdown")).to_be_visible()
    yield "countdown"
    await sit_through_countdown(site, page)
    await play_slowly(site, bea, line[:70], 0.6)
    await play_slowly(site, others[0], line[:45], 0.5)
    await Keys(page).play(line[:55])
    await skip_ahead(site, page, 1)
    yield "race"
    await button(page, "Chat").click()
    yield "race-chat"
    await button(page, "Chat").click()
    await resign(page)
    await play_slowly(site, bea, line[70:], 0.5)
    await skip_ahead(site, page, 1)
    await expect(button(page, "Call time").first).to_be_visible()
    yield "waiting"
    for guest in others:
        await guest.ask("resign")
    await expect(page.get_by_text("The seed matches")).to_be_visible()
    yield "results"
    await button(page, "Beat my run").click()
    await sees(page, "Beat my run")
    yield "beat-my-run"
    await page.keyboard.press("Escape")
    await bea.ask("rematch")
    await expect(button(page, "Join the rematch")).to_be_visible()
    yield "friends-waiting"
    await button(page, "Join the rematch").click()
    await sees(page, "Race 2 in room")
    yield "rematch"
    await button(page, "Remove \u2068Bea").click()
    await sees(page, "Remove this player?")
    yield "remove"
    await page.keyboard.press("Escape")
    await link(page, "Rules").click()
    await expect(link(page, "Back to room")).to_be_visible()
    yield "way-back"
    await page.goto(f"{site.url}/replay/{code}?at=66000")
    await sees(page, "Replay")
    yield "replay"
    await page.goto(f"{site.url}/review/{code}")
    await expect(button(page, "Watch a winning line")).to_be_visible()
    yield "review"
    await page.goto(f"{site.url}/ghost/{code}/{bea.id}")
    await sees(page, "Can you beat")
    yield "ghost"


async def community(site, page):
    """The pages around the races."""
    ann, *rivals = await site.guests("Ann", *RIVALS)
    await page.goto(f"{site.url}/r/{await gather_room(rivals[0])}")
    await sees(page, "invites you")
    yield "invitation"
    await link(page, "Sign in").click()
    await sees(page, "Sign in")
    yield "sign-in"
    for skip, winner in enumerate((ann, rivals[0], ann)):
        await ranked_race(site, winner, *{ann, *rivals} - {winner}, skip=skip)
    for day in range(2):
        await site.advance(86_400 * day)
        line = await site.stock(skip=day)
        for guest, moves in zip((ann, *rivals), (line, line[:80], line[:40], line[:3]), strict=True):
            await play_daily(site, guest, moves)
    group = await ann.ask("create_group", name="The Friday table")
    await rivals[0].ask("join_group", invite=group["invite"])
    await ann.ask("mute", player=rivals[1].id, block=True)
    await become(site, page, ann)
    for name, path, heading in (
        ("dailies", "daily", "Daily challenges"),
        ("daily", "daily/klondike-1", "Today"),
        ("leaderboard", "leaderboard", "Leaderboards"),
        ("empty-board", "leaderboard?board=wins&game=colonel", "Leaderboards"),
        ("profile", f"p/{rivals[0].id}", "Head to head"),
        ("account", "account", "Keep your name"),
        ("groups", "groups", "Your groups"),
        ("group", f"groups/{group['id']}", "Invite someone"),
        ("games", "games", "Games and rules"),
        ("game", "games/sir-tommy", "Tips"),
        ("missing", "r/BBBBBB", "No such race"),
        ("match", "match/klondike-1", "Finding a match"),
    ):
        await page.goto(f"{site.url}/{path}")
        await sees(page, heading)
        yield name
    await rivals[0].ask("quick_match", game="klondike-1")
    await site.until(rivals[0], "board", step=2)
    await rivals[0].ask("agree_to_chat")
    await rivals[0].ask("chat", text="Good luck")
    await button(page, "Chat").click()
    await expect(button(page, "Chat freely")).to_be_visible()
    yield "phrases"
