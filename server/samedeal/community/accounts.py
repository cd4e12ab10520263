"""Transactions on a player's own account.

Passwords are checked beforehand, outside any transaction. `checked` is the hash that was checked, so that a password
which has changed in the meantime opens nothing.
"""

from sqlalchemy import Connection

from samedeal.community import groups, names, recounts
from samedeal.community.guests import (
    check_name_is_free,
    check_name_is_not_banned,
    check_not_banned,
    issue_token,
    name_taken,
    token_hash,
)
from samedeal.community.oversight import personal
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.storage.community import erasures, held_names, players
from samedeal.storage.community.players import PlayerRow


def find_account(connection: Connection, typed_name: str) -> PlayerRow:
    if player := players.by_name_key(connection, names.key(typed_name)):
        return player
    player = players.by_id(connection, names.stand_in_id(typed_name) or 0)
    if player and player.name_key and player.name == names.stand_in(player.id):
        return player
    raise Refused("wrong_password", "no account has that name")


def sign_in(connection: Connection, now: int, player_id: int, checked: str | None) -> tuple[Player, str]:
    player = _lock_checked(connection, player_id, checked)
    check_not_banned(player)
    return player.public, issue_token(connection, now, player_id)


def sign_out(connection: Connection, now: int, player_id: int, token: str, *, everywhere: bool) -> None:
    players.touch(connection, now, player_id)
    if everywhere:
        players.remove_tokens(connection, player_id)
    else:
        players.remove_token(connection, token_hash(token))


def set_password(
    connection: Connection, now: int, player_id: int, checked: str | None, password_hash: str, token: str
) -> Player:
    """The first password registers the name. A new one signs out every token but this one."""
    player = _lock_checked(connection, player_id, checked)
    if player.name_key is None:
        check_name_is_not_banned(connection, names.skeletons(player.name), player_id)
        _register(connection, now, player_id, player.name)
    players.remove_tokens(connection, player_id, keep=token_hash(token))
    return players.set_password(connection, now, player_id, password_hash).public


def rename(connection: Connection, now: int, player_id: int, typed_name: str) -> Player:
    player, name = lock(connection, player_id), names.tidy(typed_name)
    check_name_is_free(connection, name, asker=player_id)
    if player.name_key is not None:
        _register(connection, now, player_id, name)
    held_names.forget_given(connection, player_id)
    return players.rename(connection, now, player_id, name).public


def delete(connection: Connection, now: int, player_id: int, checked: str | None) -> None:
    """The player's results and rooms are left to `erasure`, which keeps the rooms that other people's rest on."""
    _lock_checked(connection, player_id, checked)
    players.remove_tokens(connection, player_id)
    players.reserve_name(connection, player_id, ())
    groups.leave_all(connection, now, player_id)
    personal.erase(connection, player_id)
    erasures.remove_figures(connection, player_id)
    erasures.queue_player(connection, player_id)
    players.mark_deleted(connection, now, player_id, names.DELETED)
    recounts.recount(connection, now, player_id)


def lock(connection: Connection, player_id: int) -> PlayerRow:
    player = players.lock_to_change(connection, player_id)
    if player is None or player.deleted_at is not None:
        raise Refused("signed_out", "this account has been deleted")
    return player


def _lock_checked(connection: Connection, player_id: int, checked: str | None) -> PlayerRow:
    player = lock(connection, player_id)
    if player.password_hash != checked:
        raise Refused("wrong_password", "the password has just been changed")
    return player


def _register(connection: Connection, now: int, player_id: int, name: str) -> None:
    if not players.reserve_name(connection, player_id, names.skeletons(name)):
        raise name_taken()
    players.register(connection, now, player_id, names.key(name))
