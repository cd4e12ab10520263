"""PostgreSQL's advisory locks. They share one space of numbers, so every one is listed here."""

from enum import IntEnum, unique


@unique
class Lock(IntEnum):
    MIGRATION = 0x5A3EDEA1
    CLAIM = 0x5A3EDEA2
    QUICK_MATCH = 0x5A3EDEA3
