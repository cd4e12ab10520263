"""The one class that programs use."""

from samedeal_client.community import Community
from samedeal_client.replays import Replays
from samedeal_client.rooms import Rooms


class Client(Rooms, Replays, Community):
    """One player on one server.

    async with Client("localhost:8000", "Ann") as ann:
        await ann.play_daily("klondike-1")
        await ann.play(ann.table.legal[0])
    """
