"""The operator's transactions. `who` is a player's id, as `12` or `#12`, or their name.

Each is brief, however long a player's history: what it leaves is done by `recounts.sweep`. But finding a guest by name
reads every player, so a caller does that first, with `find_player` in a read.
"""

import re

from sqlalchemy import Connection

from samedeal.community import accounts, names, ratings, recounts
from samedeal.community.results import count_meetings
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.typed import room_code
from samedeal.storage.community import careers, players, shifts
from samedeal.storage.community.careers import Result
from samedeal.storage.races import rooms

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
    """Turn the player away and take them off the boards. Their name stays reserved."""
    player = players.ban(connection, now, accounts.lock(connection, find_player(connection, who).id).id)
    recounts.recount(connection, now, player.id)
    return player.public


def unban(connection: Connection, now: int, who: str) -> Player:
    """Let the player back in, with the tokens, ratings and places that they had."""
    player = accounts.lock(connection, find_player(connection, who).id)
    players.unban(connection, now, player.id)
    recounts.recount(connection, now, player.id)
    return player.public


def mark_program(connection: Connection, now: int, who: str) -> Player:
    """Make the account a program's, for good."""
    player = players.mark_program(connection, now, accounts.lock(connection, find_player(connection, who).id).id)
    recounts.recount(connection, now, player.id)
    return player.public


def rename(connection: Connection, now: int, who: str, typed_name: str) -> Player:
    return accounts.rename(connection, now, find_player(connection, who).id, typed_name)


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
    rooms.lock(connection, now, room.id)
    locked = players.lock_each(connection, [each.player_id for each in careers.results_in_room(connection, room.id)])
    people = {player.id: player for player in locked if player.deleted_at is None}
    # Read again, now that no other void can move these ratings.
    race = [result for result in careers.results_in_room(connection, room.id) if result.player_id in people]
    struck = [result for result in race if culprit in (None, result.player_id)]
    if not struck:
        raise Refused("not_found", "there is no such result in that race, or it is void already")
    for result in struck:
        careers.mark_void(connection, now, result.attempt_id)
    count_meetings(connection, race, -1)
    count_meetings(connection, [result for result in race if result not in struck])
    share = max(recounts.BATCH // len(people), 1)
    _rate_again(connection, [result for result in race if result.rating_after is not None], struck, share)
    for player_id in people:
        players.touch(connection, now, player_id)
        recounts.recount(connection, now, player_id, at_once=share)
    return [player.public for player in people.values() if culprit in (None, player.id)]


def _rate_again(connection: Connection, rated: list[Result], struck: list[Result], at_once: int) -> None:
    """Each player's rating moves by the difference. Later races are not played over, since they involve others."""
    gains = [_gain(result) for result in rated]
    left = [result for result in rated if result not in struck]
    if len(left) > 1:
        ratings.rate(left)
    for result, gain in zip(rated, gains, strict=True):
        if len(left) < 2 or result in struck:
            result.rating_before = result.rating_after = result.sigma_before = result.sigma_after = None
        careers.correct_rating(connection, result)
        if shift := shifts.queue(connection, result.player_id, result.game, result.id, _gain(result) - gain):
            shifts.advance(connection, shift.id, at_once)
        _restate_rating(connection, result)


def _restate_rating(connection: Connection, corrected: Result) -> None:
    """This part of a career cannot wait for the recount, because the player's next race is rated from it."""
    (career,) = careers.in_game(connection, [corrected.player_id], corrected.game).values()
    first, last = careers.first_and_last_rated(connection, corrected.player_id, corrected.game)
    career.races -= corrected.rating_after is None
    career.first_race_at = first.closed_at if first else None
    career.rating, career.sigma = (last.rating_after, last.sigma_after) if last else (None, None)
    careers.save(connection, [career])


def _gain(result: Result) -> int:
    return (result.rating_after or 0) - (result.rating_before or 0)
