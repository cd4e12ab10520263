"""Saying who you are."""

from sqlalchemy import Connection

from samedeal.community.guests import check_is_program, new_guest, recognise
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.session import Catalogue, Hello, Ping, Pong, Visit, Welcome
from samedeal.racing.catalogue import catalogue
from samedeal.storage.races import seats
from samedeal.transport.session import Session


async def hello(session: Session, request: Hello) -> Welcome:
    services = session.services
    if session.identity:
        raise Refused("already_greeted", f"this socket is already {session.identity.name}")
    if request.token is not None:
        player, racing = await services.database.read(_returning, request.token)
        if request.program:
            check_is_program(player)
        return welcome(session, player, request.token.strip(), racing)
    services.limits.guests.spend(session.address)
    player, token = await services.database.write(new_guest, request.name or "", program=request.program)
    return welcome(session, player, token, racing=[])


def _returning(connection: Connection, token: str) -> tuple[Player, list[str]]:
    player = recognise(connection, token)
    return player, seats.under_way(connection, player.id)


def welcome(session: Session, player: Player, token: str, racing: list[str]) -> Welcome:
    session.greeted = True
    session.services.roster.identify(session, player, token)
    return Welcome(token=token, player=player, now=session.services.clock.now(), racing=racing)


async def visit(session: Session, request: Visit) -> Catalogue:
    session.greeted = True
    return Catalogue(games=catalogue(), now=session.services.clock.now(), address=session.services.address)


async def ping(session: Session, request: Ping) -> Pong:
    return Pong(now=session.services.clock.now())
