"""Before the race."""

import time
from contextlib import suppress
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Label, OptionList, Select, Static
from textual.widgets.option_list import Option

from samedeal.protocol.rooms import Companion, Room, Seat
from samedeal.protocol.session import GameInfo
from samedeal_client import SamedealError
from samedeal_client.terminal.dialogs import Choose, Confirm, Dialog
from samedeal_client.terminal.home import LEVELS
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import RoomPage
from samedeal_client.terminal.words import (
    ALERT,
    GOLD,
    GOOD,
    MUTED,
    PROGRAMS_LAST,
    is_mixed,
    labelled,
    name_of,
    plain,
    span,
    terms,
)

TIME_LIMITS = {120, 300, 600, 900, 1800, 3600}
KEEP_EVERY = 3
"""Seconds. However fast the host types, the server is told no more often that they are there."""
WHERE = {"watching": "watching", "behind": "on results"}


class Dealing(RoomPage):
    """A lobby with nothing left to choose."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "leave", "Leave")]

    def body(self) -> ComposeResult:
        yield Static(Text("Finding a deal…", GOLD), id="splash")


class Lobby(RoomPage):
    AUTO_FOCUS = "#seats"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start"),
        Binding("r", "ready", "Ready"),
        Binding("b", "bot", "Bot"),
        Binding("o", "options", "Options"),
        Binding("x", "remove", "Remove"),
        Binding("h", "host_again", "Host again"),
        Binding("w", "sit_out", "Sit out"),
        Binding("w", "sit_down", "Sit down"),
        Binding("c", "copy", "Link"),
        Binding("t", "chat", "Chat"),
        Binding("escape,q", "leave", "Leave"),
    ]
    _kept_at = 0.0

    def body(self) -> ComposeResult:
        self._seats = OptionList(id="seats", classes="panel")
        self._shown: dict[int, Text] = {}
        yield Line(id="invite")
        with Horizontal(id="people"):
            yield self._seats
            with Vertical(id="chat", classes="panel") as chat:
                chat.border_title = "Chat"
                yield from self.chat_panel()
        yield Line(id="status")

    def on_mount(self) -> None:
        self.set_interval(0.5, self.redraw)

    def draw(self) -> None:
        room = self.room
        ranked = "Ranked" if room.ranked else f"Unranked: {room.unranked_because}"
        link = plain(self.client.link(f"r/{room.code}"), f"bold {GOLD}")
        rows = {"Invite": link, "Race": Text(terms(room)), "": plain(ranked, MUTED)}
        if is_mixed(room.players):
            rows["Places"] = Text(PROGRAMS_LAST, MUTED)
        self.show("#invite", labelled(rows))
        self.show("#status", Text("\n").join([Text(self._status(), GOLD), self._about_hosting()]))
        self._draw_people()
        self.draw_chat()

    @property
    def _people(self) -> dict[int, Seat | Companion]:
        """The seats, and then the rest of the series."""
        people: dict[int, Seat | Companion] = {seat.id: seat for seat in self.room.players}
        for other in self.client.series.people if self.client.series else ():
            if other.status != "seated":
                people.setdefault(other.id, other)
        return people

    @property
    def _highlighted(self) -> int | None:
        return None if self._seats.highlighted is None else list(self._shown)[self._seats.highlighted]

    def _draw_people(self) -> None:
        rows = {person.id: self._row(person) for person in self._people.values()}
        if list(rows.items()) != list(self._shown.items()):
            picked, self._shown = self._highlighted, rows
            self._seats.set_options(map(Option, rows.values()))
            self._seats.highlighted = list(rows).index(picked) if picked in rows else 0 if rows else None
        others = len(rows) - len(self.room.players) + (self.client.series.unlisted if self.client.series else 0)
        self._seats.border_title = f"Players ({len(self.room.players)})" + f" · {others} without a seat" * bool(others)

    def _row(self, person: Seat | Companion) -> Text:
        notes = ["host"] * (person.id == self.room.host) + ["you"] * self.is_me(person.id)
        name = name_of(person, 18)
        name.truncate(19, pad=True)
        if isinstance(person, Companion):
            return Text.assemble("   ", name, (", ".join([*notes, WHERE[person.status]]), MUTED))
        mark = (" ✓ ", GOOD) if person.ready else (" · ", MUTED)
        return Text.assemble(mark, name, (", ".join(notes), MUTED), ("" if person.online else " ○ away", ALERT))

    def _status(self) -> str:
        room, seat = self.room, self.client.seat
        if not self._hosting:
            if seat is None:
                return "You are watching. Press w to take a seat."
            return "Waiting for the host to start." if seat.ready else "Press r when you are ready."
        if all(other.kind != "human" for other in room.players):
            return "A race needs a person in a seat. Send the link, or press w to take one."
        if others := [other for other in room.players if other.id != room.host]:
            ready, away = sum(other.ready and other.online for other in others), sum(not o.online for o in others)
            return f"{ready} of {len(others)} ready. Press s to start{f' without the {away} away' * bool(away)}."
        if behind := len(self._people.keys() - {room.host}):
            return f"Nobody else has a seat yet. {behind} more can still take one."
        return "Send the link to your friends, add a bot, or press s to play alone."

    def _about_hosting(self) -> Text:
        if not (series := self.client.series):
            return Text()
        left = self.hosting_for(series)
        if self._hosting:
            return Text(f"Press any key within {left}, or a player who is ready becomes host." if left else "", ALERT)
        if self._owning:
            return Text("You made this room. Press h to be its host again.", MUTED)
        return Text(f"If the host does nothing for {left}, a player who is ready becomes host." if left else "", MUTED)

    @property
    def _hosting(self) -> bool:
        return self.is_me(self.room.host)

    @property
    def _owning(self) -> bool:
        return self.client.series is not None and self.is_me(self.client.series.owner)

    def keep_hosting(self) -> None:
        """The player has just pressed something."""
        series, now = self.client.series, time.monotonic()
        if self._hosting and series and series.host_until and now - self._kept_at > KEEP_EVERY:
            self._kept_at = now
            self.app.run_worker(self._keep_hosting())

    async def _keep_hosting(self) -> None:
        with suppress(SamedealError):  # the same key may have started the race, or left the room
            await self.client.keep_hosting()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        seated = self.client.seat is not None
        match action:
            case "start" | "bot" | "options" | "remove":
                return self._hosting
            case "host_again":
                return self._owning and not self._hosting
            case "ready":
                return seated and not self._hosting
            case "sit_out":
                return seated
            case "sit_down":
                return not seated
        return super().check_action(action, parameters)

    def action_start(self) -> None:
        self.play.attempt(self.client.start())

    def action_ready(self) -> None:
        self.play.attempt(self.client.ready(not (self.client.seat and self.client.seat.ready)))

    def action_host_again(self) -> None:
        self.play.attempt(self.client.keep_hosting())

    def action_sit_out(self) -> None:
        self.play.attempt(self.client.sit_out())

    def action_sit_down(self) -> None:
        self.play.attempt(self.client.join_room(self.room.code, follow=False))

    def action_copy(self) -> None:
        self.play.copy(self.client.link(f"r/{self.room.code}"))

    def action_bot(self) -> None:
        self.play.ask(Choose(Text("How strong a bot?"), LEVELS), self.client.add_bot)

    def action_options(self) -> None:
        self.play.ask(Options(self.room, self.client.games), lambda changes: self.client.set_options(**changes))

    def action_remove(self) -> None:
        person = self._people.get(self._highlighted or 0)
        if person is None or self.is_me(person.id):
            self.notify("First pick someone else in the list.")
        elif person.kind != "human":
            question = Text.assemble("Remove ", name_of(person), "?")
            self.play.ask(Confirm(question, "Remove"), lambda _: self.client.remove_player(person.id))
        else:
            ways = {"free": "Free the seat: they may sit down again"} if isinstance(person, Seat) else {}
            if not (self.client.series and self.client.series.owner == person.id):
                ways["bar"] = "Remove, and keep out of every rematch"
            if ways:
                choice = Choose(name_of(person), ways)
                self.play.ask(choice, lambda way: self.client.remove_player(person.id, bar=way == "bar"))
            else:
                self.notify("They made this room, so they cannot be kept out.")


class Options(Dialog[dict[str, Any]]):
    """Answers with what was changed."""

    accept = "Apply"

    def __init__(self, room: Room, games: dict[str, GameInfo]) -> None:
        super().__init__(Text("Options", f"bold {GOLD}"))
        self._before = room.options.model_dump() | {"game": room.game}
        grades = {str(level): f"{name} (unranked)" for level, name in LEVELS.items()}
        deals = {"proven": "Proven winnable", **grades, "random": "Random"}
        times = sorted({*TIME_LIMITS, room.options.time_limit})
        self._choices: dict[tuple[str, str], dict[Any, str]] = {
            ("game", "Game"): {game.id: game.name for game in games.values()},
            ("time_limit", "Time limit"): {time: span(time) for time in times},
            ("deal", "Deal"): deals | ({"chosen": "Chosen"} if room.options.deal == "chosen" else {}),
            ("undo", "Undo"): {"fair": "Fair: not past a new card", "free": "Free (unranked)"},
            ("hints", "Hints"): {False: "Off", True: "On (unranked)"},
        }

    def fields(self) -> ComposeResult:
        for (name, label), choices in self._choices.items():
            with Horizontal(classes="field"):
                yield Label(label)
                options = [(plain(words), value) for value, words in choices.items()]
                yield Select(options, value=self._before[name], allow_blank=False, id=name, compact=True)
        with Horizontal(classes="field"):
            yield Label("Seed")
            yield Input(placeholder="Any text, instead of Deal (unranked)", id="seed", max_length=200, compact=True)

    def on_input_submitted(self) -> None:
        self.close(self.answer())

    def answer(self) -> dict[str, Any]:
        after = {name: self.query_one(f"#{name}", Select).value for name, _ in self._choices}
        changes = {name: value for name, value in after.items() if value != self._before[name]}
        seed = self.query_one("#seed", Input).value.strip()
        return changes | {"seed": seed, "deal": None} if seed else changes
