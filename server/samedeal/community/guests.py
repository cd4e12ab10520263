"""Guests, and the tokens that bring players back."""

import secrets
from functools import cache
from hashlib import sha256

from sqlalchemy import Connection

from samedeal.community import names
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.storage.community import held_names, players
from samedeal.storage.community.players import PlayerRow


def token_hash(token: str) -> str:
    """A token is 256 random bits, so a quick hash is as safe as a slow one."""
    return sha256(token.encode()).hexdigest()


def issue_token(connection: Connection, now: int, player_id: int) -> str:
    token = secrets.token_urlsafe(32)
    players.add_token(connection, now, player_id, token_hash(token))
    return token


def new_guest(connection: Connection, now: int, typed_name: str, *, program: bool = False) -> tuple[Player, str]:
    name = names.tidy(typed_name)
    check_name_is_free(connection, name)
    player = players.add(connection, now, name, program=program)
    return player.public, issue_token(connection, now, player.id)


def check_name_is_free(connection: Connection, name: str, *, asker: int | None = None) -> None:
    skeletons = names.skeletons(name)
    if skeletons & _names_of_the_deleted():
        raise Refused("bad_name", "that name is kept for players who have left")
    if names.stand_in_id(name) not in (None, asker):
        raise Refused("bad_name", "that name is kept for a player whose own was refused")
    holders = players.name_holders(connection, skeletons)
    if holders - {asker}:
        raise name_taken()
    if not holders:
        check_name_is_not_banned(connection, skeletons, asker)


def check_name_is_not_banned(connection: Connection, skeletons: set[str], asker: int | None) -> None:
    if held_names.banned_holders(connection, skeletons) - {asker}:
        raise Refused("name_taken", "that name, or one that looks like it, is taken: choose another")


@cache
def _names_of_the_deleted() -> set[str]:
    return names.skeletons(names.DELETED)


def name_taken() -> Refused:
    return Refused("name_taken", "that name, or one that looks like it, is registered: sign in, or choose another")


def recognise(connection: Connection, token: str) -> Player:
    player = players.by_token(connection, token_hash(token.strip()))
    if player is None:
        raise Refused("bad_token", "this server does not know that token: it may have been signed out")
    check_not_banned(player)
    return player.public


def check_is_program(player: Player) -> None:
    """A borrowed token or password must neither turn a person's account into a program's, nor pass a program off."""
    if not player.program:
        raise Refused("not_allowed", "that is a person's account: give the program a name of its own, and no token")


def check_not_banned(player: PlayerRow) -> None:
    if player.banned_at is not None:
        raise Refused("banned", "this player has been banned from the server")
