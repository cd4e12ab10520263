"""During a race. Moves themselves go straight from the session to the attempt."""

from samedeal import bots, work
from samedeal.protocol.errors import Refused
from samedeal.protocol.play import AskBoard, AskHint, Hint, Resign
from samedeal.protocol.rooms import CallTime
from samedeal.racing.rooms import results
from samedeal.transport.session import Session


async def board(session: Session, request: AskBoard) -> None:
    session.services.hub.attempt_of(session).send_board()


async def resign(session: Session, request: Resign) -> None:
    hub = session.services.hub
    attempt = hub.attempt_of(session)
    if attempt.ended:
        raise Refused("attempt_over", "your attempt has already ended")
    await hub.settle(session.room_id, results.Resignation(session.player.id, attempt.dead_end_at))


async def call_time(session: Session, request: CallTime) -> None:
    hub = session.services.hub
    await hub.change(results.call_time, hub.room_of(session).id, session.player.id, request.player)


async def hint(session: Session, request: AskHint) -> Hint:
    hub = session.services.hub
    attempt = hub.attempt_of(session)
    if not hub.room_of(session).state.room.options.hints:
        raise Refused("hints_off", "this race is played without hints")
    if attempt.ended:
        raise Refused("attempt_over", "your attempt has ended")
    game = attempt.game
    work.charge(work.HINT)
    if found := await session.services.workers.run(bots.hint, game.rules, game.view()):
        return Hint(seq=len(game.moves), move=found.move, reason=found.reason)
    return Hint(seq=len(game.moves), reason="No move that can be seen from here helps.")
