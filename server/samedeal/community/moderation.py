"""The operator's transactions. `who` is a player's id, as `12` or `#12`, or their name.

Each is brief, however long a player's history: what it leaves is done by `recounts.sweep`. But finding a guest by name
reads every player, so a caller does that first, with `find_player` in a read.
"""

import re

from sqlalchemy import Connection

from samedeal.community import accounts, corrections, names, recounts
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.typed import room_code
from samedeal.storage.community import careers, held_names, players
from samedeal.storage.races import rejudgings, rooms

_IDS_SHOWN = 10


def find_player(connection: Connection, who: str) -> Player:
    """A registered name means its owner. Any other must belong to just one guest."""
    key = names.key(who)
    number = re.fullmatch(r"(#?)(\d{1,15})", key)
    numbered = players.by_id(connection, int(number[2])) if number else None
    named = None if number and number[1] else players.by_name_key(connection, key)
    if numbered and named and numbered.id != named.id:
        raise Refused("bad_name", f"{key} is both an id and a name: say #{numbered.id}, or #{named.id} for the name")
    player = numbered or named or players.by_id(connection, _only_guest(connection, who))
    if player is None or player.deleted_at is not None:
        raise Refused("not_found", f"no player has the id or the name {who!r}")
    return player.public


def _only_guest(connection: Connection, who: str) -> int:
    found = players.guests_named(connection, names.tidy(who))
    if len(found) > 1:
        ids = ", ".join(f"#{player_id}" for player_id in found[:_IDS_SHOWN])
        raise Refused("bad_name", f"{len(found)} guests are called {who!r}: say which by id, such as {ids}")
    return found[0] if found else 0


def ban(connection: Connection, now: int, who: str) -> Player:
    """Turn the player away and take them off the boards. Their name stays taken, a guest's too."""
    player = players.ban(connection, now, accounts.lock(connection, find_player(connection, who).id).id)
    held_names.hold_banned(connection, player.id, names.skeletons(player.name))
    recounts.recount(connection, now, player.id)
    return player.public


def unban(connection: Connection, now: int, who: str) -> Player:
    """Let the player back in, with the tokens, ratings and places that they had."""
    player = accounts.lock(connection, find_player(connection, who).id)
    players.unban(connection, now, player.id)
    held_names.release_banned(connection, player.id)
    recounts.recount(connection, now, player.id)
    return player.public


def mark_program(connection: Connection, now: int, who: str) -> Player:
    """Make the account a program's, for good. The people who raced it are placed and rated again, as a queue allows."""
    player = players.mark_program(connection, now, accounts.lock(connection, find_player(connection, who).id).id)
    recounts.recount(connection, now, player.id)
    rejudgings.queue_races_of(connection, player.id)
    return player.public


def rename(connection: Connection, now: int, who: str, typed_name: str) -> Player:
    """The rules on names do not apply, so staff can be named as such, and a real name that they refuse can be given."""
    player = accounts.rename(connection, now, find_player(connection, who).id, typed_name)
    held_names.note_given(connection, player.id, withheld=None)
    return player


def reset_password(connection: Connection, now: int, who: str, password_hash: str) -> Player:
    """Sign the player out everywhere. A guest becomes registered, which brings back one who has lost their token."""
    player = accounts.lock(connection, find_player(connection, who).id)
    return accounts.set_password(connection, now, player.id, player.password_hash, password_hash, token="")


def void(connection: Connection, now: int, code: str, who: str | None = None) -> list[Player]:
    """Strike out one player's result in a race, or everyone's, and return whose. The others are rated without them."""
    room = rooms.by_code(connection, room_code(code), or_public=True)
    if room is None:
        raise Refused("no_such_room", f"there is no race {code!r}")
    if room.closed_at is None:
        raise Refused("wrong_phase", "that race is not over yet")
    culprit = None if who is None else find_player(connection, who).id
    race = corrections.lock_race(connection, now, room.id)
    struck = [result for result in race if culprit in (None, result.player_id)]
    if not struck:
        raise Refused("not_found", "there is no such result in that race, or it is void already")
    for result in struck:
        careers.mark_void(connection, now, result.attempt_id)
    corrections.restate(connection, now, room.id, race)
    return [player.public for player in players.lock_each(connection, [result.player_id for result in struck])]
