"""Guests, and the tokens that bring players back."""

import secrets
from hashlib import sha256

from sqlalchemy import Connection

from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.typed import one_line
from samedeal.storage import players


def token_hash(token: str) -> str:
    """A token is 256 random bits, so a quick hash is as safe as a slow one."""
    return sha256(token.encode()).hexdigest()


def issue_token(connection: Connection, now: int, player_id: int) -> str:
    token = secrets.token_urlsafe(32)
    players.add_token(connection, now, player_id, token_hash(token))
    return token


def new_guest(connection: Connection, now: int, typed_name: str) -> tuple[Player, str]:
    name = one_line(typed_name)
    if not 1 <= len(name) <= 24:
        raise Refused("bad_name", "a name has 1 to 24 characters")
    player = players.add(connection, now, name)
    return player.public, issue_token(connection, now, player.id)


def recognise(connection: Connection, token: str) -> Player:
    player = players.by_token(connection, token_hash(token.strip()))
    if player is None:
        raise Refused("bad_token", "this server does not know that token: it may have been signed out")
    if player.banned_at is not None:
        raise Refused("banned", "this player has been banned from the server")
    return player.public
