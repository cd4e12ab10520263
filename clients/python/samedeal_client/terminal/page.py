"""What every screen has."""

from typing import ClassVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Input

from samedeal.protocol.rooms import Room, Series
from samedeal_client import Client, Event
from samedeal_client.terminal import company
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.shell import Shell
from samedeal_client.terminal.words import GOLD, MUTED, clock, name_of, plain, unlinked


class Page(Screen[None]):
    """A bar, a body, and the keys that apply."""

    _offered: frozenset[str] = frozenset()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> Text:
        raise NotImplementedError

    def corner(self) -> Text:
        return name_of(self.client.player) if self.client.player else Text()

    def draw(self) -> None:
        """Bring the body up to date."""

    def hear(self, event: Event) -> None:
        """Something has happened. `draw` follows."""

    @property
    def play(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def client(self) -> Client:
        return self.play.client

    def compose(self) -> ComposeResult:
        with Horizontal(id="bar"):
            yield Line(id="heading")
            yield Line(id="corner")
        yield from self.body()
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.is_mounted or not self.is_attached or not self.query("#corner"):
            return
        dropped = self.play.dropped
        self.query_one("#bar").set_class(dropped is not None, "offline")
        self.show("#heading", plain(f"Reconnecting: {dropped}…") if dropped else self.heading())
        self.show("#corner", self.corner())
        self.draw()
        # Only on a change, since the footer is built anew and a click on it at that moment is lost.
        if (offered := frozenset(active.binding.action for active in self.active_bindings.values())) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def show(self, selector: str, text: Text) -> None:
        self.query_one(selector, Line).show(text)


class RoomPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("m", "mute", "Mute")]

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._last_room = room

    @property
    def room(self) -> Room:
        """The client may be out of the room a moment before this page goes."""
        if self.client.in_room and self.client.room.code == self._last_room.code:
            self._last_room = self.client.room
        return self._last_room

    def heading(self) -> Text:
        room = self.room
        where = f"daily of {room.day}" if room.day else room.code + (f" · round {room.round}" if room.round > 1 else "")
        return Text.assemble(plain(self.client.games[room.game].name, f"bold {GOLD}"), "  ", plain(where, MUTED))

    def is_me(self, player_id: int | None) -> bool:
        return self.client.player is not None and self.client.player.id == player_id

    def hosting_for(self, series: Series) -> str | None:
        """How long the host has left, while someone is ready and waiting."""
        return clock(series.host_until - self.client.now + 999) if series.host_until else None

    @property
    def has_chat(self) -> bool:
        return self.client.chat_is_on and self.client.series is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"chat": self.has_chat, "mute": self.client.series is not None}.get(action, True)

    def action_mute(self) -> None:
        self.play.attempt(company.offer_muting(self.play))

    def action_leave(self) -> None:
        if isinstance(self.focused, Input):
            self.focus_next()
        else:
            self.play.attempt(self.play.leave_room())

    def chat_panel(self) -> ComposeResult:
        yield VerticalScroll(Line(id="said"), id="talk", can_focus=False)
        yield Line(id="chat-terms")
        yield Input(placeholder="t to chat", id="say", max_length=300, compact=True)

    def draw_chat(self) -> None:
        strangers = company.among_strangers(self.client)
        self.query_one("#chat").display = self.has_chat
        self.query_one("#say").display, self.query_one("#chat-terms").display = not strangers, strangers
        self.show("#chat-terms", company.chat_terms(self.client))
        lines = [Text.assemble(name_of(said.player, 20, "bold"), " ", unlinked(said.text)) for said in self.client.chat]
        if (text := Text("\n").join(lines)) != self.query_one("#said", Line).content:
            self.show("#said", text)
            self.query_one("#talk").scroll_end(animate=False)

    def action_chat(self) -> None:
        if company.among_strangers(self.client):
            company.offer_phrases(self.play)
        else:
            self.type_a_line()

    def type_a_line(self) -> None:
        self.set_focus(self.query_one("#say"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.play.attempt(self.client.say(event.value))
        event.input.clear()
        self.focus_next()
