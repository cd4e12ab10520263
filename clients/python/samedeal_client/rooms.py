"""Finding a race, and the lobby."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import aclosing
from datetime import date
from typing import Literal, TypedDict, Unpack

from samedeal.protocol.base import Level
from samedeal.protocol.rooms import (
    AddBot,
    CreateRoom,
    Invitation,
    JoinRoom,
    LeaveRoom,
    Matching,
    PeekRoom,
    PlayDaily,
    PractiseDaily,
    QuickMatch,
    Ready,
    Rematch,
    RemovePlayer,
    Room,
    Say,
    SetOptions,
    Start,
    Undo,
)
from samedeal.protocol.session import Done
from samedeal_client.connection import compose
from samedeal_client.seat import NO_ROOM, Seated


class Choices(TypedDict, total=False):
    """What a host may choose. Times are in seconds."""

    countdown: int
    time_limit: int
    undo: Undo
    hints: bool
    deal: Literal["proven", "random", "easy", "medium", "hard"]
    seed: str
    deck: str


class Rooms(Seated):
    async def create_room(self, game: str, *, bots: Sequence[Level] = (), **choices: Unpack[Choices]) -> Room:
        return await self._enter(compose(CreateRoom, game=game, bots=bots, **choices))

    async def join_room(self, code: str | None = None, *, spectate: bool = False, follow: bool = True) -> Room:
        """By code or link; by default, the link that the client was given. `follow` leads on to the newest rematch."""
        request = compose(JoinRoom, code=code or self.address.room, spectate=spectate, follow=follow)
        return await self._enter(request, repeatable=True)

    async def peek_room(self, code: str | None = None) -> Invitation:
        return await self._ask(compose(PeekRoom, code=code or self.address.room), Invitation)

    async def leave_room(self) -> None:
        """Gives up a seat in a lobby. A seat in a race is kept, and `join_room` resumes it."""
        await self.until(lambda: not self.moves_pending)
        await self._ask(LeaveRoom(), Done)
        self._vacate(NO_ROOM)

    @property
    def invite_link(self) -> str:
        return self.link(f"r/{self.room.code}")

    async def set_options(self, *, game: str | None = None, **choices: Unpack[Choices]) -> None:
        await self._ask(compose(SetOptions, game=game, **choices), Done)

    async def ready(self, ready: bool = True) -> None:
        await self._ask(Ready(ready=ready), Done)

    async def add_bot(self, level: Level = "medium") -> None:
        await self._ask_once(compose(AddBot, level=level), Done)

    async def remove_player(self, player: int) -> None:
        request = compose(RemovePlayer, player=player)
        await self._bring_about(request, lambda: all(seat.id != player for seat in self.room.players))

    async def say(self, text: str) -> None:
        await self._ask_once(compose(Say, text=text), Done)

    async def start(self) -> None:
        """From the host. `wait_for_cards` then waits out the dealing and the countdown."""
        await self._bring_about(Start(), lambda: self.room.phase != "lobby")

    async def rematch(self) -> Room:
        """Go to the lobby of the next race in the series."""
        finished = self.room.code
        await self.until(lambda: not self.moves_pending)
        await self._bring_about(Rematch(), lambda: self.room.code != finished)
        return self.room

    async def play_daily(self, game: str) -> Room:
        """Begin or resume today's one ranked attempt."""
        return await self._enter(compose(PlayDaily, game=game), repeatable=True)

    async def practise_daily(self, game: str, day: date) -> Room:
        return await self._enter(compose(PractiseDaily, game=game, day=day))

    async def quick_match(self, game: str, *, waiting: Callable[[Matching], object] | None = None) -> Room:
        """Wait for strangers, calling `waiting` with the news. Cancelling the call leaves the queue."""
        request = compose(QuickMatch, game=game)
        await self.leave_room()
        try:
            async with aclosing(self._follow(request, Matching)) as events:
                async for event in events:
                    if self.in_room:
                        break
                    if waiting and isinstance(event, Matching):
                        waiting(event)
        except asyncio.CancelledError:
            if not self.in_room:
                self._tell(LeaveRoom())
            raise
        return self.room
