"""Play Samedeal from asyncio. The client reconnects and resends by itself, so that no move is lost or doubled."""

from samedeal_client.address import Address
from samedeal_client.client import Client
from samedeal_client.errors import SamedealError
from samedeal_client.events import Event, Events, Offline, Online
from samedeal_client.table import Table

__all__ = ["Address", "Client", "Event", "Events", "Offline", "Online", "SamedealError", "Table"]
