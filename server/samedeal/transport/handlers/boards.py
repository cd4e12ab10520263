"""Leaderboards, dailies and profiles. Visitors may read them all."""

from datetime import date

from samedeal.community import profiles
from samedeal.community.dailies import calendar as read_calendar
from samedeal.community.dailies import overview
from samedeal.protocol.community import (
    AskCalendar,
    AskDailies,
    AskHistory,
    AskLeaderboard,
    AskProfile,
    Calendar,
    Dailies,
    History,
    Leaderboard,
    Profile,
    Unwatch,
)
from samedeal.racing.catalogue import catalogue
from samedeal.transport.session import Session


async def leaderboard(session: Session, request: AskLeaderboard) -> Leaderboard:
    return await session.services.watchers.answer(session, request)


async def unwatch(session: Session, request: Unwatch) -> None:
    session.services.watchers.forget(session)


async def dailies(session: Session, request: AskDailies) -> Dailies:
    services, today = session.services, _today(session)
    games = await services.database.read(overview, _asker(session), [game.id for game in catalogue()], today)
    return Dailies(day=today, next_at=services.clock.end_of(today), games=games)


async def calendar(session: Session, request: AskCalendar) -> Calendar:
    database, today = session.services.database, _today(session)
    return await database.read(read_calendar, _asker(session), request.game, request.month or today, today)


async def profile(session: Session, request: AskProfile) -> Profile:
    player_id = session.player.id if request.player is None else request.player
    return await session.services.database.read(profiles.profile, player_id, _asker(session), _today(session))


async def history(session: Session, request: AskHistory) -> History:
    player_id = session.player.id if request.player is None else request.player
    return await session.services.database.read(
        profiles.history_page, player_id, _asker(session), request.cursor, request.limit
    )


def _asker(session: Session) -> int | None:
    return session.identity.id if session.identity else None


def _today(session: Session) -> date:
    return session.services.clock.day_of(session.services.clock.now())
