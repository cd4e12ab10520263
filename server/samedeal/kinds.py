"""What sets each kind of room apart. A new kind must answer every question here, and is sealed until it does."""

from dataclasses import dataclass
from typing import Literal

from samedeal.protocol.rooms import RoomKind


@dataclass(frozen=True, kw_only=True)
class Policy:
    unranked_because: str | None
    """Why no such room is ever ranked, if that is so."""
    rated: bool
    """Its people race each other, so it takes two to be ranked, and then it moves their ratings."""
    social: bool
    """Everyone in it is told who else is there."""
    strangers: bool
    """Its people did not choose each other, so chat there and in its rematches begins with set phrases."""
    starts_itself: bool
    """It has no host to wait for."""
    rematch: bool
    time_can_be_called: bool
    sealed_until: Literal["room closes", "round closes"]


POLICIES: dict[RoomKind, Policy] = {
    "race": Policy(
        unranked_because=None,
        rated=True,
        social=True,
        strangers=False,
        starts_itself=False,
        rematch=True,
        time_can_be_called=True,
        sealed_until="room closes",
    ),
    "quick": Policy(
        unranked_because=None,
        rated=True,
        social=True,
        strangers=True,
        starts_itself=True,
        rematch=True,
        time_can_be_called=True,
        sealed_until="room closes",
    ),
    "daily": Policy(
        unranked_because=None,
        rated=False,
        social=False,
        strangers=False,
        starts_itself=True,
        rematch=False,
        time_can_be_called=False,
        sealed_until="round closes",
    ),
    "practice": Policy(
        unranked_because="it is practice",
        rated=False,
        social=False,
        strangers=False,
        starts_itself=True,
        rematch=True,
        time_can_be_called=False,
        sealed_until="room closes",
    ),
    "ghost": Policy(
        unranked_because="it is a race against a ghost",
        rated=False,
        social=False,
        strangers=False,
        starts_itself=True,
        rematch=True,
        time_can_be_called=False,
        sealed_until="room closes",
    ),
}


def is_sealed(kind: RoomKind, *, closed_at: int | None, round_id: int | None, unsealed_at: int | None) -> bool:
    """Whether a room's seed, deck and moves are still secret. `unsealed_at` is its round's."""
    if closed_at is None or kind not in POLICIES:
        return True
    if round_id is None and POLICIES[kind].sealed_until == "room closes":
        return False
    return unsealed_at is None
