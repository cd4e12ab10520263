"""The server's time, in milliseconds since 1970, and its days."""

import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE


class Clock:
    def __init__(self, zone: ZoneInfo) -> None:
        self.zone = zone
        self.offset = 0
        """How far the database's clock is ahead of this machine's, so that every process tells one time."""

    def now(self) -> int:
        return time.time_ns() // 1_000_000 + self.offset

    def day_of(self, instant: int) -> date:
        return datetime.fromtimestamp(instant // SECOND, self.zone).date()

    def end_of(self, day: date) -> int:
        """The midnight after a day, which daylight saving can make 23 or 25 hours long."""
        return int(datetime.combine(day + timedelta(days=1), datetime.min.time(), self.zone).timestamp()) * SECOND
