"""Leaderboards, which keep themselves up to date."""

from contextlib import aclosing
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import DataTable, Select

from samedeal.protocol.community import BoardKind, BoardRow, Leaderboard
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import Page
from samedeal_client.terminal.words import GOLD, MUTED, clock, name_of, plain

BOARDS: dict[BoardKind, tuple[str, str]] = {
    "daily": ("Today's daily", "Result"),
    "rating": ("Rating", "Rating"),
    "wins": ("Most wins", "Wins"),
    "fastest": ("Fastest win", "Time"),
}
PERIODS = {"all": "All time", "month": "This month", "week": "This week"}
ROWS = 17


class Boards(Page):
    AUTO_FOCUS = "#rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "cycle('board')", "Board"),
        Binding("g", "cycle('game')", "Game"),
        Binding("w", "cycle('period')", "When"),
        Binding("o", "programs(True)", "Programs"),
        Binding("o", "programs(False)", "People"),
        Binding("m", "around_me", "Me"),
        Binding("n", "next", "Next"),
        Binding("p", "previous", "Previous"),
        Binding("escape,q", "dismiss", "Back"),
    ]

    def __init__(self, board: BoardKind, game: str) -> None:
        super().__init__()
        self._chosen: dict[str, Any] = {"board": board, "game": game, "period": "all"}
        self._cursors: list[str] = []
        self._around_me = False
        self._programs = False
        self._page: Leaderboard | None = None

    def heading(self) -> Text:
        return Text("Leaderboards of programs" if self._programs else "Leaderboards", f"bold {GOLD}")

    def body(self) -> ComposeResult:
        self._choices: dict[str, dict[str, str]] = {
            "board": {board: title for board, (title, _) in BOARDS.items()},
            "game": {game.id: game.name for game in self.client.games.values()},
            "period": PERIODS,
        }
        with Horizontal(id="filters"):
            for name, choices in self._choices.items():
                options = [(plain(words), value) for value, words in choices.items()]
                yield Select(options, value=self._chosen[name], allow_blank=False, id=name, compact=True)
        self._rows: DataTable[Text] = DataTable(id="rows", cursor_type="row")
        yield self._rows
        yield Line(id="status")

    def on_mount(self) -> None:
        self._programs = bool(self.client.player and self.client.player.program)
        self._load()

    def on_select_changed(self, event: Select.Changed) -> None:
        if self._chosen[name := event.select.id or ""] != event.value:
            self._chosen[name], self._cursors = event.value, []
            self._rows.focus()
            self._load()

    def _load(self) -> None:
        self._page = None
        self._rows.clear()
        self.query_one("#period").visible = self._has_periods
        self.show("#status", Text("Loading…", MUTED))
        self.redraw()
        self.refresh_bindings()
        self.run_worker(self._watch(), exclusive=True)

    async def _watch(self) -> None:
        cursor = self._cursors[-1] if self._cursors else None
        pages = self.client.watch_leaderboard(
            **self._chosen, programs=self._programs, cursor=cursor, around_me=self._around_me and not cursor, limit=ROWS
        )
        with self.play.reporting():
            async with aclosing(pages):
                async for page in pages:
                    self._fill(page)

    def _fill(self, page: Leaderboard) -> None:
        self._page, me = page, self.client.player
        self._rows.clear(columns=True).add_columns("   Rank", "Player".ljust(36), BOARDS[page.board][1].rjust(28))
        self._rows.show_cursor = False
        for index, row in enumerate(page.rows):
            rank, score = Text(str(row.rank), justify="right"), Text(_score(page.board, row), justify="right")
            self._rows.add_row(rank, name_of(row.player, 36), score)
            if me and row.player.id == me.id:
                self._rows.show_cursor = True
                self._rows.move_cursor(row=index)
        nobody = "No program" if self._programs else "Nobody"
        empty = "You are not on this board yet." if self._around_me else f"{nobody} is on this board yet."
        note = "? marks a rating that is still provisional." if any(row.provisional for row in page.rows) else ""
        if page.board == "wins":
            note = "Up to 10 wins a week count against any one rival. All newcomers are one rival."
        self.show("#status", Text(note if page.rows else empty, MUTED))
        self.refresh_bindings()

    @property
    def _has_periods(self) -> bool:
        return self._chosen["board"] in ("wins", "fastest")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "programs":
            return parameters != (self._programs,)
        if action == "next":
            return bool(self._page and self._page.next) or None
        if action == "previous":
            return bool(self._cursors) or None
        return parameters != ("period",) or self._has_periods or None

    def action_cycle(self, name: str) -> None:
        values, select = list(self._choices[name]), self.query_one(f"#{name}", Select)
        select.value = values[(values.index(str(select.value)) + 1) % len(values)]

    def action_programs(self, programs: bool) -> None:
        self._programs, self._around_me, self._cursors = programs, False, []
        self._load()

    def action_around_me(self) -> None:
        self._around_me, self._cursors = not self._around_me, []
        self._load()

    def action_next(self) -> None:
        if self._page and self._page.next:
            self._cursors.append(self._page.next)
            self._load()

    def action_previous(self) -> None:
        self._cursors.pop()
        self._load()


def _score(board: BoardKind, row: BoardRow) -> str:
    time = clock(row.time or 0, tenths=True)
    match board:
        case "daily":
            return f"won in {time}" if row.won else f"{row.cards} up{f', the last at {time}' * bool(row.cards)}"
        case "rating":
            return f"{row.rating}{'?' if row.provisional else ' '}"
        case "wins":
            return str(row.wins)
    return time
