"""What a closed room does to ratings and leaderboards."""

from sqlalchemy import Connection

from samedeal.storage.rooms import RoomRow
from samedeal.storage.seats import SeatRow


def record_results(connection: Connection, now: int, room: RoomRow, people: list[SeatRow]) -> None:
    """Called once for every room, inside the transaction that closes it."""


def matchmaking_rating(connection: Connection, player_id: int, game: str) -> int:
    return 1500
