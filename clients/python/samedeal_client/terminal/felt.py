"""The cards on the table: drawing them, and telling what the mouse does to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Literal

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from samedeal.engine import RED, Card, parse_move
from samedeal.engine.notation import DRAW, FOUNDATION, STOCK, WASTE
from samedeal.protocol.session import GameInfo
from samedeal_client.terminal.controls import Controls
from samedeal_client.terminal.layout import Layout, Shape, Spot
from samedeal_client.terminal.words import GOLD

FELT = "#14553a"
SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
LABEL, SLOT, BACK, MORE = f"#a9cdbb on {FELT}", f"#5f9c80 on {FELT}", "#7f9fe0 on #27408b", "#33383d on #c9c5b9"
LIT = f"bold #1b1b1b on {GOLD}"
PAPER, LIFTED, HINTED = "#fbf8ef", "#ffe08a", "#aee6ff"
RIGHT_BUTTON = 3
_style = cache(Style.parse)


def face(card: Card) -> str:
    return card[0].replace("T", "10") + SUITS[card[1]]


class Felt(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Gesture(Message):
        kind: Literal["click", "pick", "drop"]
        spot: Spot
        target: str = ""

    def __init__(self, game: GameInfo) -> None:
        super().__init__()
        self.game = game
        self.controls: Controls | None = None
        self.cursor: str | None = None
        self.hint: str | None = None
        self.banner: list[str] = []
        """Lines to show in the middle of the table."""
        self._pressed: Spot | None = None
        self._dragged_to: tuple[int, int] | None = None
        self._lines: list[Strip] = []
        self._cells: list[list[tuple[str, str]]] = []

    @property
    def plan(self) -> Layout:
        return Layout(self.game, *self.size)

    def redraw(self) -> None:
        self._lines = []
        self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        self._lines = self._lines or self._draw()
        return self._lines[y] if y < len(self._lines) else Strip.blank(self.size.width, _style(LABEL))

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._spot_at(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        away = event.button and self._pressed and self._pressed.card and self._spot_at(event) != self._pressed
        if away or self._dragged_to:
            self._dragged_to = (event.x, event.y) if event.button else None
            self.redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, target, dragged = self._pressed, self._spot_at(event), self._dragged_to
        if pressed and pressed.card and target and target.pile != pressed.pile:
            self.post_message(self.Gesture("drop", pressed, target.pile))
        if dragged or target != pressed:
            self._pressed = self._dragged_to = None
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        spot, self._pressed = self._pressed, None
        # The second half of a double click would play whatever the first half uncovered.
        if spot and (event.chain % 2 or spot.pile == STOCK):
            self.post_message(self.Gesture("pick" if event.button == RIGHT_BUTTON else "click", spot))

    def _spot_at(self, event: events.MouseEvent) -> Spot | None:
        return self.plan.spot_at(self.controls.table.piles, event.x, event.y) if self.controls else None

    # Drawing

    def _draw(self) -> list[Strip]:
        width, height = self.size
        self._cells = [[(" ", LABEL)] * width for _ in range(height)]
        if self.controls:
            self._draw_table(self.plan, self.controls)
        if self.banner:
            inner = max(map(len, self.banner)) + 6
            for row, line in enumerate(["", *self.banner, ""], (height - len(self.banner)) // 2 - 1):
                self._write((width - inner) // 2, row, line.center(inner), f"bold {GOLD} on #0b1f17")
        return [Strip(_segments(row), width) for row in self._cells]

    def _draw_table(self, plan: Layout, controls: Controls) -> None:
        hinted = self._hinted(controls)
        lifted = controls.lifted | {self._pressed.card if self._pressed and self._dragged_to else None}
        for shape in plan.shapes(controls.table.piles):
            card = shape.spot.card
            paper = LIFTED if card in lifted else HINTED if card in hinted else PAPER
            for row, (text, style) in enumerate(self._rows(shape, paper), shape.region.y):
                self._write(shape.region.x, row, text, style)
        self._draw_labels(plan, hinted or controls.targets)
        if self._pressed and self._pressed.card and self._dragged_to:
            x, y = self._dragged_to
            self._write(x - 2, y, face(self._pressed.card).center(5), _ink(self._pressed.card, LIFTED))

    def _hinted(self, controls: Controls) -> set[str]:
        """The cards and the pile that the hint names."""
        if self.hint is None:
            return set()
        source, target, size = parse_move(self.hint)
        pile = controls.table.piles.get(source)
        return {target, *pile.cards[-size:]} if pile else {STOCK if source == DRAW else source}

    def _draw_labels(self, plan: Layout, lit: set[str]) -> None:
        labels = {STOCK: "d" if DRAW in self._legal else "", WASTE: "w"} | {name: name[1] for name in self.game.columns}
        for name, zone in plan.zones.items():
            key = FOUNDATION if name in self.game.foundations else name
            label = labels.get(name, "f" if name in self.game.foundations[:2] else "")
            is_lit = bool(label) and (key in lit or name in lit)
            label = f"▾{label}▾" if name == self.cursor else f"[{label}]" if is_lit else label
            style = LIT if is_lit else f"bold #ffffff on {FELT}" if name == self.cursor else LABEL
            self._write(zone.x + (zone.width - len(label)) // 2, zone.y - 1, label, style)
        if self.controls and (self.game.passes or 0) > 1:
            stock, passes = plan.zones[STOCK], self.game.passes or 0
            now = passes - (self.controls.table.turnovers or 0)
            self._write(stock.x, stock.bottom, "pass".center(stock.width), LABEL)
            self._write(stock.x, stock.bottom + 1, f"{now}/{passes}".center(stock.width), LABEL)

    @property
    def _legal(self) -> list[str]:
        return self.controls.table.legal if self.controls else []

    def _rows(self, shape: Shape, paper: str) -> Iterator[tuple[str, str]]:
        (pile, card), (width, height) = shape.spot, shape.region.size
        if card and height == 1:
            yield f" {face(card)}".ljust(width), f"underline {_ink(card, paper)}"
        elif card:
            rows = [f" {face(card)}".ljust(width), *[" " * width] * (height - 2), f"{face(card)} ".rjust(width)]
            if height > 4:
                rows[height // 2] = SUITS[card[1]].center(width)
            yield from ((row, _ink(card, paper)) for row in rows)
        elif shape.kind == "slot":
            mark = "↻" if pile == STOCK and DRAW in self._legal else SUITS.get(pile[1:], "A" * (pile[0] == FOUNDATION))
            inside = [f"│{(mark if row == (height - 3) // 2 else '').center(width - 2)}│" for row in range(height - 2)]
            yield from ((row, SLOT) for row in (f"╭{'─' * (width - 2)}╮", *inside, f"╰{'─' * (width - 2)}╯"))
        elif shape.kind == "more":
            yield shape.caption.center(width), f"underline {MORE}"
        else:
            for row in range(height):
                if shape.caption and row == (height - 1) // 2:
                    yield shape.caption.center(width), f"{BACK} bold #ffffff"
                else:
                    yield ("· " * width)[1 : width + 1], BACK if height > 1 else f"underline {BACK}"

    def _write(self, x: int, y: int, text: str, style: str) -> None:
        if 0 <= y < len(self._cells):
            row = self._cells[y]
            for column, character in enumerate(text, x):
                if 0 <= column < len(row):
                    row[column] = character, style


def _segments(row: list[tuple[str, str]]) -> list[Segment]:
    return [Segment("".join(cell[0] for cell in run), _style(style)) for style, run in groupby(row, itemgetter(1))]


def _ink(card: Card, paper: str) -> str:
    return f"bold {'#c4161c' if card in RED else '#16181a'} on {paper}"
