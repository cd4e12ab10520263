"""The first page: a game, and what to do with it."""

from contextlib import aclosing
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from samedeal.protocol.base import Level
from samedeal.protocol.community import Dailies, OpenRoom
from samedeal_client import Address, SamedealError
from samedeal_client.terminal.boards import Boards
from samedeal_client.terminal.dialogs import Ask, Choose, Confirm, Waiting
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import Page
from samedeal_client.terminal.words import GOLD, MUTED, clock, counted, ordinal, plain

LEVELS: dict[Level, str] = {"easy": "Easy", "medium": "Medium", "hard": "Hard"}
MENU = {
    "friend": ("n", "New race with friends"),
    "join": ("j", "Join with a code or link"),
    "bot": ("b", "Race a bot"),
    "match": ("m", "Find a match"),
    "daily": ("d", "Play today's daily"),
    "boards": ("l", "Leaderboards"),
    "sign_in": ("s", "Sign in"),
}


class Home(Page):
    AUTO_FOCUS = "#menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"go('{name}')", show=False) for name, (key, _) in MENU.items()),
        Binding("r", "go('resume')", show=False),
        Binding("right", "side('games')", "Choose the game", priority=True),
        Binding("left", "side('menu')", show=False, priority=True),
        Binding("q", "app.quit", "Quit"),
    ]
    _dailies: Dailies | None = None
    _open_room: OpenRoom | None = None

    def heading(self) -> Text:
        return Text.assemble(
            plain(f"♠ {self.client.site.site_name}", f"bold {GOLD}"), "  ", plain(self.client.address.url, MUTED)
        )

    def body(self) -> ComposeResult:
        games = OptionList(id="games", classes="panel")
        self._menu, self._games = OptionList(id="menu", classes="panel"), games
        self._menu.border_title, games.border_title = "Play", "Game"
        with Horizontal(id="choices"):
            yield self._menu
            yield games
        with Vertical(id="about", classes="panel"):
            yield VerticalScroll(Line(id="rules"), can_focus=False)
            yield Line(id="today")
        if contact := self.client.site.contact:
            yield Line(plain(contact, MUTED), id="contact")

    def on_mount(self) -> None:
        self._games.add_options(Option(Text(), game) for game in self.client.games)
        self._games.highlighted = list(self.client.games).index(self.play.game)
        self._fill_menu()
        self.set_interval(10, self.redraw)
        self.run_worker(self.play.guard(self._follow_dailies()))
        self.run_worker(self.play.guard(self._follow_open_rooms()))

    async def _follow_dailies(self) -> None:
        async with aclosing(self.client.watch_dailies()) as news:
            async for dailies in news:
                self._dailies = dailies
                self.redraw()

    async def _follow_open_rooms(self) -> None:
        async with aclosing(self.client.watch_open_rooms()) as news:
            async for open_rooms in news:
                self._open_room = next(iter(open_rooms.rooms), None)
                self._fill_menu()

    def _fill_menu(self) -> None:
        """The way back to a room comes last, so that no other line moves when it comes or goes."""
        rows, highlighted = dict(MENU), self._menu.highlighted or 0
        if room := self._open_room:
            racing = "Sit down late in your race" if room.absent else "Resume your race"
            rows["resume"] = "r", "Back to your lobby" if room.phase == "lobby" else racing
        options = (Option(Text.assemble((f" {key}  ", GOLD), words), name) for name, (key, words) in rows.items())
        self._menu.set_options(options)
        self._menu.highlighted = len(MENU) if room and not highlighted else highlighted % len(rows)

    def draw(self) -> None:
        for game in self.client.games.values():
            mark = (" ● ", GOLD) if game.id == self.play.game else "   "
            self._games.replace_option_prompt(game.id, Text.assemble(mark, plain(game.name)))
        game = self.client.games[self.play.game]
        self.query_one("#about").border_title = plain(game.name)
        self.show("#rules", plain(" ".join(game.rules)))
        self.show("#today", Text(self._today(), GOLD))

    def _today(self) -> str:
        daily = self._dailies and next((row for row in self._dailies.games if row.game == self.play.game), None)
        if not (self._dailies and daily):
            return ""
        if daily.began and daily.began != self._dailies.day:
            return f"Your daily of {daily.began} is still under way."
        state = "under way" if daily.status == "playing" else "not played yet"
        if result := daily.result:
            state = f"won in {clock(result.time)}" if result.won else f"{counted(result.cards, 'card')} up"
            state += f", {ordinal(daily.rank)} of {daily.players}" if daily.rank else ""
            state += ", too fast" if result.too_fast else ""
        hours, minutes = divmod(max(self._dailies.next_at - self.client.now, 0) // 60_000, 60)
        streak = f" · streak {daily.streak.current}" if daily.streak.current else ""
        return f"Today's daily: {state}{streak} · next in {hours} h {minutes} min"

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._games and event.option_id:
            self.play.game = event.option_id
            self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._menu:
            self.action_go(event.option_id or "")
        else:
            self._menu.focus()

    def action_side(self, name: str) -> None:
        self.set_focus(self.get_widget_by_id(name))

    def action_go(self, name: str) -> None:
        self.play.attempt_once(getattr(self, f"_{name}")())

    async def _friend(self) -> None:
        await self.client.create_room(self.play.game)

    async def _join(self) -> None:
        if typed := await self.app.push_screen_wait(Ask(Text("The room's code, or the invite link:"), "Join")):
            try:
                await self.play.join(typed)
            except SamedealError as error:
                if "://" not in typed or Address.parse(typed).url == self.client.address.url:
                    raise
                advice = "if the link is to another server, start samedeal-play with it"
                raise SamedealError(error.code, f"{error.message}; {advice}") from None

    async def _bot(self) -> None:
        if level := await self.app.push_screen_wait(Choose(Text("How strong a bot?"), LEVELS)):
            await self.play.race_bot(level)

    async def _match(self) -> None:
        if await self.app.push_screen_wait(Waiting(self.client, self.play.game)):
            await self.play.race_bot("medium")

    async def _daily(self) -> None:
        # The day is the one that the player was shown, so an answer given after midnight begins nothing.
        game, dailies = self.client.games[self.play.game], self._dailies or await self.client.dailies()
        daily = next(daily for daily in dailies.games if daily.game == game.id)
        if daily.status == "new":
            warning = plain(f"You get one attempt at the {game.name} of {dailies.day}, and the clock starts at once.")
            self.play.ask(Confirm(warning, "Play"), lambda _: self.client.play_daily(game.id, day=dailies.day))
        else:
            await self.client.play_daily(game.id, day=daily.began or dailies.day)

    async def _boards(self) -> None:
        self.app.push_screen(Boards("daily", self.play.game))

    async def _resume(self) -> None:
        if self._open_room:
            await self.client.join_room(self._open_room.code, follow=False)

    async def _sign_in(self) -> None:
        is_guest = self.client.player and not self.client.player.registered
        warning = "This terminal will forget the guest that you are now.\n\n" if is_guest else ""
        if name := await self.app.push_screen_wait(Ask(Text(f"{warning}Your registered name:"), "Next")):
            await self.play.sign_in(name)
