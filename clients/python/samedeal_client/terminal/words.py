"""Names, times and results as text. Whatever came over the wire becomes a `Text`, which is never read as markup."""

import re
from collections.abc import Iterable

from rich.text import Text

from samedeal.protocol.base import Player
from samedeal.protocol.rooms import Ending, Room
from samedeal.protocol.typed import one_line

GOLD, MUTED, ALERT, GOOD = "#f2c14e", "#8fb0a0", "#ff8f80", "#7fe0a0"
ENDINGS: dict[Ending, str] = {
    "won": "won",
    "stuck": "out of moves",
    "resigned": "resigned",
    "timeout": "out of time",
    "called": "time called",
}
PROGRAMS_LAST = "Programs are placed after people and bots, unranked and unrated."
WHY_TOO_FAST = (
    "Under 0.2 s a choice is quicker than people are expected to play.",
    "Such a run is kept, but is placed last, on no board, and can only",
    "lose rating. Programs have their own accounts and boards.",
)


def plain(words: str, style: str = "") -> Text:
    """With no control characters, so that it cannot hold an escape sequence either."""
    return Text(one_line(words), style)


def unlinked(words: str, style: str = "") -> Text:
    """For what players write. A terminal makes a live link of anything that looks like an address."""
    return plain(re.sub(r":(?=//)|(?<=www)\.|(?<=mailto):", r"[\g<0>]", one_line(words), flags=re.IGNORECASE), style)


def sentence(words: str, style: str = "") -> Text:
    """The server's messages come without a capital or a full stop."""
    return plain(words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else "."), style)


def name_of(player: Player, width: int = 30, style: str = "") -> Text:
    """With a tag unless the name is reserved. A long name gives way to its tag, and the tag to a program's label."""
    tag = f" {player.kind}" if player.kind != "human" else "" if player.registered else f"#{player.id}"
    label = "" if not player.program else " program" if width >= 12 else " prog"
    name = unlinked(player.name if player.kind == "human" else player.name.removesuffix(tag), style)
    if label and len(name) + len(tag) + len(label) > width:
        tag = ""
    name.truncate(max(width - len(tag) - len(label), 2), overflow="ellipsis")
    return Text.assemble(name, (tag + label, MUTED))


def is_mixed(players: Iterable[Player]) -> bool:
    """Whether people and programs are both among them. A program's ghost is neither."""
    return len({bool(player.program) for player in players if player.kind == "human"}) > 1


def clock(milliseconds: int, *, tenths: bool = False) -> str:
    minutes, seconds = divmod(max(milliseconds, 0) // 1000, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    return f"{whole}.{milliseconds % 1000 // 100}" if tenths else whole


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def labelled(rows: dict[str, Text]) -> Text:
    return Text("\n").join(Text.assemble((f"{label:<8}", MUTED), row) for label, row in rows.items())


def span(seconds: int) -> str:
    for unit, size in ("h", 3600), ("min", 60):
        if seconds % size == 0:
            return f"{seconds // size} {unit}"
    return f"{seconds} s" if seconds < 120 else f"{span(seconds - seconds % 60)} {seconds % 60} s"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def terms(room: Room) -> str:
    """The room's options in a line."""
    options = room.options
    deal = "chosen deal" if options.deal == "chosen" else "winnable deal" if room.proven else "random deal"
    grade = options.deal if options.deal in ("easy", "medium", "hard") else None
    parts = [span(options.time_limit), f"{grade} {deal}" if grade else deal, f"{options.undo} undo"]
    return " · ".join([*parts, "hints" if options.hints else "no hints"])
