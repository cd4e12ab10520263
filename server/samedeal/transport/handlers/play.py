"""During a race. Moves themselves go straight from the session to the attempt."""

from samedeal import bots
from samedeal.protocol.errors import Refused
from samedeal.protocol.play import AskBoard, AskHint, Hint, Resign
from samedeal.protocol.rooms import CallTime
from samedeal.racing import results
from samedeal.transport.session import Session


async def board(session: Session, request: AskBoard) -> None:
    attempt = session.attempt
    await attempt.settled()
    attempt.send_board()


async def resign(session: Session, request: Resign) -> None:
    attempt, room_id, player_id = session.attempt, session.room.id, session.player.id
    await attempt.settled()
    if attempt.ended:
        raise Refused("attempt_over", "your attempt has already ended")
    await session.services.hub.change(results.settle, room_id, resigning=player_id)


async def call_time(session: Session, request: CallTime) -> None:
    await session.services.hub.change(results.call_time, session.room.id, session.player.id, request.player)


async def hint(session: Session, request: AskHint) -> Hint:
    attempt = session.attempt
    if not session.room.state.room.hints:
        raise Refused("hints_off", "this race is played without hints")
    await attempt.settled()
    if attempt.ended:
        raise Refused("attempt_over", "your attempt has ended")
    game = attempt.game
    if found := bots.hint(game.rules, game.view()):
        return Hint(seq=len(game.moves), move=found.move, reason=found.reason)
    return Hint(seq=len(game.moves), reason="No move that can be seen from here helps.")
