"""The work between a room's start and its countdown: finding the deal, and playing out the bots."""

import asyncio
import secrets

from samedeal.clock import SECOND
from samedeal.protocol.errors import Refused
from samedeal.racing.deals.pool import DealPool
from samedeal.racing.entries import bot_run
from samedeal.racing.live.hub import Hub
from samedeal.racing.rooms import starting
from samedeal.racing.rooms.state import RoomState
from samedeal.racing.workers import Workers


class Starter:
    def __init__(self, hub: Hub, pool: DealPool, workers: Workers) -> None:
        self._hub = hub
        self._pool = pool
        self._workers = workers
        self._under_way: set[int] = set()

    def take_up(self, state: RoomState) -> None:
        """Work on the room if it is dealing. Several processes may, and the first to finish starts it."""
        if state.room.dealing and state.room.id not in self._under_way:
            self._under_way.add(state.room.id)
            self._hub.background.spawn(self._deal(state))

    async def _deal(self, state: RoomState) -> None:
        hub, room = self._hub, state.room
        try:
            ready = await hub.database.write(starting.ready_deal, room)
            deal = ready or await self._pool.find(room.game, room.options.deal)
            bots, limit = {seat.id: seat.bot for seat in state.seats if seat.bot}, room.options.time_limit * SECOND
            jobs = (
                self._workers.run(bot_run, room.game, deal.cards, level, secrets.token_hex(), limit)
                for level in bots.values()
            )
            runs = dict(zip(bots, await asyncio.gather(*jobs), strict=True))
            await hub.change(starting.finish_dealing, state, deal, runs)
        except Exception as error:
            if not room.policy.starts_itself:  # or else the sweeper tries again
                await hub.change(starting.stop_dealing, room.id)
                failure = Refused("unavailable", "the server could not deal this race: try again")
                hub.tell(room, error if isinstance(error, Refused) else failure)
            raise  # for the log
        finally:
            self._under_way.remove(room.id)
