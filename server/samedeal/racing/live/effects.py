"""What a live room or series wants done. They do no I/O: they return these, and the hub carries them out."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from samedeal.bus import Event
from samedeal.racing.live.member import Member
from samedeal.storage.races.rooms import RoomRow


class Send(NamedTuple):
    to: Sequence[Member]
    frame: bytes


class Ping(NamedTuple):
    member: Member


class Publish(NamedTuple):
    event: Event


class Wake(NamedTuple):
    """Call `tick` soon."""


class DealCards(NamedTuple):
    """Deal these members in, and give each their attempt."""

    room_id: int
    members: list[Member]


class LoadScripts(NamedTuple):
    room_id: int


class Settle(NamedTuple):
    """Have SQL do whatever is due in the room. This also keeps a lobby from expiring."""

    room_id: int


class HandOver(NamedTuple):
    room: RoomRow
    heir: int


Effect: TypeAlias = Send | Ping | Publish | Wake | DealCards | LoadScripts | Settle | HandOver
