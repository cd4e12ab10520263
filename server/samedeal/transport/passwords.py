"""Checks and hashes passwords: throttled, a few at a time, and off the event loop."""

import asyncio

from samedeal.clock import HOUR, MINUTE
from samedeal.community import passwords
from samedeal.protocol.errors import Refused
from samedeal.settings import Settings
from samedeal.storage.community.players import PlayerRow
from samedeal.transport.limits import Limits

AT_ONCE = 2


class Passwords:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._hashing = asyncio.Semaphore(AT_ONCE)
        self.per_address = limits.throttle(settings.sign_ins_per_hour, HOUR, "sign-ins from your address")
        self._per_guesser = limits.throttle(settings.guesses_per_minute, MINUTE, "tries at this password")
        self._per_account = limits.throttle(settings.guesses_per_account, MINUTE, "tries at this account")

    async def check(self, address: str, player: PlayerRow, typed: str | None) -> None:
        """A guest has no password to get wrong."""
        if player.password_hash is None:
            return
        if typed is None:
            raise Refused("wrong_password", "this needs your present password")
        if not await self.matches(address, player, typed):
            raise Refused("wrong_password", "that is not the password")

    async def matches(self, address: str, player: PlayerRow, typed: str) -> bool:
        """Every call is a guess, and is throttled as one."""
        if player.password_hash is None:
            return False
        # The guesser's own limit comes first and is the smaller, so one stranger cannot use up the owner's tries.
        self._per_guesser.spend((address, player.id))
        self._per_account.spend(player.id)
        async with self._hashing:
            return await asyncio.to_thread(passwords.matches, player.password_hash, typed)

    async def hash(self, typed: str) -> str:
        async with self._hashing:
            return await asyncio.to_thread(passwords.hash_password, typed)
