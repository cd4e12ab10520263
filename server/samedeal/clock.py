"""The server's time, in milliseconds since 1970, and its days."""

import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
PACE = 0.9995
"""Left to itself the clock runs this much slow, so that a source which has fallen behind catches it up in the end."""


class Clock:
    """Follows a source forwards, and never back. The source is this machine's clock, until `follow` gives another."""

    def __init__(self, zone: ZoneInfo) -> None:
        self.zone = zone
        self._follows_machine = True
        self._origin = machine_time() - _elapsed()

    def now(self) -> int:
        if self._follows_machine:  # asked every time, so that no move is timed as if a laptop had not slept
            self.reach(machine_time())
        return self.reckoned()

    def reckoned(self) -> int:
        """The time, without a new look at the source."""
        return int(self._origin + _elapsed())

    def reach(self, instant: float) -> None:
        """Move on to an instant that is known to have come."""
        origin = instant - _elapsed()
        if origin > self._origin:
            self._origin = origin

    def follow(self, instant: float) -> None:
        """Take a reading of the database's clock. The first replaces this machine's, which may be far out."""
        if self._follows_machine:
            self._follows_machine, self._origin = False, instant - _elapsed()
        self.reach(instant)

    def day_of(self, instant: int) -> date:
        return datetime.fromtimestamp(instant // SECOND, self.zone).date()

    def end_of(self, day: date) -> int:
        """The midnight after a day, which daylight saving can make 23 or 25 hours long."""
        return int(datetime.combine(day + timedelta(days=1), datetime.min.time(), self.zone).timestamp()) * SECOND


def machine_time() -> float:
    """This machine's wall clock, which can be set to anything at any moment."""
    return time.time_ns() / 1_000_000


def _elapsed() -> float:
    return time.monotonic() * SECOND * PACE
