"""Quick match. The queue is a table, and any process that has someone waiting does the matching."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

from sqlalchemy import Connection

from samedeal.background import tolerate
from samedeal.clock import SECOND
from samedeal.community.results import matchmaking_rating
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Matching
from samedeal.racing.live.hub import Hub
from samedeal.racing.live.member import Member
from samedeal.racing.rooms.lobby import DEFAULTS, check_room_limit
from samedeal.racing.rooms.state import RoomState, changed, read_state
from samedeal.racing.starter import Starter
from samedeal.storage.community import mutes
from samedeal.storage.races import rooms, seats, tickets
from samedeal.storage.races.tickets import Line, Ticket

FULL_MATCH = 4
SHORT_WAIT = 8 * SECOND
"""How long two or three wait for a full match."""
BOT_OFFER = 15 * SECOND
TICKET_LIFE = 5 * SECOND
OPTIONS = DEFAULTS.model_copy(update={"countdown": 5})
Blocks: TypeAlias = Collection[tuple[int, int]]
"""Who has blocked whom."""
_MATCHED_ELSEWHERE = Refused("seat_taken", "you have been matched in another tab, or on another device")


@dataclass
class _Wait:
    ticket: Ticket
    told: Matching


class Matchmaker:
    def __init__(self, hub: Hub, starter: Starter) -> None:
        self._hub = hub
        self._starter = starter
        self._waits: dict[Member, _Wait] = {}

    async def take_ticket(self, member: Member, game: str, room_limit: int) -> Ticket:
        return await self._hub.database.write(_take_ticket, member.player.id, game, room_limit)

    def wait(self, member: Member, ticket: Ticket) -> Matching:
        told = Matching(game=ticket.game, since=ticket.since, waiting=1, offer_bot=False)
        if member.identity:  # or else they were signed out meanwhile, and the ticket lapses
            self._waits[member] = _Wait(ticket, told)
        return told

    def withdraw(self, member: Member) -> asyncio.Task[object] | None:
        """End the member's wait, if any. Returns the task that takes their ticket away."""
        if not (wait := self._waits.pop(member, None)):
            return None
        return self._hub.background.spawn(tolerate(self._hub.database.write(tickets.remove, wait.ticket.id)))

    async def match(self) -> None:
        now = self._hub.clock.now()
        for member in self._waits:
            if member.is_quiet(now):
                member.ping(now)
        waits = {member: wait for member, wait in self._waits.items() if member.is_there(now)}
        if not waits:
            return
        queue, blocks, made = await self._hub.database.write(_match, [wait.ticket for wait in waits.values()])
        for state in made:
            self._starter.take_up(state)
        by_id = {ticket.id: ticket for ticket in queue}
        forming = [party for line in _lines(queue).values() for party in _parties(line, blocks)]
        party_sizes = {(ticket.player_id, ticket.game): len(party) for party in forming for ticket in party}
        for member, wait in waits.items():
            if self._waits.get(member) is not wait:
                continue
            if room_id := by_id[wait.ticket.id].room_id:
                await self._show_in(member, wait, room_id)
                continue
            waiting = party_sizes[wait.ticket.player_id, wait.ticket.game]
            offer_bot = waiting == 1 and now - wait.ticket.since >= BOT_OFFER
            if (waiting, offer_bot) != (wait.told.waiting, wait.told.offer_bot):
                wait.told = Matching(
                    game=wait.ticket.game, since=wait.ticket.since, waiting=waiting, offer_bot=offer_bot
                )
                member.send(wait.told.encode())

    async def _show_in(self, member: Member, wait: _Wait, room_id: int) -> None:
        database, ticket = self._hub.database, wait.ticket
        state = await database.read(read_state, room_id)
        if not (state and state.seat_of(ticket.player_id)):  # the seat was given up, so the wait goes on
            await database.write(tickets.unassign, ticket.id)
        elif self._waits.get(member) is wait:
            self.withdraw(member)
            if state.room.game == ticket.game:
                self._hub.enter(member, state, state, seated=True)
            else:
                member.send(_MATCHED_ELSEWHERE.as_error().encode())


def matches(line: list[Ticket], now: int, blocks: Blocks = ()) -> list[list[Ticket]]:
    """The parties that are full, or in which two have waited long enough. `line` is oldest first."""
    return [
        party
        for party in _parties(line, blocks)
        if len(party) == FULL_MATCH or sum(now - ticket.since >= SHORT_WAIT for ticket in party) >= 2
    ]


def _parties(line: list[Ticket], blocks: Blocks) -> list[list[Ticket]]:
    """Put whoever has waited longest with those nearest in rating, but nobody with a player whom they have blocked."""
    parties = []
    while line:
        party: list[Ticket] = []
        for ticket in sorted(line, key=lambda ticket: abs(ticket.rating - line[0].rating)):
            if not any(_kept_apart(ticket.player_id, other.player_id, blocks) for other in party):
                party.append(ticket)
            if len(party) == FULL_MATCH:
                break
        parties.append(party)
        placed = {ticket.id for ticket in party}
        line = [ticket for ticket in line if ticket.id not in placed]
    return parties


def _kept_apart(one: int, other: int, blocks: Blocks) -> bool:
    return (one, other) in blocks or (other, one) in blocks


def _lines(queue: list[Ticket]) -> dict[Line, list[Ticket]]:
    """The oldest ticket of each player who has no match yet."""
    lines: dict[Line, dict[int, Ticket]] = {}
    for ticket in queue:
        if not ticket.room_id:
            lines.setdefault(ticket.line, {}).setdefault(ticket.player_id, ticket)
    return {line: list(waiting.values()) for line, waiting in lines.items()}


def _take_ticket(connection: Connection, now: int, player_id: int, game: str, limit: int) -> Ticket:
    """Someone who was matched just before their line dropped is led back to that room."""
    if not (room_id := seats.matched_room(connection, now, player_id, game)):
        check_room_limit(connection, player_id, limit)
    return tickets.add(connection, now, player_id, game, matchmaking_rating(connection, player_id, game), room_id)


def _match(
    connection: Connection, now: int, waiting_here: Collection[Ticket]
) -> tuple[list[Ticket], Blocks, list[RoomState]]:
    """The queue afterwards, and the rooms that were made. Each is dealing, so the sweeper would start it too."""
    tickets.renew(connection, now, waiting_here, stale_before=now - TICKET_LIFE)
    queue, made = tickets.queue(connection), []
    blocks = mutes.blocks_in_queue(connection) if len(queue) > 1 else ()
    for line in _lines(queue):
        for match in matches(_lines(queue).get(line, []), now, blocks):
            room = rooms.add(connection, now, "quick", line.game, OPTIONS)
            for ticket in match:
                seats.add_person(connection, room.id, ticket.player_id, ready=True)
            tickets.assign(connection, [ticket.player_id for ticket in match], room.id)
            made.append(changed(connection, now, rooms.set_dealing(connection, room, True)))
        if made:
            queue = tickets.queue(connection)
    return queue, blocks, made
