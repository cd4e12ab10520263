"""A cursor is a few numbers and a checksum, which ties it to its list and catches one that was cut short."""

import re
from zlib import crc32

from samedeal.protocol.errors import Refused


def write_cursor(listing: str, *numbers: int) -> str:
    body = "_".join(map(str, numbers))
    return f"{body}.{crc32(f'{listing} {body}'.encode()):08x}"


def read_cursor(listing: str, cursor: str, count: int) -> list[int]:
    numbers = [int(number) for number in re.findall(r"-?[0-9]{1,16}", cursor.partition(".")[0])]
    if len(numbers) != count or write_cursor(listing, *numbers) != cursor.strip():
        raise Refused("bad_message", "cursor: it is not the `next` of a page of this list; start again without one")
    return numbers
