"""Who may moderate whom. It is asked in the transaction that does the work, so a demotion takes effect at once."""

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.storage.oversight import moderators


def check_moderator(connection: Connection, by: int | None) -> None:
    """`by` is None for a command."""
    if by is not None and by not in moderators.serving(connection):
        raise Refused("not_allowed", "only this site's moderators can see or do that")


def check_subject(connection: Connection, by: int | None, player_id: int) -> None:
    """A command may act on anyone."""
    if by is not None and player_id in moderators.everyone(connection):
        whom = "yourself" if player_id == by else "another moderator"
        raise Refused("not_allowed", f"you cannot act on {whom}: the site's host can, with a command")
