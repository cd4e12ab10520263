"""Leaderboards, dailies, profiles and groups."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from datetime import date
from typing import TypedDict, Unpack

from samedeal.protocol.community import (
    AskCalendar,
    AskDailies,
    AskGroup,
    AskGroups,
    AskHistory,
    AskLeaderboard,
    AskProfile,
    BoardKind,
    Calendar,
    CreateGroup,
    Dailies,
    Group,
    Groups,
    GroupSummary,
    History,
    JoinGroup,
    Leaderboard,
    LeaveGroup,
    Period,
    Profile,
    RemoveMember,
    RenewInvite,
    Unwatch,
)
from samedeal_client.connection import Connection, compose


class Page(TypedDict, total=False):
    """Which part of which leaderboard."""

    period: Period
    day: date | None
    group: int | None
    cursor: str | None
    around_me: bool
    limit: int


class Community(Connection):
    _watched: AskLeaderboard | None = None

    async def leaderboard(self, board: BoardKind, game: str, **page: Unpack[Page]) -> Leaderboard:
        return await self._ask(compose(AskLeaderboard, board=board, game=game, **page), Leaderboard)

    async def leaderboard_pages(self, board: BoardKind, game: str, **page: Unpack[Page]) -> AsyncIterator[Leaderboard]:
        """From that page to the last."""
        yield (rows := await self.leaderboard(board, game, **page))
        while rows.next:
            page.update({"cursor": rows.next, "around_me": False})
            yield (rows := await self.leaderboard(board, game, **page))

    async def watch_leaderboard(
        self, board: BoardKind, game: str, **page: Unpack[Page]
    ) -> AsyncGenerator[Leaderboard, None]:
        """The page now, and again whenever it changes. A client has one watch: a new one ends the old."""
        request = self._watched = compose(AskLeaderboard, board=board, game=game, watch=True, **page)
        try:
            async with aclosing(self._follow(request, Leaderboard, lambda: self._watched is request)) as events:
                async for event in events:
                    if isinstance(event, Leaderboard):
                        yield event
        finally:
            if self._watched is request:
                self._tell(Unwatch())

    async def dailies(self) -> Dailies:
        """Today's challenges, and how the player stands in each."""
        return await self._ask(AskDailies(), Dailies)

    async def calendar(self, game: str, month: date | None = None) -> Calendar:
        return await self._ask(compose(AskCalendar, game=game, month=month), Calendar)

    async def profile(self, player: int | None = None) -> Profile:
        return await self._ask(compose(AskProfile, player=player), Profile)

    async def history(self, player: int | None = None, *, cursor: str | None = None, limit: int = 20) -> History:
        """Finished attempts, newest first. `next` is the cursor of the page after."""
        return await self._ask(compose(AskHistory, player=player, cursor=cursor, limit=limit), History)

    async def create_group(self, name: str) -> Group:
        return await self._ask_once(compose(CreateGroup, name=name), Group)

    async def join_group(self, invite: str | None = None) -> Group:
        """By invitation or link; by default, the link that the client was given."""
        return await self._ask(compose(JoinGroup, invite=invite or self.address.invite), Group)

    async def group(self, group: int) -> Group:
        return await self._ask(compose(AskGroup, group=group), Group)

    async def groups(self) -> list[GroupSummary]:
        return (await self._ask(AskGroups(), Groups)).groups

    async def leave_group(self, group: int) -> list[GroupSummary]:
        """Returns the groups that are left."""
        return (await self._ask_once(compose(LeaveGroup, group=group), Groups)).groups

    async def remove_member(self, group: int, player: int) -> Group:
        return await self._ask_once(compose(RemoveMember, group=group, player=player), Group)

    async def renew_invite(self, group: int) -> Group:
        return await self._ask_once(compose(RenewInvite, group=group), Group)
