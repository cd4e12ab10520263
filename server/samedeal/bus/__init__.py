"""Tells other processes what has happened. Anything on it may be lost: it only hurries things."""

from samedeal.bus.base import Bus, LocalBus
from samedeal.bus.events import Attendance, Changed, ChatLine, Connected, Event, Report, Said, SeatReport

__all__ = ["Attendance", "Bus", "Changed", "ChatLine", "Connected", "Event", "LocalBus", "Report", "Said", "SeatReport"]
