"""Results made to order. The journal is written directly, and the room is then closed as any other is."""

from samedeal.clock import SECOND
from samedeal.deal import Deal
from samedeal.racing.rooms import lobby, results
from samedeal.storage.database import clock_of
from samedeal.storage.races import journal, rooms, seats
from samedeal.storage.races.entry import Entry
from tests.support.wire import Guest

GAME = "klondike-1"
DAY = 24 * 60 * 60
WIN, LOSS = (52, 90 * SECOND), (7, 30 * SECOND)


def play_out(connection, now, scores, kind="race", game=GAME, **options):
    """`scores` has the cards and the time of each player's id. Returns the room's state."""
    day = clock_of(connection).day_of(now) if kind == "daily" else None
    options = lobby.DEFAULTS.model_copy(update={"countdown": 0} | options)
    room = rooms.start(connection, now, rooms.add(connection, now, kind, game, options, day=day), Deal("made to order"))
    for player_id in scores:
        if day:
            seats.add_daily(connection, room.id, player_id, game, day)
        else:
            seats.add_person(connection, room.id, player_id)
    seats.deal_in(connection, room.id, list(scores))
    for seat in seats.in_room(connection, room.id):
        cards, time = scores[seat.player_id]
        ending = "won" if cards == 52 else "resigned"
        journal.append(connection, [Entry(seat.id, 1, time, "d", cards, 0, ending)])
    return results.settle(connection, now, room.id, None, fair_play=False)


async def race(site, scores, **columns):
    """The same for guests. Returns the room's code."""
    state = await site.database.write(play_out, {guest.id: score for guest, score in scores.items()}, **columns)
    return state.room.code


async def beat(site, winner, *losers, times=1):
    for _ in range(times):
        code = await race(site, {winner: WIN} | dict.fromkeys(losers, LOSS))
    return code


async def board(guest, kind, figure, **fields):
    """Each row's rank, name and one figure."""
    page = await guest.ask("leaderboard", board=kind, **{"game": GAME} | fields)
    return [(row["rank"], row["player"]["name"], row[figure]) for row in page["rows"]]


async def figures(guest, game=GAME):
    """The guest's own profile in one game."""
    return next(each for each in (await guest.ask("profile"))["games"] if each["game"] == game)


async def visiting(site, node=0):
    """A socket with no name. It closes with the site."""
    visitor = await Guest.connect(site.urls[node])
    await visitor.ask("visit")
    return visitor
