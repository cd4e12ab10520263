"""Arriving, and showing the page that fits the client's state."""

import asyncio
from typing import ClassVar

import textual.events
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.theme import Theme
from textual.widgets import Static

from samedeal.protocol.errors import Error
from samedeal.protocol.rooms import Matching, Room
from samedeal.protocol.session import Welcome
from samedeal_client import Address, Client, Event, Events, Offline, Online, SamedealError
from samedeal_client.errors import NOBODY_NOW
from samedeal_client.terminal.dialogs import Ask, Choose, Confirm
from samedeal_client.terminal.home import Home
from samedeal_client.terminal.lobby import Dealing, Lobby
from samedeal_client.terminal.page import Page, RoomPage
from samedeal_client.terminal.race import Race
from samedeal_client.terminal.results import Results
from samedeal_client.terminal.shell import Shell
from samedeal_client.terminal.tokens import Tokens
from samedeal_client.terminal.words import ALERT, GOLD, GOOD, MUTED, plain, sentence

THEME = Theme(
    name="felt",
    primary=GOLD,
    accent=GOLD,
    warning=GOLD,
    error=ALERT,
    success=GOOD,
    foreground="#e9f1ec",
    background="#0b1f17",
    surface="#12291f",
    panel="#173528",
    variables={
        "block-cursor-background": "#2b6a4e",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-blurred-background": "#1b3d2e",
        "scrollbar": "#2b6a4e",
        "footer-key-foreground": GOLD,
    },
)


class PlayApp(Shell):
    TITLE = "Samedeal"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    CLICK_CHAIN_TIME_THRESHOLD = 0.25
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)]

    def __init__(self, address: Address, tokens: Tokens | None, name: str | None = None) -> None:
        super().__init__(address)
        self._address = address
        self._tokens = tokens
        self._guest_name = name
        self._shown: tuple[type[Page], str] | None = None
        self._room_code: str | None = None
        self._turning = asyncio.Lock()
        self.register_theme(THEME)
        self.theme = THEME.name

    def compose(self) -> ComposeResult:
        yield Static(Text.assemble(("♠ Samedeal", f"bold {GOLD}"), "\n", ("Connecting…", MUTED)), id="splash")

    def on_mount(self) -> None:
        self.attempt(self._arrive())

    async def on_unmount(self) -> None:
        await self.client.close()

    async def on_event(self, event: textual.events.Event) -> None:
        # Here rather than on the lobby's page, which never hears of what is typed in its dialogs or its chat.
        if isinstance(event, textual.events.Key | textual.events.MouseDown):
            for screen in self.screen_stack:
                if isinstance(screen, Lobby):
                    screen.keep_hosting()
        await super().on_event(event)

    # Arriving

    async def _arrive(self) -> None:
        if not await self._connect():
            self.exit(return_code=1)
            return
        self.run_worker(self._follow(self.client.events()))
        await self._introduce(self._tokens.get(self._address.url) if self._tokens else None)
        if self.client.player and self._address.room:
            await self.join(self._address.room)
        elif self._address.invite:
            self.notify("That link is to a group. Open it in a browser to join.")

    async def _connect(self) -> bool:
        typed: str | None = self._address.url + (f"r/{self._address.room}" if self._address.room else "")
        if self._address.site_pass:
            typed = f"{typed}#{self._address.site_pass}"
        while typed:
            try:
                self._address = Address.parse(typed)
                self.client = await Client(typed, play_forced=True, patience=None).open()
            except SamedealError as error:
                question = Text.assemble(sentence(error.message, ALERT), "\n\nThe server's address, or an invite link:")
                typed = await self.push_screen_wait(Ask(question, "Connect", value=typed, cancel="Quit"))
            else:
                return True
        return False

    async def _introduce(self, token: str | None) -> None:
        name, trouble = self._guest_name, plain(f"Welcome to {self.client.site.site_name}.", f"bold {GOLD}")
        while not self.client.player:
            if not (token or name):
                question = Text.assemble(trouble, "\n\nWhat is your name?")
                if (name := await self.push_screen_wait(Ask(question, "Play", cancel="Quit"))) is None:
                    self.exit()
                    return
            try:
                await self._become(name or "", token)
            except SamedealError as error:
                trouble = sentence(error.message, ALERT)
                if token and error.code not in NOBODY_NOW:  # a new name would overwrite a token that is still good
                    self.exit(return_code=1, message=trouble)
                    return
            token = name = None

    async def _become(self, name: str, token: str | None) -> None:
        try:
            await self.client.hello(None if token else name, token=token)
        except SamedealError as error:
            if error.code == "name_taken":
                await self.sign_in(name)
            elif error.code == "not_allowed":
                await self._knock(name, error.message)
            if not self.client.player:
                raise

    async def _knock(self, name: str, why_not: str) -> None:
        """At the door of a private site."""
        contact = Text.assemble("\n", plain(self.client.site.contact, MUTED)) if self.client.site.contact else ""
        ways = {"key": "I have the key, or a link", "password": "I have a password"}
        way = await self.push_screen_wait(Choose(Text.assemble(sentence(why_not), contact), ways))
        if way == "password":
            await self.sign_in(name, is_known=False)
        elif way and (key := await self.push_screen_wait(Ask(Text("The site key, or an invite link:"), "Come in"))):
            try:
                await self.client.hello(name, site_key=key)
            except SamedealError as error:
                if error.code != "name_taken":
                    raise
                await self.sign_in(name)

    def _remember(self, token: str) -> None:
        try:
            if self._tokens:
                self._tokens.remember(self._address.url, token)
        except OSError as fault:
            self.complain(f"you will be a new player next time, because your token cannot be saved: {fault}")

    # Following the client

    async def _follow(self, events: Events) -> None:
        async for event in events:
            self._hear(event)
            await self._turn_page()
            for screen in self.screen_stack:
                if isinstance(screen, Page):
                    screen.hear(event)
                    screen.redraw()
            if isinstance(event, Error):
                self._explain(event)

    def _hear(self, event: Event) -> None:
        match event:
            case Welcome():
                self._remember(event.token)
            case Room():
                self._room_code = event.code
            case Matching():
                self._room_code = None
            case Offline():
                self.dropped = event.reason
            case Online():
                self.dropped = None

    def _explain(self, error: Error) -> None:
        """Errors that answer no request of the player's."""
        if error.seq is not None or (error.ref is not None and not self.dropped):
            return
        if error.code == "seat_taken" and (code := self._room_code):
            offer = Confirm(sentence(error.message), "Play here", "Leave it there")
            self.ask(offer, lambda _: self.client.join_room(code, follow=False))
        elif not self.dropped or not SamedealError(error.code, error.message).is_passing:
            self.complain(error.message)
        if not self.client.player and error.code in NOBODY_NOW:
            self._guest_name = None
            self.attempt(self._introduce(None))

    async def on_shell_changed(self) -> None:
        await self._turn_page()

    def _page_for(self, room: Room) -> type[RoomPage]:
        if room.phase != "lobby":
            return Results if room.phase == "finished" else Race
        return Dealing if self.starting or room.dealing or room.kind != "race" else Lobby

    async def _turn_page(self) -> None:
        async with self._turning:
            room = self.client.room if self.client.in_room else None
            player = self.client.player
            page = self._page_for(room) if room else None
            wanted = (page, room.code) if room and page else (Home, str(player.id)) if player else None
            if wanted == self._shown:
                return
            self._shown = wanted
            while len(self.screen_stack) > 1:
                await self.screen.dismiss()
            if room and page:
                self.game = room.game
                await self.push_screen(page(room))
            elif player:
                await self.push_screen(Home())
