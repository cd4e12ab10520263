"""After a race."""

import asyncio

from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import (
    AskChallenges,
    AskReplay,
    AskReview,
    AskRun,
    Challenges,
    PlayOn,
    RaceGhost,
    Replay,
    Review,
    Run,
)
from samedeal.racing.replays import finished, ghosts, races
from samedeal.racing.replays.footage import footage_of
from samedeal.storage.races.entry import timed_moves
from samedeal.transport.session import Session


async def replay(session: Session, request: AskReplay) -> Replay:
    database, asker = session.services.database, session.identity.id if session.identity else None
    if request.game and request.day:
        daily, runs = await database.read(finished.daily_runs, request.game, request.day, asker)
        return await asyncio.to_thread(races.of_round, daily, runs)
    return await asyncio.to_thread(races.of_race, await database.read(finished.race_runs, request.code or ""))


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
    database = session.services.database
    if request.code is None:
        return await database.read(ghosts.challenges_to_player, session.player.id)
    if request.player is None:
        raise Refused("bad_message", "challenges needs the player whose run it is")
    return await database.read(ghosts.challenges_to_run, request.code, request.player)


async def review(session: Session, request: AskReview) -> Review:
    services, player_id = session.services, session.player.id
    return await services.reviews.ask(session, request.code, lambda: services.limits.solver.spend(player_id, 10))
