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
    await services.privacy.admit(session, session.address, request.site_key)
    services.limits.guests.spend(session.address)
    services.name_rules.check_player(request.name or "")
    player, token = await services.database.write(new_guest, request.name or "", program=request.program)
    return welcome(session, player, token, Affairs([], ()), is_new=True)


def _returning(connection: Connection, token: str) -> tuple[Player, Affairs]:
    player = recognise(connection, token)
    return player, affairs_of(connection, player.id)


def welcome(session: Session, player: Player, token: str, affairs: Affairs, *, is_new: bool = False) -> Welcome:
    services, session.greeted = session.services, True
    services.roster.identify(session, player, token, affairs.muted)
    services.privacy.note_member(session, is_new=is_new)
    site_pass = services.privacy.pass_of(player.id)
    return Welcome(token=token, player=player, now=services.clock.now(), racing=affairs.racing, site_pass=site_pass)


async def visit(session: Session, request: Visit) -> Catalogue:
    services = session.services
    if request.site_key is not None:
        await services.privacy.admit(session, session.address, request.site_key)
    session.greeted = True
    return Catalogue(
        games=catalogue(),
        now=services.clock.now(),
        address=services.address,
        chat=services.settings.chat,
        site_name=services.settings.site_name,
        contact=services.settings.contact,
        private=services.privacy.is_private,
    )


async def ping(session: Session, request: Ping) -> Pong:
    return Pong(now=session.services.clock.now())
