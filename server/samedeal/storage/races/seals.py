"""Which of many finished races cannot be replayed yet."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select

from samedeal.kinds import is_sealed
from samedeal.storage.schema.races import rooms, rounds

_BY_PUBLIC_CODE = (
    select(*rooms.c["public_code", "kind", "closed_at", "round_id"], rounds.c.unsealed_at)
    .outerjoin_from(rooms, rounds)
    .where(rooms.c.public_code.in_(bindparam("codes", expanding=True)))
)


def sealed_among(connection: Connection, public_codes: Collection[str]) -> set[str]:
    found = connection.execute(_BY_PUBLIC_CODE, {"codes": list(public_codes)}).all() if public_codes else ()
    return {
        room.public_code
        for room in found
        if is_sealed(room.kind, closed_at=room.closed_at, round_id=room.round_id, unsealed_at=room.unsealed_at)
    }
