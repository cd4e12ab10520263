"""A page in Firefox or WebKit. WebDriver's calls block, so each runs on a thread while other players' sockets go on."""

import asyncio
import time

from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys

from samedeal.engine import parse_move, split_moves
from tests.browser.table import PILES, READY, spot

PATIENCE = 30  # seconds: only a failing test waits this long
REDRAWN = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
NOTE_ERRORS = """() => {
    window.thrown = [];
    addEventListener("error", ({ message }) => thrown.push(message));
    addEventListener("unhandledrejection", ({ reason }) => thrown.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => thrown.push(violatedDirective));
}"""
CONTROL = """(name) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("a, button, label")]
    .find((each) => each.offsetWidth && (each.ariaLabel ?? each.innerText).trim().startsWith(name))"""


class Tab:
    def __init__(self, browser):
        self.browser = browser

    async def open(self, url):
        await asyncio.to_thread(self.browser.get, url)
        await self.run(NOTE_ERRORS)

    async def run(self, function, *arguments):
        return await asyncio.to_thread(self.browser.execute_script, f"return ({function})(...arguments)", *arguments)

    async def until(self, function, *arguments):
        deadline = time.monotonic() + PATIENCE
        while not (result := await self.run(function, *arguments)):
            assert time.monotonic() < deadline, (function, arguments, await self.run("() => document.body.innerText"))
            await asyncio.sleep(0.05)
        return result

    async def says(self, words):
        await self.until("(words) => document.body.innerText.includes(words)", words)

    async def stops_saying(self, words):
        await self.until("(words) => !document.body.innerText.includes(words)", words)

    async def click(self, name):
        """A link, a button or a label, in the dialog if one is open."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return await asyncio.to_thread((await self.until(CONTROL, name)).click)
            except REDRAWN:
                if time.monotonic() > deadline:
                    raise

    async def give_name(self, name):
        await self.until("() => document.activeElement.name === 'name'")
        await self.press(name + Keys.ENTER)

    async def press(self, keys):
        await asyncio.to_thread(ActionChains(self.browser).send_keys(keys).perform)

    async def ready(self, seq=0):
        """Wait until this many moves are confirmed and none is on its way. Returns how many are."""
        return (await self.until(READY, seq))["seq"]

    async def cards(self):
        piles = await self.run(PILES)
        return {name: [card["name"] for card in pile["cards"]] for name, pile in piles.items()}

    async def make(self, move):
        """With the mouse: a click on the stock, and a drag for any other move."""
        source, target, size = parse_move(move)
        piles = await self.run(PILES)
        actions = ActionChains(self.browser, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*spot(piles, "s" if source == "d" else source, size or 1)).pointer_down()
        if target:
            mouse.move_to_location(*spot(piles, next(name for name in piles if name.startswith(target))))
        mouse.pointer_up()
        await asyncio.to_thread(actions.perform)

    async def play(self, line):
        """Make each move that the table has not made by itself, and wait until the server has stored it."""
        seq = await self.ready()
        for number, move in enumerate(split_moves(line) if isinstance(line, str) else line, seq + 1):
            if seq < number:
                await self.make(move)
                seq = await self.ready(number)

    async def resign(self):
        await self.click("Resign")
        await self.until("() => document.querySelector('dialog[open]')")
        await self.click("Resign")
