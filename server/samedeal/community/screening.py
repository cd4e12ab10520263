"""Holds the stored names to the rules, once after each change to them.

A refused name gives way to a stand-in, but is kept. Its player signs in by it, and gets it back if the rules relent.
"""

from contextlib import suppress

from sqlalchemy import Connection

from samedeal.community import accounts, names
from samedeal.community.name_rules import NameRules
from samedeal.community.pacing import gently
from samedeal.protocol.errors import Refused
from samedeal.storage.community import held_names, players
from samedeal.storage.community.held_names import StoredName
from samedeal.storage.database import Database

BATCH = 200


class Screening:
    def __init__(self, database: Database, rules: NameRules) -> None:
        self._database = database
        self._rules = rules
        self._begun = self._over = False

    async def sweep(self) -> None:
        if not self._begun:
            await self._database.write(held_names.begin_screening, self._rules.digest)
            self._begun = True
        while not self._over:
            await gently(self._screen_batch())

    async def _screen_batch(self) -> None:
        after_id = await self._database.read(held_names.screened_up_to, self._rules.digest)
        if after_id is None:
            self._over = True
            return
        batch = await self._database.read(held_names.stored, after_id, BATCH)
        last_id = batch[-1].player_id if len(batch) == BATCH else None
        due = [each for each in batch if each.banned or self._must_change(each)]
        await self._database.write(self._apply, due, after_id, last_id)

    def _must_change(self, stored: StoredName) -> bool:
        if stored.withheld:
            return self._rules.objection(stored.withheld) is None
        return not stored.given and self._rules.objection(stored.name) is not None

    def _apply(
        self, connection: Connection, now: int, due: list[StoredName], after_id: int, last_id: int | None
    ) -> None:
        if not held_names.advance_screening(connection, self._rules.digest, after_id, last_id):
            return
        for stored in due:
            player = players.lock_to_change(connection, stored.player_id)
            if player is None or player.name != stored.name:  # renamed or deleted meanwhile
                continue
            if player.banned_at is not None:  # a ban by an earlier release held no guest's name
                held_names.hold_banned(connection, player.id, names.skeletons(player.name))
            if self._must_change(stored):
                _change(connection, now, stored)


def _change(connection: Connection, now: int, stored: StoredName) -> None:
    if stored.withheld:
        with suppress(Refused):  # someone else has registered it
            accounts.rename(connection, now, stored.player_id, stored.withheld)
    else:
        held_names.note_given(connection, stored.player_id, withheld=stored.name)
        players.rename(connection, now, stored.player_id, names.stand_in(stored.player_id))
