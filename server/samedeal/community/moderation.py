"""What the commands and the moderators' page do. `who` is a player's id, as `12` or `#12`, or their name.

`by` is the moderator, or None for a command. What changes nothing is not logged, so each is safe to repeat.

Each is brief, however long a player's history: what it leaves is done by `recounts.sweep`. But finding a guest by name
reads every player, so a caller does that first, with `find_player` in a read.
"""

import re
from typing import get_args

from sqlalchemy import Connection

from samedeal.community import accounts, corrections, names, recounts
from samedeal.community.oversight.authority import check_moderator, check_subject
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.moderation import CaseKind
from samedeal.protocol.typed import room_code
from samedeal.storage.community import careers, held_names, players
from samedeal.storage.community.players import PlayerRow
from samedeal.storage.oversight import cases, log, moderators
from samedeal.storage.oversight.log import LogRow
from samedeal.storage.races import rejudgings, rooms

_IDS_SHOWN = 10
_ABOUT_RESULTS: tuple[CaseKind, ...] = ("result", "copied", "outlier")


def find_player(connection: Connection, who: str) -> Player:
    """A registered name means its owner. Any other must belong to just one guest."""
    key = names.key(who)
    number = re.fullmatch(r"(#?)(\d{1,15})", key)
    numbered = players.by_id(connection, int(number[2])) if number else None
    is_an_id = bool(number and number[1])
    named = None if is_an_id else players.by_name_key(connection, key)
    if numbered and named and numbered.id != named.id:
        raise Refused("bad_name", f"{key} is both an id and a name: say #{numbered.id}, or #{named.id} for the name")
    player = numbered if is_an_id else numbered or named or players.by_id(connection, _only_guest(connection, who))
    if player is None or player.deleted_at is not None:
        raise Refused("not_found", f"no player has the id or the name {who!r}")
    return player.public


def _only_guest(connection: Connection, who: str) -> int:
    found = players.guests_named(connection, names.tidy(who))
    if len(found) > 1:
        ids = ", ".join(f"#{player_id}" for player_id in found[:_IDS_SHOWN])
        raise Refused("bad_name", f"{len(found)} guests are called {who!r}: say which by id, such as {ids}")
    return found[0] if found else 0


def _take_up(connection: Connection, who: str, by: int | None) -> PlayerRow:
    """Lock the player, if the asker may act on them."""
    check_moderator(connection, by)
    player = accounts.lock(connection, find_player(connection, who).id)
    check_subject(connection, by, player.id)
    return player


def promote(connection: Connection, now: int, who: str) -> Player:
    """A guest has no password, and shares their name with anyone, so a guest cannot be a moderator."""
    player = _take_up(connection, who, None)
    if player.name_key is None:
        raise Refused("not_allowed", f"{player.name} (#{player.id}) is a guest: have them set a password first")
    if player.banned_at is not None:
        raise Refused("not_allowed", f"{player.name} (#{player.id}) is banned: unban them first")
    if player.id not in moderators.everyone(connection):
        moderators.add(connection, player.id)
        players.touch(connection, now, player.id)
        log.add(connection, LogRow(now, None, "promote", player.id))
    return player.public


def demote(connection: Connection, now: int, who: str) -> Player:
    player = _take_up(connection, who, None)
    if not moderators.remove(connection, player.id):
        raise Refused("not_found", f"{player.name} (#{player.id}) is not a moderator")
    players.touch(connection, now, player.id)
    log.add(connection, LogRow(now, None, "demote", player.id))
    return player.public


def dismiss(connection: Connection, now: int, case_id: int, *, by: int) -> None:
    """Close a report or a suspicion, and do nothing else."""
    check_moderator(connection, by)
    case = cases.by_id(connection, case_id)
    if case is None or case.player_id == by:
        raise Refused("not_found", "there is no such report or suspicion")
    players.lock(connection, case.player_id)  # before the case, as everything else that closes one does
    if cases.close(connection, now, case_id):
        log.add(connection, LogRow(now, by, "dismiss", case.player_id, case_kind=case.kind))


def ban(connection: Connection, now: int, who: str, *, by: int | None = None) -> Player:
    """Turn the player away and take them off the boards. Their name stays taken, a guest's too."""
    player = _take_up(connection, who, by)
    if player.banned_at is None:
        players.ban(connection, now, player.id)
        held_names.hold_banned(connection, player.id, names.skeletons(player.name))
        cases.close_about(connection, now, player.id, get_args(CaseKind))
        log.add(connection, LogRow(now, by, "ban", player.id))
    recounts.recount(connection, now, player.id)
    return player.public


def unban(connection: Connection, now: int, who: str, *, by: int | None = None) -> Player:
    """Let the player back in, with the tokens, ratings and places that they had."""
    player = _take_up(connection, who, by)
    if player.banned_at is not None:
        players.unban(connection, now, player.id)
        held_names.release_banned(connection, player.id)
        log.add(connection, LogRow(now, by, "unban", player.id))
    recounts.recount(connection, now, player.id)
    return player.public


def mark_program(connection: Connection, now: int, who: str, *, by: int | None = None) -> Player:
    """Make the account a program's, for good. The people who raced it are placed and rated again, as a queue allows."""
    player = _take_up(connection, who, by)
    if not player.program:
        player = players.mark_program(connection, now, player.id)
        cases.close_about(connection, now, player.id, _ABOUT_RESULTS)
        log.add(connection, LogRow(now, by, "mark_program", player.id))
    recounts.recount(connection, now, player.id)
    rejudgings.queue_races_of(connection, player.id)
    return player.public


def rename(connection: Connection, now: int, who: str, typed_name: str, *, by: int | None = None) -> Player:
    """A command's name is exempt from the rules, so the host can name staff as such, or allow a real name."""
    before = _take_up(connection, who, by)
    old_name = held_names.withheld_from(connection, before.id) or before.name
    if by is not None and names.tidy(typed_name) == before.name:
        return before.public
    player = accounts.rename(connection, now, before.id, typed_name)
    if by is None:
        held_names.note_given(connection, player.id, withheld=None)
    if player.name != old_name:
        cases.close_about(connection, now, player.id, ["name"])
        log.add(connection, LogRow(now, by, "rename", player.id, old_name=old_name, new_name=player.name))
    return player


def reset_password(connection: Connection, now: int, who: str, password_hash: str) -> Player:
    """Sign the player out everywhere. A guest becomes registered, which brings back one who has lost their token."""
    player = _take_up(connection, who, None)
    log.add(connection, LogRow(now, None, "reset_password", player.id))
    return accounts.set_password(connection, now, player.id, player.password_hash, password_hash, token="")


def void(connection: Connection, now: int, code: str, who: str | None = None, *, by: int | None = None) -> list[Player]:
    """Strike out one player's result in a race, or everyone's, and return whose. The others are rated without them."""
    check_moderator(connection, by)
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
        check_subject(connection, by, result.player_id)
        careers.mark_void(connection, now, result.attempt_id)
        cases.close_about(connection, now, result.player_id, _ABOUT_RESULTS, result.attempt_id)
        log.add(connection, LogRow(now, by, "void", result.player_id, code=room.public_code))
    corrections.restate(connection, now, room.id, race)
    return [player.public for player in players.lock_each(connection, [result.player_id for result in struck])]
