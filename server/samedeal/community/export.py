"""Everything that is stored about a player, except what would give away a deal that is still being played."""

from datetime import date

from pydantic import JsonValue
from sqlalchemy import Connection

from samedeal.community import profiles
from samedeal.community.oversight import personal
from samedeal.protocol.session import Export
from samedeal.storage.community import groups, held_names, history, mutes, players
from samedeal.storage.community.history import Past
from samedeal.storage.races import agreements, journal, rooms, rounds
from samedeal.storage.races.entry import timed_moves

PAGE_ATTEMPTS = 100
PAGE_MOVES = 10_000
"""Keeps a page well inside a socket's write buffer."""


def export_page(connection: Connection, player_id: int, cursor: str | None, today: date) -> Export:
    page = Export(account=None if cursor else _account(connection, player_id, today), attempts=[])
    found, moves = profiles.attempts_after(connection, player_id, cursor, PAGE_ATTEMPTS + 1), 0
    for past in found:
        page.attempts.append(_attempt(connection, past))
        moves += past.moves
        if past is not found[-1] and (len(page.attempts) == PAGE_ATTEMPTS or moves >= PAGE_MOVES):
            page.next = profiles.cursor_after(player_id, past)
            break
    return page


def _account(connection: Connection, player_id: int, today: date) -> dict[str, JsonValue]:
    profile = profiles.profile(connection, player_id, None, today)
    return {
        **profile.model_dump(mode="json", include={"player", "since", "games"}, exclude_none=True),
        **personal.export(connection, player_id),
        "devices": [{"signed_in_at": at} for at in players.token_dates(connection, player_id)],
        "groups": [group.model_dump() for group in groups.of_player(connection, player_id)],
        "withheld_name": held_names.withheld_from(connection, player_id),
        "mutes": [each.model_dump(exclude_none=True) for each in mutes.of_player(connection, player_id)],
        "agreed_to_chat_in": [*agreements.of_player(connection, player_id)],
        "unfinished": [{"code": code, "game": game} for code, game in history.unfinished(connection, player_id)],
    }


def _attempt(connection: Connection, past: Past) -> dict[str, JsonValue]:
    summary = profiles.describe(connection, past).model_dump(mode="json", exclude_none=True)
    room = rooms.by_id(connection, past.room_id)
    assert room
    if rounds.keeps_sealed(connection, room):
        return summary | {"sealed": True}
    moves = timed_moves(journal.load_run(connection, past.id))
    return summary | {
        "started_at": room.starts_at,
        **room.options.model_dump(include={"time_limit", "undo", "hints"}),
        **({"seed": room.deal.seed} if room.deal.seed else {}),
        "deck": " ".join(room.deal.cards),
        "moves": " ".join(move for _, move in moves),
        "times": [at for at, _ in moves],
    }
