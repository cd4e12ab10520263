"""After a race."""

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
from samedeal.racing import ghosts, replays
from samedeal.transport.session import Session


async def replay(session: Session, request: AskReplay) -> Replay:
    database = session.services.database
    if request.game and request.day:
        return await database.read(
            replays.of_daily, request.game, request.day, session.identity.id if session.identity else None
        )
    return await database.read(replays.of_race, request.code or "")


async def run(session: Session, request: AskRun) -> Run:
    return await session.services.database.read(replays.run, request.code, request.player)


async def race_ghost(session: Session, request: RaceGhost) -> None:
    door, database = session.services.door, session.services.database
    state = await database.write(ghosts.race_ghost, session.player.id, request.code, request.player, door.room_limit)
    await door.enter(session, state)


async def play_on(session: Session, request: PlayOn) -> None:
    door, database = session.services.door, session.services.database
    state = await database.write(ghosts.play_on, session.player.id, request.code, request.after, door.room_limit)
    await door.enter(session, state)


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
