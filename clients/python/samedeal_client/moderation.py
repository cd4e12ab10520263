"""The calls of the moderators' page."""

from collections.abc import AsyncGenerator, Callable
from typing import TypeAlias

from samedeal.protocol import moderation
from samedeal.protocol.moderation import Cases, FoundPlayers, ModerationLog, PlayerFile
from samedeal.protocol.session import Done
from samedeal_client.connection import Connection
from samedeal_client.wire import compose

WatchCases: TypeAlias = Callable[[moderation.AskCases, type[Cases]], AsyncGenerator[Cases, None]]


class Moderation:
    """`client.moderation`. Every call raises `not_allowed` unless the player is a moderator."""

    def __init__(self, line: Connection, watch: WatchCases) -> None:
        self._line = line
        self._watch = watch

    async def cases(self) -> Cases:
        return await self._line.ask(moderation.AskCases(), Cases)

    def watch_cases(self) -> AsyncGenerator[Cases, None]:
        return self._watch(moderation.AskCases(watch=True), Cases)

    async def find_players(self, text: str) -> FoundPlayers:
        return await self._line.ask(compose(moderation.FindPlayers, text=text), FoundPlayers)

    async def player_file(self, player: int, *, cursor: str | None = None) -> PlayerFile:
        return await self._line.ask(compose(moderation.AskPlayerFile, player=player, cursor=cursor), PlayerFile)

    async def log(self, player: int | None = None, *, cursor: str | None = None) -> ModerationLog:
        return await self._line.ask(compose(moderation.AskModerationLog, player=player, cursor=cursor), ModerationLog)

    async def ban(self, player: int) -> None:
        await self._line.ask(compose(moderation.Ban, player=player), Done)

    async def unban(self, player: int) -> None:
        await self._line.ask(compose(moderation.Unban, player=player), Done)

    async def rename(self, player: int, name: str) -> None:
        await self._line.ask(compose(moderation.RenamePlayer, player=player, name=name), Done)

    async def void(self, code: str, player: int) -> None:
        await self._line.ask_once(compose(moderation.VoidResult, code=code, player=player), Done)

    async def mark_program(self, player: int) -> None:
        await self._line.ask(compose(moderation.MarkProgram, player=player), Done)

    async def dismiss(self, case: int) -> None:
        await self._line.ask(compose(moderation.DismissCase, case=case), Done)
