"""Keeps open leaderboards up to date. It goes by SQL, so it sees what any process or operator has done."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from samedeal.community.groups import not_a_member
from samedeal.community.leaderboards import Page, read_page
from samedeal.protocol.community import AskLeaderboard, Leaderboard
from samedeal.racing.sweeper import COMMIT_LAG
from samedeal.storage.community import boards, groups
from samedeal.storage.database import Database

if TYPE_CHECKING:
    from samedeal.transport.session import Session

PAGES_PER_SWEEP = 40
"""A crowd on different pages makes updates slower, never moves."""


@dataclass(slots=True)
class _Watch:
    ask: AskLeaderboard
    player_id: int | None
    page: Page
    sent: int
    """The hash of the page as the watcher has it."""


class Watchers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._watches: dict[Session, _Watch] = {}
        self._stale: dict[Page, None] = {}
        """In the order in which they are to be read."""
        self._looked_at = database.clock.now()
        self.pages_read = 0

    async def answer(self, session: "Session", ask: AskLeaderboard) -> Leaderboard:
        clock = self._database.clock
        player_id = session.player.id if ask.around_me or ask.group is not None else None
        page = Page.asked_for(ask, clock.day_of(clock.now()), player_id)
        reply = await self._database.read(_read_for, page, player_id)
        if ask.watch:
            self._watches[session] = _Watch(ask, player_id, page, hash(reply.encode()))
        return reply

    def forget(self, session: "Session") -> None:
        self._watches.pop(session, None)

    async def sweep(self) -> None:
        now = self._database.clock.now()
        audiences = self._audiences(now)
        if audiences:
            changes = await self._database.read(boards.changes_since, self._looked_at - COMMIT_LAG)
            for page in audiences:
                if changes.any_player or page.game in changes.games or page.group in changes.groups:
                    self._stale.setdefault(page)
        self._looked_at = now
        self._stale = {page: None for page in self._stale if page in audiences}
        for page in list(self._stale)[:PAGES_PER_SWEEP]:
            await self._refresh(page, audiences.get(page, []))
            self._stale.pop(page, None)

    def _audiences(self, now: int) -> dict[Page, list["Session"]]:
        today, audiences = self._database.clock.day_of(now), defaultdict(list)
        for session, watch in list(self._watches.items()):
            if session.closed or not _is_same_player(session, watch):
                self.forget(session)
                continue
            # At midnight an open board moves on to the new day, week or month. A cursor stays with its own.
            if watch.page.day not in (today, watch.ask.day) and not watch.page.cursor:
                watch.page = Page.asked_for(watch.ask, today, watch.player_id)
                self._stale.setdefault(watch.page)
            audiences[watch.page].append(session)
        return audiences

    async def _refresh(self, page: Page, audience: list["Session"]) -> None:
        frame, members = await self._database.read(_read_for_all, page)
        self.pages_read += 1
        for session in audience:
            watch = self._watches.get(session)
            if watch is None or watch.page != page or not _is_same_player(session, watch):
                continue
            if page.group is not None and watch.player_id not in members:
                self.forget(session)
            elif watch.sent != hash(frame):
                watch.sent = hash(frame)
                session.send(frame)


def _is_same_player(session: "Session", watch: _Watch) -> bool:
    return watch.player_id is None or (session.identity is not None and session.identity.id == watch.player_id)


def _read_for(connection: Connection, page: Page, player_id: int | None) -> Leaderboard:
    if page.group is not None and player_id not in groups.member_ids(connection, page.group):
        raise not_a_member()
    return read_page(connection, page)


def _read_for_all(connection: Connection, page: Page) -> tuple[bytes, set[int]]:
    """The page, and the members of its group."""
    members = set() if page.group is None else set(groups.member_ids(connection, page.group))
    return read_page(connection, page).encode(), members
