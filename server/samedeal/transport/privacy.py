"""Who gets into a private site: its members, and whoever has its key or a member's pass."""

import hmac
import logging
from collections.abc import Collection

from sqlalchemy import Connection

from samedeal.clock import MINUTE
from samedeal.community.guests import recognise
from samedeal.protocol.errors import Refused
from samedeal.protocol.typed import pass_in, plain_key
from samedeal.racing.live.member import Member
from samedeal.settings import Settings
from samedeal.storage.community import players, secret
from samedeal.storage.database import Database
from samedeal.transport.limits import Limits

OPEN_REQUESTS = ("hello", "sign_in", "visit", "ping")
"""All that a stranger may send. Every other request is closed, whenever it was added."""
GUESSERS = 10
"""The whole site bears as many wrong keys as this many addresses may try."""
log = logging.getLogger(__name__)


def keep_out() -> Refused:
    return Refused("not_allowed", "this site is private: it takes the site key, or a member's invitation link")


def _lapsed() -> Refused:
    return Refused("not_allowed", "that invitation no longer works: ask for a new link, or for the site key")


class Privacy:
    """A pass is a member's id, signed together with the key.

    The signature needs the site's secret too, so nobody can try keys against a link at home.
    """

    def __init__(self, settings: Settings, database: Database, limits: Limits) -> None:
        self.is_private = settings.site_key is not None
        self.key = plain_key(settings.site_key.get_secret_value()) if settings.site_key else ""
        """As `plain_key` gives it. Empty on a public site."""
        self._secret = b""
        self._database = database
        guesses = settings.key_guesses_per_minute
        self._per_address = limits.throttle(guesses, MINUTE, "wrong site keys from your address")
        self._per_site = limits.throttle(guesses * GUESSERS, MINUTE, "wrong site keys on this site")
        self._invited: dict[Member, int] = {}
        """The visitors who came with a pass, and whose it was."""

    async def load(self) -> None:
        if self.is_private:
            self._secret = (await self._database.write(secret.read_or_make)).encode()

    def pass_of(self, player_id: int) -> str | None:
        return f"pass-{player_id}-{self._sign(f'{player_id} {self.key}')[:24]}" if self.is_private else None

    async def admit(self, visitor: Member, address: str, typed: str | None) -> None:
        """Let a socket in by the key or a pass. With neither, it must be in already."""
        if not self.is_private:
            return
        if typed is None:
            if visitor.is_stranger:
                raise keep_out()
            return
        inviter = await self.check(address, typed)
        if visitor.identity is None:
            visitor.may_visit = True
            self._invited.pop(visitor, None)
            if inviter is not None:
                self._invited[visitor] = inviter

    def note_member(self, member: Member, *, is_new: bool) -> None:
        """From now on the socket is in only for as long as it is a player's."""
        member.may_visit = not self.is_private
        if (inviter := self._invited.pop(member, None)) and is_new:
            log.info("a new player came by invitation", extra={"player": member.player.id, "inviter": inviter})

    async def check(self, address: str, typed: str) -> int | None:
        """Refuses all but the key and a good pass. Returns whose pass it is."""
        if not (shown := pass_in(typed)):
            self._check_key(address, plain_key(typed))
            return None
        # A pass is too long to guess, so it is not throttled, and no stranger can hold up an invited friend.
        inviter = int(shown.split("-")[1])
        is_genuine = hmac.compare_digest(shown, self.pass_of(inviter) or "")
        if not is_genuine or inviter in await self._database.read(_gone, [inviter]):
            raise _lapsed()
        return inviter

    async def pass_for_token(self, token: str) -> str | None:
        """Refuses a token that is no member's."""
        return self.pass_of((await self._database.read(recognise, token)).id)

    async def sweep(self) -> None:
        """Put out the visitors whose inviter has been banned or deleted."""
        self._invited = {visitor: inviter for visitor, inviter in self._invited.items() if not visitor.closed}
        if not self._invited:
            return
        gone = await self._database.read(_gone, set(self._invited.values()))
        for visitor in [visitor for visitor, inviter in self._invited.items() if inviter in gone]:
            del self._invited[visitor]
            visitor.may_visit = False
            visitor.send(_lapsed().as_error().encode())

    def _check_key(self, address: str, key: str) -> None:
        if not key:
            raise keep_out()
        # Past the limit the right key is refused too, or the guessing could go on.
        self._per_address.check(address, 1)
        self._per_site.check(None, 1)
        if not hmac.compare_digest(self._sign(key), self._sign(self.key)):  # signed, so that both are of one length
            self._per_address.take(address, 1)
            self._per_site.take(None, 1)
            raise Refused("not_allowed", "that is not this site's key")

    def _sign(self, text: str) -> str:
        return hmac.new(self._secret, text.encode(), "sha256").hexdigest()


def _gone(connection: Connection, player_ids: Collection[int]) -> set[int]:
    return set(player_ids) - players.listed_among(connection, player_ids)
