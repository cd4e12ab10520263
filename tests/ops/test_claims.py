"""Which processes may share a database."""

import asyncio
from contextlib import nullcontext

import asyncpg
import pytest

from samedeal.storage.drivers import claim as claims
from samedeal.storage.drivers.claim import Claimed, claim
from samedeal.storage.drivers.connect import parse_url


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(claims, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(claims, "RENEW_SECONDS", 0.05)


@pytest.mark.parametrize("first_alone", [False, True])
@pytest.mark.parametrize("second_alone", [False, True])
async def test_only_processes_with_a_bus_share(database_url, first_alone, second_alone):
    url = parse_url(database_url)
    async with claim(url, alone=first_alone):
        with pytest.raises(Claimed) if first_alone or second_alone else nullcontext():
            async with claim(url, alone=second_alone):
                pass


async def test_a_claim_is_taken_again_when_postgres_has_dropped_it(postgres):
    url = postgres.new_database()
    holder = (
        "SELECT pid FROM pg_locks JOIN pg_database ON oid = database"
        " WHERE locktype = 'advisory' AND datname = current_database()"
    )
    operator = await asyncpg.connect(url)
    async with claim(parse_url(url), alone=True), asyncio.timeout(30):
        first = await operator.fetchval(holder)
        assert await operator.fetchval("SELECT pg_terminate_backend($1)", first)
        while await operator.fetchval(holder) in (None, first):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    await operator.close()
