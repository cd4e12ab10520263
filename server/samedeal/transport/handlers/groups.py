"""Groups."""

from samedeal.community import groups
from samedeal.protocol.community import (
    AskGroup,
    AskGroups,
    CreateGroup,
    Group,
    GroupInvitation,
    Groups,
    JoinGroup,
    LeaveGroup,
    PeekGroup,
    RemoveMember,
    RenewInvite,
)
from samedeal.transport import topics
from samedeal.transport.handlers.boards import asker_on
from samedeal.transport.session import Session


async def create_group(session: Session, request: CreateGroup) -> Group:
    database, settings = session.services.database, session.services.settings
    session.services.name_rules.check_group(request.name)
    return await database.write(
        groups.create, session.player.id, request.name, settings.cap(settings.groups_per_player)
    )


async def peek_group(session: Session, request: PeekGroup) -> GroupInvitation:
    settings = session.services.settings
    topic = topics.InvitationToGroup(asker_on(session), request.invite, settings.cap(settings.group_members))
    return await session.services.watchers.answer(session, request, topic)


async def join_group(session: Session, request: JoinGroup) -> Group:
    database, settings = session.services.database, session.services.settings
    limits = settings.cap(settings.groups_per_player), settings.cap(settings.group_members)
    return await database.write(groups.join, session.player.id, request.invite, *limits)


async def group(session: Session, request: AskGroup) -> Group:
    return await session.services.watchers.answer(session, request, topics.OneGroup(session.player.id, request.group))


async def my_groups(session: Session, request: AskGroups) -> Groups:
    return await session.services.watchers.answer(session, request, topics.MyGroups(session.player.id))


async def leave_group(session: Session, request: LeaveGroup) -> Groups:
    return await session.services.database.write(groups.leave, session.player.id, request.group)


async def remove_member(session: Session, request: RemoveMember) -> Group:
    return await session.services.database.write(groups.remove_member, session.player.id, request.group, request.player)


async def renew_invite(session: Session, request: RenewInvite) -> Group:
    return await session.services.database.write(groups.renew_invite, session.player.id, request.group)
