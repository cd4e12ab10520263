"""After a race."""

from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import (
    AskChallenges,
    AskReplay,
    AskReview,
    AskRun,
    AskSeal,
    Challenges,
    PlayOn,
    RaceGhost,
    Seal,
)
from samedeal.racing.replays import ghosts
from samedeal.transport import topics
from samedeal.transport.session import Session


async def replay(session: Session, request: AskReplay) -> bytes:
    archive, asker = session.services.archive, session.identity.id if session.identity else None
    if request.game and request.day:
        return await archive.replay_of_daily(request.game, request.day, asker)
    return await archive.replay(request.code or "")


async def seal(session: Session, request: AskSeal) -> Seal:
    watchers = session.services.watchers
    if request.game and request.day:
        return await watchers.answer(session, request, topics.SealOnDaily(None, request.game, request.day))
    return await watchers.answer(session, request, topics.SealOnRace(None, request.code or ""))


async def run(session: Session, request: AskRun) -> bytes:
    return await session.services.archive.run(request.code, request.player)


async def race_ghost(session: Session, request: RaceGhost) -> None:
    admissions, database = session.services.admissions, session.services.database
    session.services.limits.rooms.spend(session.player.id)
    state = await ghosts.race_ghost(database, session.player.id, request.code, request.player, admissions.room_limit)
    await admissions.enter(session, state)


async def play_on(session: Session, request: PlayOn) -> None:
    admissions, database = session.services.admissions, session.services.database
    session.services.limits.rooms.spend(session.player.id)
    state = await ghosts.play_on(database, session.player.id, request.code, request.after, admissions.room_limit)
    await admissions.enter(session, state)


async def challenges(session: Session, request: AskChallenges) -> Challenges:
    if request.code is None:
        topic = topics.GhostRaces(session.player.id, session.player.id, None)
    elif request.player is not None:
        topic = topics.GhostRaces(None, request.player, request.code)
    else:
        raise Refused("bad_message", "challenges needs the player whose run it is")
    return await session.services.watchers.answer(session, request, topic)


async def review(session: Session, request: AskReview) -> bytes:
    services, player_id = session.services, session.player.id
    return await services.reviews.ask(session, request.code, lambda: services.limits.solver.spend(player_id, 10))
