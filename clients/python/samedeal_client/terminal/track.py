"""Everyone's progress, best first."""

from rich.text import Text

from samedeal.engine import CARDS
from samedeal.protocol.rooms import Seat
from samedeal_client.terminal.words import ALERT, GOLD, GOOD, MUTED, name_of

MINE, THEIRS, ROAD = "#6b5514", "#1f5a42", "#12291f"


def track(seats: list[Seat], me: int | None, width: int, height: int) -> Text:
    """If they do not all fit: the leaders, and the player between their neighbours."""
    order = sorted(seats, key=lambda seat: (seat.place is None, seat.place))
    rows = [_row(seat, seat.id == me, width) for seat in order]
    if len(rows) > height:
        mine = next((index for index, seat in enumerate(order) if seat.id == me), 0)
        rows = _shorten(rows, mine, max(height, 6))
    return Text("\n\n" if 2 * len(rows) <= height else "\n", no_wrap=True).join(rows)


def _shorten(rows: list[Text], mine: int, height: int) -> list[Text]:
    def gap(count: int) -> list[Text]:
        return [Text(f"   … {count} more", MUTED)] if count else []

    if mine < height - 2:
        return rows[: height - 1] + gap(len(rows) - height + 1)
    near, below = rows[mine - 1 : mine + 2], gap(len(rows[mine + 2 :]))
    leaders = height - len(near) - len(below) - 1
    return rows[:leaders] + gap(mine - 1 - leaders) + near + below


def _row(seat: Seat, is_me: bool, width: int) -> Text:
    count = Text(" absent", MUTED) if seat.absent else Text.assemble(_mark(seat), f"{seat.cards:>3}")
    name = name_of(seat, width - 3 - len(count), f"bold {GOLD}" if is_me else "")
    name.truncate(width - 3 - len(count), pad=True)
    row = Text.assemble((f"{seat.place or '':>2}", MUTED), "▸" if is_me else " ", name, count)
    row.stylize(f"on {ROAD}")
    row.stylize(f"on {MINE if is_me else THEIRS}", 0, -(-width * seat.cards // len(CARDS)))
    return row


def _mark(seat: Seat) -> tuple[str, str]:
    if seat.too_fast:
        return "»", MUTED
    if seat.ending:
        return ("✓", GOOD) if seat.ending == "won" else ("■", MUTED)
    return ("!", ALERT) if seat.called_until else (" ", "") if seat.online else ("○", ALERT)
