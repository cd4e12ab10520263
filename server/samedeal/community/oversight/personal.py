"""What moderation holds about one player: for their export, and to erase with their account."""

from pydantic import JsonValue
from sqlalchemy import Connection

from samedeal.storage.oversight import cases, log, moderators


def export(connection: Connection, player_id: int) -> dict[str, JsonValue]:
    """Reports about the player are left out, since their time and their chat would tell who made them."""
    reports: list[JsonValue] = [
        {"about": case.kind, "player": case.player_id, "at": case.opened_at, "note": case.note}
        for case in cases.made_by(connection, player_id)
    ]
    done: list[JsonValue] = [
        {"deed": row.deed, "at": row.at, "old_name": row.old_name, "new_name": row.new_name, "code": row.code}
        for row in log.newest(connection, player_id, before=None, limit=None)
        if row.deed != "dismiss"
    ]
    return {"moderator": player_id in moderators.everyone(connection), "reports": reports, "moderation": done}


def erase(connection: Connection, player_id: int) -> None:
    cases.forget(connection, player_id)
    log.forget_names(connection, player_id)
    moderators.remove(connection, player_id)
