"""Quick match. The queue is a table, and any process that has someone waiting does the matching."""

import asyncio
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection

from samedeal.clock import SECOND
from samedeal.community.results import matchmaking_rating
from samedeal.protocol.rooms import Matching
from samedeal.racing.hub import Hub
from samedeal.racing.lobby import check_room_limit, new_room
from samedeal.racing.member import Member
from samedeal.racing.starting import Starter
from samedeal.racing.state import read_state
from samedeal.storage.races import seats, tickets
from samedeal.storage.races.tickets import Ticket

TABLE = 4
SHORT_WAIT = 8 * SECOND
"""How long two or three wait for a full table."""
BOT_OFFER = 15 * SECOND
TICKET_LIFE = 5 * SECOND
COUNTDOWN = 5


@dataclass
class _Waiter:
    member: Member
    told: Matching


class Matchmaker:
    def __init__(self, hub: Hub, starter: Starter) -> None:
        self._hub = hub
        self._starter = starter
        self._waiting: dict[int, _Waiter] = {}

    async def join(self, member: Member, game: str) -> Matching:
        limit = self._hub.settings.cap(self._hub.settings.rooms_per_player)
        since = await self._hub.database.write(_queue, member.player.id, game, limit)
        told = Matching(game=game, since=since, waiting=1, offer_bot=False)
        self._waiting[member.player.id] = _Waiter(member, told.model_copy())
        return told

    def withdraw(self, member: Member) -> asyncio.Task[object] | None:
        """End the member's wait, if any. Returns the task that takes their ticket away."""
        waiter = self._waiting.get(member.identity.id) if member.identity else None
        if not waiter or waiter.member is not member:
            return None
        del self._waiting[member.player.id]
        return self._hub.background.spawn(self._hub.database.write(tickets.remove, [member.player.id]))

    async def match(self) -> None:
        if not self._waiting:
            return
        queue, made = await self._hub.database.write(_match, list(self._waiting))
        waiting, now = Counter(ticket.game for ticket in queue if not ticket.room_id), self._hub.clock.now()
        for ticket in queue:
            if not (waiter := self._waiting.get(ticket.player_id)):
                continue
            if ticket.room_id:
                await self._seat(waiter.member, ticket.room_id)
                continue
            news = Matching(
                game=ticket.game,
                since=ticket.since,
                waiting=waiting[ticket.game],
                offer_bot=now - ticket.since >= BOT_OFFER,
            )
            if news != waiter.told:
                waiter.told = news
                waiter.member.send(news.encode())
        # A ticket lapses if this process could not reach the database for a while.
        for player_id in self._waiting.keys() - {ticket.player_id for ticket in queue}:
            if (waiter := self._waiting.get(player_id)) and now - waiter.told.since > TICKET_LIFE:
                await self.join(waiter.member, waiter.told.game)
        for room_id in made:
            self._hub.background.spawn(self._starter.start(room_id, None))

    async def _seat(self, member: Member, room_id: int) -> None:
        state = await self._hub.database.read(read_state, room_id)
        if state and self.withdraw(member):
            await self._hub.enter(member, state)


def tables(queue: list[Ticket], now: int) -> list[list[Ticket]]:
    """Seat whoever has waited longest with those nearest in rating. `queue` is one game's, oldest first."""
    made = []
    while len(queue) >= TABLE or (len(queue) >= 2 and now - queue[1].since >= SHORT_WAIT):
        table = sorted(queue, key=lambda ticket: abs(ticket.rating - queue[0].rating))[:TABLE]
        made.append(table)
        queue = [ticket for ticket in queue if ticket not in table]
    return made


def _queue(connection: Connection, now: int, player_id: int, game: str, limit: int) -> int:
    check_room_limit(connection, player_id, limit)
    tickets.add(connection, now, player_id, game, matchmaking_rating(connection, player_id, game))
    return now


def _match(connection: Connection, now: int, waiting_here: Collection[int]) -> tuple[list[Ticket], list[int]]:
    """The queue afterwards, and the rooms that were made."""
    queue = tickets.renew(connection, now, waiting_here, stale_before=now - TICKET_LIFE)
    rooms_by_player: dict[int, int] = {}
    for game in {ticket.game for ticket in queue}:
        for table in tables([ticket for ticket in queue if ticket.game == game and not ticket.room_id], now):
            player_ids = [ticket.player_id for ticket in table]
            room = new_room(connection, now, "quick", game, host_id=player_ids[0], countdown=COUNTDOWN)
            for player_id in player_ids:
                seats.add(connection, room.id, player_id=player_id, ready=True)
                rooms_by_player[player_id] = room.id
            tickets.assign(connection, player_ids, room.id)
    seated = [ticket._replace(room_id=rooms_by_player.get(ticket.player_id, ticket.room_id)) for ticket in queue]
    return seated, list(set(rooms_by_player.values()))
