"""Before the race."""

from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Label, OptionList, Select
from textual.widgets.option_list import Option

from samedeal.protocol.rooms import Room, Seat
from samedeal.protocol.session import GameInfo
from samedeal_client.terminal.dialogs import Choose, Confirm, Dialog
from samedeal_client.terminal.home import LEVELS
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import RoomPage
from samedeal_client.terminal.words import ALERT, GOLD, GOOD, MUTED, name_of, plain, span, terms

TIME_LIMITS = {120, 300, 600, 900, 1800, 3600}


class Lobby(RoomPage):
    AUTO_FOCUS = "#seats"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start"),
        Binding("r", "ready", "Ready"),
        Binding("b", "bot", "Add bot"),
        Binding("o", "options", "Options"),
        Binding("x", "remove", "Remove"),
        Binding("c", "copy", "Copy link"),
        Binding("t", "chat", "Chat"),
        Binding("escape,q", "leave", "Leave"),
    ]

    def body(self) -> ComposeResult:
        self._seats = OptionList(id="seats", classes="panel")
        self._shown: list[Text] = []
        yield Line(id="invite")
        with Horizontal(id="people"):
            yield self._seats
            with Vertical(id="chat", classes="panel") as chat:
                chat.border_title = "Chat"
                yield from self.chat_panel()
        yield Line(id="status")

    def draw(self) -> None:
        room = self.room
        ranked = "Ranked" if room.ranked else f"Unranked: {room.unranked_because}"
        link = plain(self.client.link(f"r/{room.code}"), f"bold {GOLD}")
        rows = {"Invite": link, "Race": Text(terms(room)), "": plain(ranked, MUTED)}
        self.show("#invite", Text("\n").join(Text.assemble((f"{key:<8}", MUTED), row) for key, row in rows.items()))
        self.show("#status", Text(self._status(), GOLD))
        self._draw_seats()
        self.draw_chat()

    def _draw_seats(self) -> None:
        if (rows := [self._row(seat) for seat in self.room.players]) != self._shown:
            highlighted, self._shown = self._seats.highlighted or 0, rows
            self._seats.set_options(map(Option, rows))
            self._seats.highlighted = min(highlighted, len(rows) - 1) if rows else None
            self._seats.border_title = f"Players ({len(rows)})"

    def _row(self, seat: Seat) -> Text:
        notes = ["host"] * (seat.id == self.room.host) + ["you"] * (seat is self.client.seat)
        name = name_of(seat, 18)
        name.truncate(19, pad=True)
        mark = (" ✓ ", GOOD) if seat.ready else (" · ", MUTED)
        return Text.assemble(mark, name, (", ".join(notes), MUTED), ("" if seat.online else " ○", ALERT))

    def _status(self) -> str:
        room, seat = self.room, self.client.seat
        others = [other for other in room.players if other.id != room.host]
        if room.dealing:
            return "Finding a deal…"
        if not self._hosting:
            return "Press r when you are ready." if seat and not seat.ready else "Waiting for the host to start."
        if not others:
            return "Send the link to your friends, add a bot, or press s to play alone."
        return f"{sum(other.ready for other in others)} of {len(others)} ready. Press s to start."

    @property
    def _hosting(self) -> bool:
        return bool((seat := self.client.seat) and seat.id == self.room.host)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("start", "bot", "options", "remove"):
            return self._hosting
        return action != "ready" or (self.client.seat is not None and not self._hosting)

    def action_start(self) -> None:
        self.play.attempt(self.client.start())

    def action_ready(self) -> None:
        self.play.attempt(self.client.ready(not (self.client.seat and self.client.seat.ready)))

    def action_copy(self) -> None:
        self.play.copy(self.client.link(f"r/{self.room.code}"))

    def action_bot(self) -> None:
        self.play.ask(Choose(Text("How strong a bot?"), LEVELS), self.client.add_bot)

    def action_options(self) -> None:
        self.play.ask(Options(self.room, self.client.games), lambda changes: self.client.set_options(**changes))

    def action_remove(self) -> None:
        seat = self.room.players[self._seats.highlighted or 0]
        if seat is self.client.seat:
            self.notify("First pick someone else in the list.")
        else:
            question = Text.assemble("Remove ", name_of(seat), " from this room?")
            self.play.ask(Confirm(question, "Remove"), lambda _: self.client.remove_player(seat.id))


class Options(Dialog[dict[str, Any]]):
    """Answers with what was changed."""

    accept = "Apply"

    def __init__(self, room: Room, games: dict[str, GameInfo]) -> None:
        super().__init__(Text("Options", f"bold {GOLD}"))
        self._before = room.options.model_dump() | {"game": room.game}
        deals = {"proven": "Proven winnable", "easy": "Easy", "medium": "Medium", "hard": "Hard", "random": "Random"}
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

    def answer(self) -> dict[str, Any]:
        after = {name: self.query_one(f"#{name}", Select).value for name, _ in self._choices}
        return {name: value for name, value in after.items() if value != self._before[name]}
