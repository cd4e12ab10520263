"""After the race."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import DataTable

from samedeal.protocol.community import Daily
from samedeal.protocol.rooms import RatingChange, Standing
from samedeal_client.terminal.boards import Boards
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import RoomPage
from samedeal_client.terminal.words import ALERT, ENDINGS, GOLD, GOOD, MUTED, clock, name_of, ordinal, plain


class Results(RoomPage):
    AUTO_FOCUS = "#standings"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "rematch", "Rematch"),
        Binding("l", "boards", "Leaderboards"),
        Binding("c", "share", "Copy result"),
        Binding("t", "chat", "Chat"),
        Binding("escape,q", "leave", "Home"),
    ]
    _daily: Daily | None = None

    def body(self) -> ComposeResult:
        self._standings: DataTable[Text] = DataTable(id="standings", cursor_type="row")
        yield Line(id="verdict")
        yield self._standings
        yield Line(id="notes")
        with Vertical(id="chat", classes="panel") as chat:
            chat.border_title = "Chat"
            chat.display = self.room.kind != "daily"
            yield from self.chat_panel()
        yield Line(id="status")

    def on_mount(self) -> None:
        standings = self.room.standings or []
        rated = any(row.rating for row in standings)
        self._standings.add_columns("", "Player".ljust(20), "Result", "Cards", "   Time", "Moves", *["Rating"] * rated)
        for row in standings:
            self._standings.add_row(*_cells(row, row is self._mine), *[_rating(row.rating)] * rated)
        self._standings.show_cursor = self._mine is not None
        if self._mine:
            self._standings.move_cursor(row=standings.index(self._mine))
        if self.room.kind == "daily":
            self.run_worker(self.play.guard(self._fetch_daily()))

    async def _fetch_daily(self) -> None:
        played = (await self.client.dailies()).games
        self._daily = next((daily for daily in played if daily.result and daily.result.code == self.room.code), None)
        self.redraw()

    @property
    def _mine(self) -> Standing | None:
        me = self.client.player
        return next((row for row in self.room.standings or () if me and row.player.id == me.id), None)

    def draw(self) -> None:
        self.show("#verdict", self._verdict())
        self.show("#notes", Text("\n").join(self._notes()))
        self.show("#status", Text("A rematch is waiting. Press r to join it." if self.room.rematch else "", GOLD))
        self.draw_chat()

    def _verdict(self) -> Text:
        mine, standings = self._mine, self.room.standings or []
        if mine is None:
            return Text("The race is over.", f"bold {GOLD}")
        how = f"in {clock(mine.time, tenths=True)}" if mine.won else f"with {mine.cards} of 52 cards up"
        if len(standings) == 1:
            return Text(f"{'You won' if mine.won else 'You ended'} {how}.", f"bold {GOLD}")
        joint = "joint " * (sum(row.rank == mine.rank for row in standings) > 1)
        return Text(f"You came {joint}{ordinal(mine.rank)} of {len(standings)}, {how}.", f"bold {GOLD}")

    def _notes(self) -> list[Text]:
        room = self.room
        notes = {}
        if room.round > 1 and room.tally:
            notes["Series"] = Text(" · ").join(name_of(row.player, 16) + f" {row.firsts}" for row in room.tally)
        if (daily := self._daily) and daily.rank:
            notes["Today"] = Text(f"{ordinal(daily.rank)} of {daily.players} so far · streak {daily.streak.current}")
        if room.sealed:
            notes["Deal"] = Text("Sealed while others can still play it for rank.")
        else:
            notes["Replay"] = plain(self.client.link(f"replay/{room.public_code}"))
        if room.seed:
            notes["Seed"] = plain(room.seed)
        return [Text.assemble((f"{label:<8}", MUTED), note) for label, note in notes.items()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "share":
            return self._daily is not None
        return self.room.kind != "daily" or action not in ("rematch", "chat")

    def action_rematch(self) -> None:
        self.play.attempt_once(self.client.rematch())

    def action_share(self) -> None:
        if self._daily and self._daily.result:
            self.play.copy(f"{self._daily.result.share}\n{self.client.link(f'daily/{self.room.game}')}")

    def action_boards(self) -> None:
        self.app.push_screen(Boards("daily" if self.room.kind == "daily" else "wins", self.room.game))


def _cells(row: Standing, is_mine: bool) -> list[Text]:
    figures = str(row.cards), clock(row.time, tenths=True), str(row.moves)
    return [
        Text(str(row.rank), justify="right"),
        name_of(row.player, 20, "bold" if is_mine else ""),
        Text(ENDINGS[row.ending], GOOD if row.won else ""),
        *(Text(figure, justify="right") for figure in figures),
    ]


def _rating(change: RatingChange | None) -> Text:
    if change is None:
        return Text()
    gain = change.after - change.before
    return Text.assemble(f"{change.after}{'?' * change.provisional} ", (f"{gain:+}", GOOD if gain >= 0 else ALERT))
