"""The secret that all of a private site's processes share."""

import secrets

from sqlalchemy import Connection, select

from samedeal.storage.database import upsert
from samedeal.storage.schema.site import site_secret


def read_or_make(connection: Connection, now: int) -> str:
    first = {"id": 1, "secret": secrets.token_hex(32)}
    connection.execute(upsert(connection, site_secret).on_conflict_do_nothing(), first)
    return str(connection.scalar(select(site_secret.c.secret)))
