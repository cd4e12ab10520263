"""Leaderboards, dailies and profiles, which visitors may read too, and a player's open rooms."""

from samedeal.community.leaderboards import Page
from samedeal.protocol.community import (
    AskCalendar,
    AskDailies,
    AskHistory,
    AskLeaderboard,
    AskOpenRooms,
    AskProfile,
    Calendar,
    Dailies,
    History,
    Leaderboard,
    OpenRooms,
    Profile,
    Unwatch,
)
from samedeal.transport import topics
from samedeal.transport.session import Session


async def leaderboard(session: Session, request: AskLeaderboard) -> Leaderboard:
    clock = session.services.clock
    asker = session.player.id if request.around_me or request.group is not None else None
    page = Page.asked_for(request, clock.day_of(clock.now()), asker)
    return await session.services.watchers.answer(session, request, topics.BoardPage(asker, page))


async def dailies(session: Session, request: AskDailies) -> Dailies:
    topic = topics.TodaysDailies(asker_on(session), session.services.settings.site_name)
    return await session.services.watchers.answer(session, request, topic)


async def calendar(session: Session, request: AskCalendar) -> Calendar:
    topic = topics.MonthOfDailies(asker_on(session), request.game, request.month, session.services.settings.site_name)
    return await session.services.watchers.answer(session, request, topic)


async def profile(session: Session, request: AskProfile) -> Profile:
    player_id = session.player.id if request.player is None else request.player
    return await session.services.watchers.answer(session, request, topics.PlayerProfile(asker_on(session), player_id))


async def history(session: Session, request: AskHistory) -> History:
    player_id = session.player.id if request.player is None else request.player
    topic = topics.HistoryPage(asker_on(session), player_id, request.cursor, request.limit)
    return await session.services.watchers.answer(session, request, topic)


async def open_rooms(session: Session, request: AskOpenRooms) -> OpenRooms:
    return await session.services.watchers.answer(session, request, topics.MyRooms(session.player.id))


async def unwatch(session: Session, request: Unwatch) -> None:
    session.services.watchers.forget(session, request.request)


def asker_on(session: Session) -> int | None:
    return session.identity.id if session.identity else None
