"""Players who make moves on the page's table as people do: `await Mouse(page).play("d w>t3 t1>f")`."""

import asyncio
import itertools
import json
import time

from samedeal.engine import CARDS, new_game, parse_move, split_moves
from tests.support.wire import start_race

READY = """seq => {
    const table = document.querySelector("[data-seq]:not([data-busy])");
    if (!table || table.querySelector(".sd-due") || Number(table.dataset.seq) < seq) return null;
    return { seq: Number(table.dataset.seq), vacated: table.dataset.vacated };
}"""
# Cards are found where they will come to rest, as the table itself does, so no move waits for an animation.
PILES = """() => {
    const origin = document.querySelector("[data-seq] .sd-board").getBoundingClientRect();
    const piles = {};
    for (const slot of document.querySelectorAll("[data-seq] [data-slot]")) {
        const { x, y, width, height } = slot.getBoundingClientRect();
        const cards = [...document.querySelectorAll(`[data-seq] [data-pile=${slot.dataset.slot}]`)]
            .sort((a, b) => (a.style.zIndex % 100) - (b.style.zIndex % 100))
            .map((card) => {
                const { e, f } = new DOMMatrix(card.style.transform);
                return { name: card.dataset.card ?? null, x: origin.x + e, y: origin.y + f };
            });
        piles[slot.dataset.slot] = { x, y, width, height, cards, label: slot.ariaLabel };
    }
    return piles;
}"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
BUTTONS = {"undo": "Undo", "finish": "Finish"}
_seconds = itertools.count()


def later():
    """A time stamp for input that is clear of all earlier input, so that two quick taps are not a double tap."""
    return time.time() + next(_seconds)


class Player:
    def __init__(self, page):
        self.page = page
        self.state = {}

    async def ready(self, seq=0):
        """Wait until this many moves are confirmed and none is on its way. Returns how many are."""
        self.state = await (await self.page.wait_for_function(READY, arg=seq)).json_value()
        return self.state["seq"]

    async def piles(self):
        return await self.page.evaluate(PILES)

    async def sees(self):
        """Each pile's cards, with None for one that does not show."""
        return {name: [card["name"] for card in pile["cards"]] for name, pile in (await self.piles()).items()}

    async def play(self, line):
        """Make each move that the table has not made by itself, and wait until the server has stored it."""
        seq = await self.ready()
        for number, move in enumerate(split_moves(line) if isinstance(line, str) else line, seq + 1):
            if seq < number:
                await self.make(parse_move(move))
                # The page may take the table away as soon as the game is over.
                over = "seq => !document.querySelector('[data-seq] .sd-playing') && { seq }"
                done = await self.page.wait_for_function(f"seq => ({READY})(seq) ?? ({over})(seq)", arg=number)
                self.state = await done.json_value()
                seq = self.state["seq"]


class Mouse(Player):
    """Drags every card."""

    _session = None

    async def make(self, move):
        if move.source in BUTTONS:
            await self.page.get_by_role("button", name=BUTTONS[move.source]).click()
        elif move.source == "d":
            await self.tap(spot(await self.piles(), "s"))
        else:
            await self.move_cards(await self.piles(), move)

    async def move_cards(self, piles, move):
        target = next(name for name in piles if name.startswith(move.target))
        await self.drag(spot(piles, move.source, move.size), spot(piles, target))

    async def tap(self, point, at=None):
        at = at or later()
        await self.send("down", point, at)
        await self.send("up", point, at)

    async def drag(self, start, end):
        await self.lift(start, end)
        await self.send("up", end, later())

    async def lift(self, start, end):
        at = later()
        await self.send("down", start, at)
        await self.send("move", end, at)

    async def send(self, phase, point, at):
        self._session = self._session or await self.page.context.new_cdp_session(self.page)
        method, event = self.event(phase, dict(zip("xy", point, strict=True)))
        await self._session.send(method, event | {"timestamp": at})

    def event(self, phase, point):
        kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase]
        button = {"button": "left", "buttons": int(phase != "up"), "clickCount": 1}
        return "Input.dispatchMouseEvent", {"type": kind, **button, **point}


class Clicks(Mouse):
    """Clicks where a click leaves no doubt about the place, and drags the rest."""

    async def move_cards(self, piles, move):
        placing = move.source == "w" and piles["w"]["label"].startswith("Hand") and move.target != "f"
        if move.target not in ("", "f") and not placing:
            return await super().move_cards(piles, move)
        pile = move.target if placing else move.source
        if self.state.get("vacated") == pile:
            await self.page.wait_for_selector(f"[data-seq]:not([data-vacated={pile}])")
        return await self.tap(beside_top(piles, pile) if placing else spot(piles, pile, move.size))


class Touch(Clicks):
    """The same with a finger. The page's context needs `has_touch`."""

    def event(self, phase, point):
        kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
        return "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [] if phase == "up" else [point]}


class Keys(Player):
    """Uses each pile's own key, and the cursor where there is none."""

    async def make(self, move):
        source, target, _ = move
        if not target:
            return await self.press({"d": "d", "undo": "u", "finish": "a"}[source])
        onto = target[-1]
        hand = await self.page.locator("[data-slot=w][aria-label^=Hand]").count()
        if hand and source == "w":
            return await self.press(onto)
        if hand or source.startswith("f"):
            await self.go_to(source)
            return await self.press("Space", onto)
        return await self.press(source[-1], onto)

    async def go_to(self, pile):
        """By the arrow keys."""
        names = list(await self.piles())
        here = await self.page.evaluate("document.activeElement.dataset.slot")
        steps = names.index(pile) - names.index(here)
        await self.press(*["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps))

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)


def spot(piles, name, size=1):
    """A point on the index of the card that heads a run, or on an empty slot."""
    pile = piles[name]
    card = pile["cards"][-size] if pile["cards"] else pile
    return card["x"] + pile["width"] * 0.3, card["y"] + pile["height"] * 0.1


def beside_top(piles, name):
    """A point on a column that is not on its top card."""
    pile = piles[name]
    if len(pile["cards"]) > 1:
        return spot(piles, name, len(pile["cards"]))
    return pile["x"] + pile["width"] / 2, pile["y"] + pile["height"] * 1.2


def expected(game, line=""):
    """What `Player.sees` should give once the engine's game has gone on by a line."""
    for move in split_moves(line):
        game.play(move)
    return {name: [None] * pile.hidden + list(pile.cards) for name, pile in game.piles().items()}


async def sit_down(site, page, game="klondike-1", **options):
    """Start a game for one and open it. Returns the engine's copy of it."""
    options = options if "deck" in options else {"seed": "friday"} | options
    guest = await site.guest()
    code = await start_race(guest, game=game, **options)
    await guest.close()
    await page.add_init_script(
        f"if (location.href.endsWith('{code}')) localStorage['samedeal.token'] = '{guest.token}'"
    )
    await page.goto(f"{site.url}/r/{code}")
    await Player(page).ready()
    return new_game(game, seed=options.get("seed"), deck=options.get("deck"), free_undo=options.get("undo") == "free")


class Line:
    """Stands between a page and its server, and makes messages late."""

    def __init__(self, round_trip=0.0):
        self.round_trip = round_trip
        self.moves = []
        """Each move that the page has sent."""
        self.garble = lambda text: text
        """Applied to each message from the server."""
        self.up, self.down = asyncio.Event(), asyncio.Event()
        """Messages pass in a direction while its event is set."""
        self.up.set()
        self.down.set()
        self._carriers = []

    async def attach(self, page):
        await page.route_web_socket("**/ws", self._connect)

    def close(self):
        for carrier in self._carriers:
            carrier.cancel()

    async def cut(self):
        """Lose whatever is on the way, and hang up."""
        self.close()
        self.up.set()
        self.down.set()
        page, server = self._ends
        await server.close()
        await page.close(code=1012)

    async def reload(self, page, url=None):
        """Lose whatever is on the way, and the page with it, before it can reconnect."""
        self.close()
        self.up.set()
        self.down.set()
        await (page.goto(url) if url else page.reload())

    def _connect(self, page):
        server = page.connect_to_server()
        self._ends = page, server
        forward = self._carry(server, self.up)

        def overhear(text):
            if (message := json.loads(text))["type"] == "move":
                self.moves.append(message["move"])
            forward(text)

        page.on_message(overhear)
        back = self._carry(page, self.down)
        server.on_message(lambda text: back(self.garble(text)))

    def _carry(self, receiver, gate):
        messages = asyncio.Queue()

        async def deliver():
            while True:
                due, text = await messages.get()
                await asyncio.sleep(due - time.monotonic())
                await gate.wait()
                receiver.send(text)

        self._carriers.append(asyncio.create_task(deliver()))
        return lambda text: messages.put_nowait((time.monotonic() + self.round_trip / 2, text))


def stacked(**places):
    """A Klondike deck with chosen cards: `t3="2H 9C"` ends column 3 with those, and `s` begins the stock."""
    dealt = [f"t{column}" for row in range(1, 8) for column in range(row, 8)] + ["s"] * 24
    deck = [None] * len(dealt)
    for pile, text in places.items():
        cards = text.split()
        positions = [position for position, name in enumerate(dealt) if name == pile]
        for position, card in zip(positions if pile == "s" else positions[-len(cards) :], cards, strict=False):
            deck[position] = card
    rest = iter([card for card in reversed(CARDS) if card not in deck])
    return " ".join(card or next(rest) for card in deck)
