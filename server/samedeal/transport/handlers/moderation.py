"""Reports, and the moderators' page. Each transaction checks for itself that its asker is a moderator."""

from samedeal.community import moderation
from samedeal.community.oversight import desk, reports
from samedeal.community.oversight.authority import check_moderator
from samedeal.protocol.moderation import (
    AskCases,
    AskModerationLog,
    AskPlayerFile,
    Ban,
    Cases,
    DismissCase,
    FindPlayers,
    FoundPlayers,
    MarkProgram,
    ModerationLog,
    PlayerFile,
    RenamePlayer,
    Unban,
    VoidResult,
)
from samedeal.protocol.reports import Report, Reported
from samedeal.transport import desk_topics
from samedeal.transport.session import Session


async def report(session: Session, request: Report) -> Reported:
    services, reporter = session.services, session.player.id
    services.limits.reports.spend(session.address)
    limit = services.settings.cap(services.settings.reports_per_day)
    chat = services.hub.chat_around(session)
    return await services.database.write(reports.report, reporter, request, chat, limit, services.privacy.key)


async def cases(session: Session, request: AskCases) -> Cases:
    return await session.services.watchers.answer(session, request, desk_topics.WaitingCases(session.player.id))


async def find_players(session: Session, request: FindPlayers) -> FoundPlayers:
    return await session.services.database.read_heavily(desk.find, session.player.id, request.text)


async def player_file(session: Session, request: AskPlayerFile) -> PlayerFile:
    topic = desk_topics.FileOnPlayer(session.player.id, request.player, request.cursor)
    return await session.services.watchers.answer(session, request, topic)


async def moderation_log(session: Session, request: AskModerationLog) -> ModerationLog:
    topic = desk_topics.LogPage(session.player.id, request.player, request.cursor)
    return await session.services.watchers.answer(session, request, topic)


async def ban(session: Session, request: Ban) -> None:
    await session.services.database.write(moderation.ban, f"#{request.player}", by=session.player.id)


async def unban(session: Session, request: Unban) -> None:
    await session.services.database.write(moderation.unban, f"#{request.player}", by=session.player.id)


async def rename_player(session: Session, request: RenamePlayer) -> None:
    await session.services.database.read(check_moderator, session.player.id)  # so that others get only that refusal
    session.services.name_rules.check_player(request.name)
    await session.services.database.write(moderation.rename, f"#{request.player}", request.name, by=session.player.id)


async def void_result(session: Session, request: VoidResult) -> None:
    await session.services.database.write(moderation.void, request.code, f"#{request.player}", by=session.player.id)


async def mark_program(session: Session, request: MarkProgram) -> None:
    await session.services.database.write(moderation.mark_program, f"#{request.player}", by=session.player.id)


async def dismiss_case(session: Session, request: DismissCase) -> None:
    await session.services.database.write(moderation.dismiss, request.case, by=session.player.id)
