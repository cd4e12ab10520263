"""The first page: a game, and what to do with it."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from samedeal.protocol.base import Level
from samedeal.protocol.community import Dailies
from samedeal_client import Address, SamedealError
from samedeal_client.terminal.boards import Boards
from samedeal_client.terminal.dialogs import Ask, Choose, Confirm, Waiting
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import Page
from samedeal_client.terminal.words import GOLD, MUTED, clock, ordinal, plain

LEVELS: dict[Level, str] = {"easy": "Easy", "medium": "Medium", "hard": "Hard"}
MENU = {
    "friend": ("n", "New race with friends"),
    "join": ("j", "Join with a code or link"),
    "bot": ("b", "Race a bot"),
    "match": ("m", "Find a match"),
    "daily": ("d", "Play today's daily"),
    "boards": ("l", "Leaderboards"),
    "resume": ("r", "Resume your race"),
    "sign_in": ("s", "Sign in"),
}


class Home(Page):
    AUTO_FOCUS = "#menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"go('{name}')", show=False) for name, (key, _) in MENU.items()),
        Binding("right", "side('games')", "Choose the game", priority=True),
        Binding("left", "side('menu')", show=False, priority=True),
        Binding("q", "app.quit", "Quit"),
    ]
    _dailies: Dailies | None = None

    def heading(self) -> Text:
        return Text.assemble(("♠ Samedeal", f"bold {GOLD}"), "  ", plain(self.client.address.url, MUTED))

    def body(self) -> ComposeResult:
        offered = {name: row for name, row in MENU.items() if name != "resume" or self.play.unfinished}
        menu = (Option(Text.assemble((f" {key}  ", GOLD), words), name) for name, (key, words) in offered.items())
        games = OptionList(id="games", classes="panel")
        self._menu, self._games = OptionList(*menu, id="menu", classes="panel"), games
        self._menu.border_title, games.border_title = "Play", "Game"
        with Horizontal(id="choices"):
            yield self._menu
            yield games
        with Vertical(id="about", classes="panel"):
            yield VerticalScroll(Line(id="rules"), can_focus=False)
            yield Line(id="today")

    def on_mount(self) -> None:
        self._games.add_options(Option(Text(), game) for game in self.client.games)
        self._games.highlighted = list(self.client.games).index(self.play.game)
        self._menu.highlighted = self._menu.get_option_index("resume" if self.play.unfinished else "friend")
        self.run_worker(self.play.guard(self._fetch_dailies()))

    async def _fetch_dailies(self) -> None:
        self._dailies = await self.client.dailies()
        self.redraw()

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
        state = "under way" if daily.status == "playing" else "not played yet"
        if result := daily.result:
            state = f"won in {clock(result.time)}" if result.won else f"{result.cards} cards up"
            state += f", {ordinal(daily.rank)} of {daily.players}" if daily.rank else ""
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
            await self._race_bot(level)

    async def _race_bot(self, level: Level) -> None:
        client = self.client
        await client.create_room(self.play.game, bots=[level], hints=True)
        await client.start()

    async def _match(self) -> None:
        if await self.app.push_screen_wait(Waiting(self.client, self.play.game)):
            await self._race_bot("medium")

    async def _daily(self) -> None:
        name = self.client.games[self.play.game].name
        is_new = not self._dailies or any(d.game == self.play.game and d.status == "new" for d in self._dailies.games)
        warning = plain(f"You get one attempt at today's {name}, and the clock starts at once.")
        if is_new:
            self.play.ask(Confirm(warning, "Play"), lambda _: self.client.play_daily(self.play.game))
        else:
            await self.client.play_daily(self.play.game)

    async def _boards(self) -> None:
        self.app.push_screen(Boards("daily", self.play.game))

    async def _resume(self) -> None:
        if self.play.unfinished:
            await self.client.join_room(self.play.unfinished[-1], follow=False)

    async def _sign_in(self) -> None:
        is_guest = self.client.player and not self.client.player.registered
        warning = "This terminal will forget the guest that you are now.\n\n" if is_guest else ""
        if name := await self.app.push_screen_wait(Ask(Text(f"{warning}Your registered name:"), "Next")):
            await self.play.sign_in(name)
