"""What moderators read. Races are named by their public codes alone, and no seed, deck or move is read here."""

import re

from sqlalchemy import Connection

from samedeal.community import names, profiles
from samedeal.community.cursors import read_cursor, write_cursor
from samedeal.community.oversight.authority import check_moderator
from samedeal.protocol.base import Player
from samedeal.protocol.community import PastAttempt
from samedeal.protocol.errors import Refused
from samedeal.protocol.moderation import (
    Case,
    Cases,
    FoundPlayers,
    KeptLine,
    LogEntry,
    ModerationLog,
    PlayerFile,
    Subject,
)
from samedeal.protocol.typed import one_line
from samedeal.storage.community import held_names, history, players
from samedeal.storage.community.history import Past
from samedeal.storage.community.players import PlayerRow
from samedeal.storage.oversight import cases, log, moderators
from samedeal.storage.oversight.cases import CaseRow

PAGE = 20


def waiting(connection: Connection, asker: int) -> Cases:
    """A moderator never learns who has reported them."""
    check_moderator(connection, asker)
    staff = moderators.everyone(connection)
    rows = [_case(connection, case, staff) for case in cases.oldest_open(connection, PAGE, but_about=asker)]
    return Cases(rows=rows, waiting=cases.count_open(connection, but_about=asker))


def _case(connection: Connection, case: CaseRow, staff: set[int]) -> Case:
    chat = cases.chat_of(connection, case.id)
    result, original = (
        history.by_id(connection, each) if each else None for each in (case.attempt_id, case.original_id)
    )
    named = {case.player_id, case.reporter_id, original.player_id if original else None}
    people = moderators.players_by_id(connection, named | {said.player_id for said in chat})
    return Case(
        id=case.id,
        kind=case.kind,
        at=case.opened_at,
        subject=_subject(connection, people[case.player_id], staff),
        name=case.name,
        reporter=_shown(people[case.reporter_id]) if case.reporter_id else None,
        note=case.note,
        chat=[
            KeptLine(
                player=_shown(people[said.player_id]),
                text=said.text,
                at=said.at,
                reported=(said.player_id, said.at) == (case.player_id, case.said_at),
            )
            for said in chat
        ],
        result=_result(connection, result) if result else None,
        original_player=_shown(people[original.player_id]) if original else None,
        original=_result(connection, original) if original else None,
        obvious=case.obvious,
        field_time=case.field_time,
    )


def find(connection: Connection, asker: int, typed: str) -> FoundPlayers:
    check_moderator(connection, asker)
    key = names.key(typed)
    number = re.fullmatch(r"(#?)([0-9]{1,15})", key)
    numbered = players.by_id(connection, int(number[2])) if number else None
    found = [numbered] if numbered and numbered.deleted_at is None else []
    if key and not (number and number[1]):
        found += [each for each in moderators.search(connection, one_line(typed), key, PAGE + 1) if each != numbered]
    staff = moderators.everyone(connection)
    return FoundPlayers(rows=[_subject(connection, player, staff) for player in found[:PAGE]], more=len(found) > PAGE)


def player_file(connection: Connection, asker: int, player_id: int, cursor: str | None) -> PlayerFile:
    check_moderator(connection, asker)
    player = players.by_id(connection, player_id)
    if player is None or player.deleted_at is not None:
        raise Refused("not_found", "there is no such player, or they have deleted their account")
    found = profiles.attempts_after(connection, player_id, cursor, PAGE + 1)
    return PlayerFile(
        subject=_subject(connection, player, moderators.everyone(connection)),
        rows=[_result(connection, past) for past in found[:PAGE]],
        next=profiles.cursor_after(player_id, found[PAGE - 1]) if len(found) > PAGE else None,
    )


def log_page(connection: Connection, asker: int, player_id: int | None, cursor: str | None) -> ModerationLog:
    check_moderator(connection, asker)
    listing = f"log {player_id}"
    before = read_cursor(listing, cursor, 1)[0] if cursor else None
    found = log.newest(connection, player_id, before=before, limit=PAGE + 1)
    people = moderators.players_by_id(connection, {each for row in found for each in (row.player_id, row.moderator_id)})
    rows = [
        LogEntry(
            **vars(row),
            moderator=_shown(people[row.moderator_id]) if row.moderator_id else None,
            player=_shown(people[row.player_id]),
            case=row.case_kind,
        )
        for row in found[:PAGE]
    ]
    return ModerationLog(rows=rows, next=write_cursor(listing, rows[-1].id) if len(found) > PAGE else None)


def _result(connection: Connection, past: Past) -> PastAttempt:
    return profiles.describe(connection, past._replace(code=past.public_code))


def _shown(player: PlayerRow) -> Player:
    """Here only the deleted are gone, since the banned still have a file."""
    return player.public.model_copy(update={"gone": player.deleted_at is not None or None})


def _subject(connection: Connection, player: PlayerRow, staff: set[int]) -> Subject:
    return Subject(
        player=_shown(player),
        since=player.created_at,
        banned=player.banned_at is not None,
        moderator=player.id in staff,
        withheld_name=held_names.withheld_from(connection, player.id),
    )
