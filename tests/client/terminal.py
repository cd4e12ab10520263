"""Sitting at the terminal client."""

from contextlib import asynccontextmanager
from multiprocessing import resource_tracker

from textual import events

from samedeal.engine import parse_move
from samedeal.protocol.play import Moved
from samedeal_client import Address
from samedeal_client.terminal.app import PlayApp
from samedeal_client.terminal.layout import Spot
from samedeal_client.terminal.race import Race
from tests.client.helpers import eventually, next_event


class User:
    """Input goes in where the terminal's driver puts it. The pilot's own waits for an idle processor are too slow."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def client(self):
        return self.app.client

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def see(self, *phrases):
        try:
            await eventually(lambda: all(phrase in "\n".join(self.lines) for phrase in phrases))
        except TimeoutError:
            raise AssertionError("\n".join([f"{phrases} not on the screen:", *self.lines])) from None
        await self.pilot.pause(0)

    async def lose_sight_of(self, phrase):
        await eventually(lambda: phrase not in "\n".join(self.lines))

    async def press(self, *keys):
        await self.pilot.press(*keys)

    def type_ahead(self, keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def click_on(self, phrase):
        await self.see(phrase)
        await self.pilot.pause()  # a page that has just appeared builds its footer once more
        await self.see(phrase)
        await self.pilot.click(
            offset=next((line.index(phrase), y) for y, line in enumerate(self.lines) if phrase in line)
        )

    async def at_table(self):
        await eventually(lambda: isinstance(self.app.screen, Race) and self.app.screen.is_mounted)
        await self.see("Resign")

    def place_of(self, pile, size=1):
        """Where a card shows or, with no size, the label above its pile."""
        felt, piles = self.app.screen.felt, self.client.table.piles
        cards = piles[pile].cards
        if not (size and cards):
            return felt.region.offset + felt.plan.zones[pile].offset + (1, -1)
        spot = Spot(pile, cards[-size])
        return felt.region.offset + next(shape.region.offset for shape in felt.plan.shapes(piles) if shape.spot == spot)

    def drag(self, start, end, button=1):
        for kind, (x, y) in (events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end):
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    def click(self, place, button=1):
        self.drag(place, place, button)

    async def play(self, line, by):
        """Make each move but those that play themselves, and check that it is what the server stores."""
        client, seen = self.client, self.client.events()
        for seq, move in enumerate(line, client.table.seq + 1):
            if client.table.seq < seq:
                by(self, parse_move(move))
            assert (await next_event(seen, Moved, seq=seq)).move == move
            await client.until(lambda: not client.moves_pending)


def keys(user, move):
    if move.source in ("d", "finish"):
        user.type_ahead(["d" if move.source == "d" else "a"])
    elif move.source == "w" and user.app.screen.felt.game.waste == "hand":
        user.type_ahead([move.target[-1]])
    elif move.source[0] == "f":
        felt = user.app.screen.felt
        piles = list(felt.plan.zones)
        steps = (piles.index(move.source) - piles.index(felt.cursor or "t1")) % len(piles) + (felt.cursor is None)
        user.type_ahead(["right"] * steps + ["enter", move.target[-1]])
    else:
        user.type_ahead(["escape", move.source[-1], move.target[-1]])


def mouse(user, move):
    if move.source == "d":
        user.click(user.place_of("s"))
    else:
        target = user.app.screen.felt.game.foundations[0] if move.target == "f" else move.target
        user.drag(user.place_of(move.source, move.size), user.place_of(target))


@asynccontextmanager
async def terminal(url, name=None, tokens=None):
    resource_tracker.ensure_running()  # the server in this process cannot start it once Textual has taken stderr
    async with PlayApp(Address.parse(url), tokens, name).run_test(size=(80, 24), notifications=True) as pilot:
        yield User(pilot)
