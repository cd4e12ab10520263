"""After a race."""

import asyncio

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
    Replay,
    Review,
    Run,
    Seal,
)
from samedeal.racing.replays import finished, ghosts, races
from samedeal.racing.replays.footage import footage_of
from samedeal.storage.races.entry import timed_moves
from samedeal.transport import topics
from samedeal.transport.session import Session


async def replay(session: Session, request: AskReplay) -> Replay:
    database, asker = session.services.database, session.identity.id if session.identity else None
    if request.game and request.day:
        daily, runs = await database.read(finished.daily_runs, request.game, request.day, asker)
        return await asyncio.to_thread(races.of_round, daily, runs)
    return await asyncio.to_thread(races.of_race, await database.read(finished.race_runs, request.code or ""))


async def seal(session: Session, request: AskSeal) -> Seal:
    watchers = session.services.watchers
    if request.game and request.day:
        return await watchers.answer(session, request, topics.SealOnDaily(None, request.game, request.day))
    return await watchers.answer(session, request, topics.SealOnRace(None, request.code or ""))


async def run(session: Session, request: AskRun) -> Run:
    room, seat, entries = await session.services.database.read(finished.one_run, request.code, request.player)
    footage = await session.services.workers.run(footage_of, room.game, room.deal.cards, (), timed_moves(entries))
    return Run(code=request.code, player=seat.player, **vars(footage))


async def race_ghost(session: Session, request: RaceGhost) -> None:
    admissions, database = session.services.admissions, session.services.database
    state = await ghosts.race_ghost(database, session.player.id, request.code, request.player, admissions.room_limit)
    await admissions.enter(session, state)


async def play_on(session: Session, request: PlayOn) -> None:
    admissions, database = session.services.admissions, session.services.database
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


async def review(session: Session, request: AskReview) -> Review:
    services, player_id = session.services, session.player.id
    return await services.reviews.ask(session, request.code, lambda: services.limits.solver.spend(player_id, 10))
