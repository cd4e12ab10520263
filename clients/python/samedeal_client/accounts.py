"""Who the player is."""

from collections.abc import AsyncIterator

from samedeal.protocol.base import Player, Reply, Request
from samedeal.protocol.errors import Error
from samedeal.protocol.session import (
    Account,
    Catalogue,
    DeleteAccount,
    Export,
    ExportData,
    GameInfo,
    Hello,
    Rename,
    SetPassword,
    SignIn,
    SignOut,
    Visit,
    Welcome,
)
from samedeal_client.connection import Connection, compose
from samedeal_client.errors import SamedealError
from samedeal_client.events import Event
from samedeal_client.wire import Wire

NOBODY_NOW = ("signed_out", "banned", "bad_token")


class Accounts(Connection):
    def __init__(self, url: str, name: str | None, token: str | None, heartbeat: float, patience: float | None) -> None:
        super().__init__(url, heartbeat, patience)
        self.token = token
        """Keep it secret, and pass it to a later `Client` to be this player again."""
        self.player: Player | None = None
        """None for a visitor, who can only read."""
        self.unfinished: list[str] = []
        """The codes of the rooms where the player had an attempt under way on arriving."""
        self.games: dict[str, GameInfo] = {}
        """The server's games by id, the featured ones first."""
        self._first_name = name
        self._public_url: str | None = None

    def link(self, page: str) -> str:
        """A page of the site, such as `r/CODE`, at an address that other machines can use if there is one."""
        return (self._public_url if self._public_url and self.address.is_loopback else self.address.url) + page

    async def hello(self, name: str | None = None, *, token: str | None = None) -> Player:
        """Turn a visitor into a new guest, or into the player who has that token."""
        ask = self._ask if token else self._ask_once
        return (await ask(compose(Hello, name=name, token=token), Welcome)).player

    async def sign_in(self, name: str, password: str) -> Player:
        return (await self._ask_once(compose(SignIn, name=name, password=password), Welcome)).player

    async def set_password(self, password: str, *, current: str | None = None) -> Player:
        """Register the present name, or change the password."""
        return (await self._ask_once(compose(SetPassword, password=password, current=current), Account)).player

    async def rename(self, name: str) -> Player:
        return (await self._ask(compose(Rename, name=name), Account)).player

    async def sign_out(self, *, everywhere: bool = False) -> None:
        """The client goes on as a visitor."""
        await self._part(SignOut(everywhere=everywhere))

    async def delete_account(self, password: str | None = None) -> None:
        await self._part(compose(DeleteAccount, password=password))

    async def export_data(self) -> AsyncIterator[Export]:
        """Everything stored about the player, a page at a time."""
        yield (page := await self._ask(ExportData(), Export))
        while page.next:
            yield (page := await self._ask(ExportData(cursor=page.next), Export))

    async def _part(self, request: Request) -> None:
        had_token = bool(self.token)
        try:
            await self._ask_once(request, Reply)
        except SamedealError:
            if self.token or not had_token:
                raise

    def _hear(self, event: Event) -> None:
        match event:
            case Welcome():
                self.token, self.player, self.unfinished = event.token, event.player, event.racing
                self._first_name = None
            case Account():
                self.player = event.player
            case Catalogue():
                self.games, self._public_url = {game.id: game for game in event.games}, event.address
            case Error() if self._disowns(event):
                self.token = self.player = None

    def _disowns(self, error: Error) -> bool:
        # A refused `sign_in` as someone who is banned says nothing about the present player.
        return error.code in NOBODY_NOW and (error.ref is None or error.code != "banned" or not self.online)

    async def _resume(self, wire: Wire) -> None:
        if self.token or self._first_name is not None:
            try:
                await wire.ask(compose(Hello, token=self.token, name=None if self.token else self._first_name))
            except SamedealError as error:
                if not self._keeper or error.code not in NOBODY_NOW:
                    raise
        if not (self.games and self.player):
            await wire.ask(Visit())
