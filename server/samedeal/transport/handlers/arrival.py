"""Saying who you are."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from samedeal.community.guests import check_is_program, new_guest, recognise
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.session import Catalogue, Hello, Ping, Pong, Visit, Welcome
from samedeal.racing.catalogue import catalogue
from samedeal.storage.community import mutes
from samedeal.storage.races import seats
from samedeal.transport.session import Session


class Affairs(NamedTuple):
    """What a player comes back to."""

    racing: list[str]
    muted: Collection[int]


def affairs_of(connection: Connection, player_id: int) -> Affairs:
    return Affairs(seats.under_way(connection, player_id), mutes.muted_by(connection, player_id))


async def hello(session: Session, request: Hello) -> Welcome:
    services = session.services
    if session.identity:
        raise Refused("already_greeted", f"this socket is already {session.identity.name}")
    if request.token is not None:
        player, affairs = await services.database.read(_returning, request.token)
        if request.program:
            check_is_program(player)
        return welcome(session, player, request.token.strip(), affairs)
    services.limits.guests.spend(session.address)
    services.name_rules.check_player(request.name or "")
    player, token = await services.database.write(new_guest, request.name or "", program=request.program)
    return welcome(session, player, token, Affairs([], ()))


def _returning(connection: Connection, token: str) -> tuple[Player, Affairs]:
    player = recognise(connection, token)
    return player, affairs_of(connection, player.id)


def welcome(session: Session, player: Player, token: str, affairs: Affairs) -> Welcome:
    session.greeted = True
    session.services.roster.identify(session, player, token, affairs.muted)
    return Welcome(token=token, player=player, now=session.services.clock.now(), racing=affairs.racing)


async def visit(session: Session, request: Visit) -> Catalogue:
    session.greeted = True
    services = session.services
    return Catalogue(games=catalogue(), now=services.clock.now(), address=services.address, chat=services.settings.chat)


async def ping(session: Session, request: Ping) -> Pong:
    return Pong(now=session.services.clock.now())
