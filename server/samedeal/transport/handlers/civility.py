"""Chat, and the ways to have less of it."""

from samedeal.community import mutes
from samedeal.protocol.civility import AgreeToChat, AskMutes, Mute, Mutes, Unmute
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Say
from samedeal.racing.rooms import company
from samedeal.transport import topics
from samedeal.transport.session import Session


def _check_chat_is_on(session: Session) -> None:
    if not session.services.settings.chat:
        raise Refused("not_allowed", "chat is turned off on this site")


async def chat(session: Session, request: Say) -> None:
    services, longest = session.services, session.services.settings.chat_length
    _check_chat_is_on(session)
    if not 0 < len(request.text) <= longest:
        raise Refused("bad_message", f"a chat message has 1 to {longest} characters")
    services.limits.chats.spend(session.player.id)
    services.hub.say(session, request.text)


async def agree_to_chat(session: Session, request: AgreeToChat) -> None:
    services, player_id = session.services, session.player.id
    _check_chat_is_on(session)
    if request.agree:  # everyone is told of it, so it could be used to pester
        services.limits.chats.spend(player_id)
    await services.hub.change(company.agree_to_chat, services.hub.room_of(session).id, player_id, request.agree)


async def mute(session: Session, request: Mute) -> Mutes:
    services, player_id = session.services, session.player.id
    limit = services.settings.cap(services.settings.mutes_per_player)
    reply = await services.database.write(mutes.mute, player_id, request.player, limit, block=request.block)
    await services.roster.recheck(player_id)
    await services.admissions.review_lobbies(player_id)
    return reply


async def unmute(session: Session, request: Unmute) -> Mutes:
    services, player_id = session.services, session.player.id
    reply = await services.database.write(mutes.unmute, player_id, request.player)
    await services.roster.recheck(player_id)
    await services.admissions.review_lobbies(player_id)
    return reply


async def my_mutes(session: Session, request: AskMutes) -> Mutes:
    return await session.services.watchers.answer(session, request, topics.MyMutes(session.player.id))
