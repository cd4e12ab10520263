"""Tells other processes what has happened. Anything on it may be lost: it only hurries things."""

from samedeal.bus.base import Bus, LocalBus
from samedeal.bus.events import Changed, Event, Report, Said, SeatReport

__all__ = ["Bus", "Changed", "Event", "LocalBus", "Report", "Said", "SeatReport"]
