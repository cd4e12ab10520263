"""Finding a race, and the lobby."""

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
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
    Say,
    SetOptions,
    Start,
)
from samedeal.racing import dailies, lobby
from samedeal.racing.state import find_room, state_of
from samedeal.transport.session import Session


async def create_room(session: Session, request: CreateRoom) -> None:
    door, database = session.services.door, session.services.database
    state = await database.write(lobby.create, session.player.id, request.game, request, request.bots, door.room_limit)
    await door.enter(session, state)


async def join_room(session: Session, request: JoinRoom) -> None:
    await session.services.door.join(session, request.code, follow=request.follow, spectate=request.spectate)


async def peek_room(session: Session, request: PeekRoom) -> Invitation:
    return await session.services.database.read(_invitation, request.code, session.services.clock.now())


def _invitation(connection: Connection, code: str, now: int) -> Invitation:
    state = state_of(connection, find_room(connection, code, follow=True))
    room, host = state.room, state.seat_of(state.room.host_id or 0)
    return Invitation(
        code=room.code, game=room.game, phase=room.phase(now), host=host and host.player, players=len(state.seats)
    )


async def leave_room(session: Session, request: LeaveRoom) -> None:
    await session.services.door.leave(session)


async def set_options(session: Session, request: SetOptions) -> None:
    await session.services.hub.change(lobby.set_options, session.room.id, session.player.id, request.game, request)


async def ready(session: Session, request: Ready) -> None:
    await session.services.hub.change(lobby.set_ready, session.room.id, session.player.id, request.ready)


async def add_bot(session: Session, request: AddBot) -> None:
    await session.services.hub.change(lobby.add_bot, session.room.id, session.player.id, request.level)


async def remove_player(session: Session, request: RemovePlayer) -> None:
    await session.services.hub.change(lobby.remove_player, session.room.id, session.player.id, request.player)


async def start(session: Session, request: Start) -> None:
    room, player_id = session.room, session.player.id
    bots = sum(seat.bot is not None for seat in room.state.seats)
    session.services.limits.solver.spend(player_id, 1 + bots // 4)
    await session.services.starter.start(room.id, player_id)


async def rematch(session: Session, request: Rematch) -> None:
    services = session.services
    finished, newest = await services.database.write(lobby.rematch, session.room.id, session.player.id)
    try:
        await services.door.join(session, newest.code, follow=False)
    finally:  # after the move, so that those who asked hear only of their new room
        services.hub.publish(finished)


async def chat(session: Session, request: Say) -> None:
    services, longest = session.services, session.services.settings.chat_length
    if not 0 < len(request.text) <= longest:
        raise Refused("bad_message", f"a chat message has 1 to {longest} characters")
    services.limits.chats.spend(session.player.id)
    services.hub.say(session, request.text)


async def play_daily(session: Session, request: PlayDaily) -> None:
    services = session.services
    await services.door.enter(session, await services.dailies.play(session.player.id, request.game))


async def practise_daily(session: Session, request: PractiseDaily) -> None:
    door, database = session.services.door, session.services.database
    state = await database.write(dailies.practise, session.player.id, request.game, request.day, door.room_limit)
    await door.enter(session, state)


async def quick_match(session: Session, request: QuickMatch) -> Matching:
    await session.services.door.leave(session)
    return await session.services.matchmaker.join(session, request.game)
