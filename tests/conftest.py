import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.servers import Postgres, Redis
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_dotenv(monkeypatch):
    """A `.env` in the checkout may name a real site's database."""
    monkeypatch.setattr("samedeal.cli.environment.DOTENV", Path(os.devnull))


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/samedeal.db"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, sqlite_url):
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def site(database_url):
    """A server in this process, on each database in turn, with a clock that moves only when told to."""
    async with Site(database_url) as running:
        yield running


@pytest.fixture
async def lite(sqlite_url):
    """The same on SQLite alone, for tests in which storage plays no part."""
    async with Site(sqlite_url) as running:
        yield running
