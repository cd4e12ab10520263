"""After the race."""

from contextlib import aclosing
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import DataTable

from samedeal.protocol.community import Daily
from samedeal.protocol.rooms import Companion, RatingChange, Series, Standing
from samedeal_client.terminal.boards import Boards
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import RoomPage
from samedeal_client.terminal.words import (
    ALERT,
    ENDINGS,
    GOLD,
    GOOD,
    MUTED,
    PROGRAMS_LAST,
    WHY_TOO_FAST,
    clock,
    is_mixed,
    labelled,
    name_of,
    ordinal,
    plain,
)


class Results(RoomPage):
    AUTO_FOCUS = "#standings"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "rematch(False)", "Rematch"),
        Binding("w", "rematch(True)", "Watch it"),
        Binding("l", "boards", "Leaderboards"),
        Binding("c", "share", "Copy result"),
        Binding("t", "chat", "Chat"),
        Binding("escape,q", "leave", "Home"),
    ]
    _daily: Daily | None = None
    _listed: list[Standing] | None = None

    def body(self) -> ComposeResult:
        self._standings: DataTable[Text] = DataTable(id="standings", cursor_type="row")
        yield Line(id="verdict")
        yield self._standings
        yield Line(id="notes")
        with Vertical(id="chat", classes="panel") as chat:
            chat.border_title = "Chat"
            yield from self.chat_panel()
        yield Line(id="status")

    def on_mount(self) -> None:
        self.set_interval(0.5, self.redraw)
        if self.room.kind == "daily":
            self.run_worker(self.play.guard(self._follow_daily()))

    async def _follow_daily(self) -> None:
        async with aclosing(self.client.watch_dailies()) as news:
            async for dailies in news:
                played = (daily for daily in dailies.games if daily.result and daily.result.code == self.room.code)
                self._daily = next(played, None)
                self.redraw()

    @property
    def _mine(self) -> Standing | None:
        me = self.client.player
        return next((row for row in self.room.standings or () if me and row.player.id == me.id), None)

    def draw(self) -> None:
        self.show("#verdict", self._verdict())
        self._draw_standings()
        self.show("#notes", labelled(self._notes()))
        self.show("#status", Text(self._next_step(), GOLD))
        self.draw_chat()

    def _draw_standings(self) -> None:
        if (standings := self.room.standings or []) == self._listed:
            return
        self._listed, mine, rated = standings, self._mine, any(row.rating for row in standings)
        self._standings.styles.height = len(standings) + bool(standings)
        headings = "", "Player".ljust(18), "Result", "Cards", "Last card up", "Moves", *["Rating"] * rated
        self._standings.clear(columns=True).add_columns(*headings)
        for row in standings:
            self._standings.add_row(*_cells(row, row is mine), *[_rating(row.rating)] * rated)
        self._standings.show_cursor = mine is not None
        if mine:
            self._standings.move_cursor(row=standings.index(mine))

    @property
    def _next(self) -> Series | None:
        """The series, once it has gone on to a later room."""
        series = self.client.series
        return series if series and series.code != self.room.code else None

    def _next_step(self) -> str:
        if not (series := self._next):
            return ""
        if series.phase == "finished":
            return f"Round {series.round} is over too. Press r for its results."
        if series.phase != "lobby":
            has_seat = any(self.is_me(person.id) and person.status == "seated" for person in series.people)
            step = "go to your seat" if has_seat else "watch, and join the next"
            return f"Round {series.round} has started. Press r to {step}."
        if not (series.host and self.is_me(series.host.id)):
            return f"Round {series.round} is gathering. Press r to play in it, or w to watch."
        left = self.hosting_for(series)
        step = f"You are the host of round {series.round}. Press r to play in it, or w to sit it out."
        return f"{step}\nIn {left}, a player who is ready becomes host." if left else step

    def _verdict(self) -> Text:
        mine, standings = self._mine, self.room.standings or []
        if mine is None:
            was_raced = any(row.player.kind == "human" for row in standings)
            return Text("The race is over." if was_raced else "Nobody sat down for this race.", f"bold {GOLD}")
        how = f"in {clock(mine.time, tenths=True)}" if mine.won else f"with {mine.cards} of 52 cards up"
        if mine.too_fast:
            return Text(f"You {'won' if mine.won else 'ended'} {how}. That run is too fast to count.", f"bold {GOLD}")
        if len(standings) == 1:
            return Text(f"{'You won' if mine.won else 'You ended'} {how}.", f"bold {GOLD}")
        joint = "joint " * (sum(row.rank == mine.rank for row in standings) > 1)
        return Text(f"You came {joint}{ordinal(mine.rank)} of {len(standings)}, {how}.", f"bold {GOLD}")

    def _notes(self) -> dict[str, Text]:
        room = self.room
        notes, standings = {}, room.standings or []
        if any(row.too_fast for row in standings):
            notes["Pace"] = Text(f"\n{'':8}".join(WHY_TOO_FAST))
        if is_mixed(row.player for row in standings):
            notes["Places"] = Text(PROGRAMS_LAST)
        if room.round > 1 and room.tally:
            notes["Series"] = Text(" · ").join(name_of(row.player, 16) + f" {row.firsts}" for row in room.tally)
        if series := self._next:
            for label, is_in in ("In", True), ("Not in", False):
                if people := [person for person in series.people if (person.status == "seated") == is_in]:
                    notes[label] = Text(" · ").join(_companion(person, series) for person in people)
        if (daily := self._daily) and daily.rank:
            notes["Today"] = Text(f"{ordinal(daily.rank)} of {daily.players} so far · streak {daily.streak.current}")
        if room.sealed:
            notes["Deal"] = Text("Sealed while others can still play it for rank.")
        elif room.standings:
            notes["Replay"] = plain(self.client.link(f"replay/{room.public_code}"))
        if room.seed:
            notes["Seed"] = plain(room.seed)
        return notes

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "share", _:
                return self._daily is not None
            case "rematch", (True,):
                return self._next is not None and self._next.phase == "lobby"
            case "rematch", _:
                return self.room.kind != "daily"
        return super().check_action(action, parameters)

    def action_rematch(self, spectate: bool) -> None:
        self.play.attempt_once(self.client.rematch(spectate=spectate))

    def action_share(self) -> None:
        if self._daily and self._daily.result:
            self.play.copy(f"{self._daily.result.share}\n{self.client.link(f'daily/{self.room.game}')}")

    def action_boards(self) -> None:
        self.app.push_screen(Boards("daily" if self.room.kind == "daily" else "wins", self.room.game))


def _companion(person: Companion, series: Series) -> Text:
    is_host = series.host is not None and series.host.id == person.id
    return Text.assemble(name_of(person, 16), (" (host)" * is_host, MUTED), ("" if person.online else " ○", ALERT))


def _cells(row: Standing, is_mine: bool) -> list[Text]:
    figures = str(row.cards), clock(row.time, tenths=True) if row.time else "–", str(row.moves)
    return [
        Text(str(row.rank), justify="right"),
        name_of(row.player, 18, "bold" if is_mine else ""),
        Text("too fast", MUTED) if row.too_fast else Text(ENDINGS[row.ending], GOOD if row.won else ""),
        *(Text(figure, justify="right") for figure in figures),
    ]


def _rating(change: RatingChange | None) -> Text:
    if change is None:
        return Text()
    gain = change.after - change.before
    return Text.assemble(f"{change.after}{'?' * change.provisional} ", (f"{gain:+}", GOOD if gain >= 0 else ALERT))
