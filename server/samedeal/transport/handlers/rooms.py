"""Finding a race, and the lobby."""

from sqlalchemy import Connection

from samedeal.protocol.rooms import (
    AddBot,
    CreateRoom,
    Invitation,
    JoinRoom,
    KeepHosting,
    LeaveRoom,
    Matching,
    PeekRoom,
    PlayDaily,
    PractiseDaily,
    QuickMatch,
    Ready,
    Rematch,
    RemovePlayer,
    SetOptions,
    SitOut,
    Start,
)
from samedeal.racing.rooms import hosting, lobby, solo, starting
from samedeal.racing.rooms.state import find_room, state_of
from samedeal.transport.session import Session


def _where_and_who(session: Session) -> tuple[int, int]:
    return session.services.hub.room_of(session).id, session.player.id


async def create_room(session: Session, request: CreateRoom) -> None:
    admissions, database, player_id = session.services.admissions, session.services.database, session.player.id
    session.services.limits.rooms.spend(player_id)
    state = await database.write(lobby.create, player_id, request.game, request, request.bots, admissions.room_limit)
    await admissions.enter(session, state)


async def join_room(session: Session, request: JoinRoom) -> None:
    await session.services.admissions.join(
        session, request.code, follow=request.follow, spectate=request.spectate, sit_late=request.sit_late
    )


async def peek_room(session: Session, request: PeekRoom) -> Invitation:
    return await session.services.database.read(_invitation, request.code, session.services.clock.now())


def _invitation(connection: Connection, code: str, now: int) -> Invitation:
    state = state_of(connection, find_room(connection, code, follow=True))
    room = state.room
    return Invitation(code=room.code, game=room.game, phase=room.phase(now), host=state.host, players=len(state.seats))


async def leave_room(session: Session, request: LeaveRoom) -> None:
    await session.services.admissions.leave(session, keep_seat=request.keep_seat)


async def sit_out(session: Session, request: SitOut) -> None:
    await session.services.hub.change(lobby.sit_out, *_where_and_who(session))


async def keep_hosting(session: Session, request: KeepHosting) -> None:
    await session.services.hub.change(hosting.keep_hosting, *_where_and_who(session))


async def set_options(session: Session, request: SetOptions) -> None:
    await session.services.hub.change(lobby.set_options, *_where_and_who(session), request.game, request)


async def ready(session: Session, request: Ready) -> None:
    await session.services.hub.change(lobby.set_ready, *_where_and_who(session), request.ready)


async def add_bot(session: Session, request: AddBot) -> None:
    await session.services.hub.change(lobby.add_bot, *_where_and_who(session), request.level)


async def remove_player(session: Session, request: RemovePlayer) -> None:
    await session.services.hub.change(lobby.remove_player, *_where_and_who(session), request.player, bar=request.bar)


async def start(session: Session, request: Start) -> None:
    services = session.services
    bots = sum(seat.bot is not None for seat in services.hub.room_of(session).state.seats)
    services.limits.solver.spend(session.player.id, 1 + bots // 4)
    services.starter.take_up(await services.hub.change(starting.ask_to_start, *_where_and_who(session)))


async def rematch(session: Session, request: Rematch) -> None:
    await session.services.admissions.rematch(session, spectate=request.spectate)


async def play_daily(session: Session, request: PlayDaily) -> None:
    services = session.services
    await services.admissions.enter(session, await services.dailies.play(session.player.id, request.game, request.day))


async def practise_daily(session: Session, request: PractiseDaily) -> None:
    admissions, database, player_id = session.services.admissions, session.services.database, session.player.id
    session.services.limits.rooms.spend(player_id)
    state = await database.write(solo.practise_daily, player_id, request.game, request.day, admissions.room_limit)
    await admissions.enter(session, state)


async def quick_match(session: Session, request: QuickMatch) -> Matching:
    return await session.services.admissions.queue(session, request.game)
