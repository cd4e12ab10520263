"""Moderators, and wins with real lines, made to order."""

from samedeal.clock import SECOND
from samedeal.community import moderation
from samedeal.community.oversight.suspicions import SETTLING
from samedeal.storage.community import players
from tests.support.wire import Guest

PACE = 1.5


async def appoint(site, name="Mo", **hello):
    moderator = await site.guest(name, **hello)
    await site.database.write(players.register, moderator.id, name.lower())  # without the cost of hashing a password
    await site.database.write(moderation.promote, name)
    return moderator


async def program(site, name):
    guest = await Guest.connect(site.url)
    await guest.ask("hello", name=name, program=True)
    return guest


async def play(site, guest, line, seconds=PACE):
    """The line takes that long a move."""
    site.clock.instant += round(seconds * len(line) * SECOND)
    await guest.play(*line)


async def win_daily(site, guest, line, seconds=PACE):
    await guest.send("play_daily", game="klondike-1")
    code = (await guest.expect("board"))["code"]
    await play(site, guest, line, seconds)
    return await guest.until_room(code=code, phase="finished")


async def waiting(site, moderator):
    """Once every result so far has been screened."""
    await site.advance(SETTLING / SECOND)
    return (await moderator.ask("cases"))["rows"]


def summary(cases):
    return [(case["kind"], case["subject"]["player"]["name"]) for case in cases]


async def deeds(moderator, **fields):
    """Oldest first."""
    rows = (await moderator.ask("moderation_log", **fields))["rows"]
    return [(row.get("moderator", {}).get("name"), row["deed"], row["player"]["name"]) for row in reversed(rows)]
