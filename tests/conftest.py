import gc
import os
import shutil
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, settings

from samedeal.clock import Clock
from samedeal.storage.drivers.connect import connect
from samedeal.transport.files import load_site
from tests.support.servers import Postgres, Redis
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Collecting garbage as often as Python would takes a tenth of the suite's time."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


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


@pytest.fixture(scope="session", autouse=True)
def files_joined_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("samedeal.transport.http.load_site", cache(load_site))
        yield


async def migrate(url):
    database = connect(url, Clock(ZoneInfo("UTC")))
    await database.migrate()
    await database.close()
    return url


@pytest.fixture(scope="session")
async def sqlite_template(tmp_path_factory):
    """Copying a migrated database is much quicker than migrating another."""
    file = tmp_path_factory.mktemp("template") / "samedeal.db"
    await migrate(f"sqlite:///{file}")
    return file


@pytest.fixture(scope="session")
async def postgres_template(postgres):
    return (await migrate(postgres.new_database())).rpartition("/")[2]


@pytest.fixture
def sqlite_url(tmp_path, sqlite_template):
    return f"sqlite:///{shutil.copy(sqlite_template, tmp_path)}"


@pytest.fixture
def postgres_url(postgres, postgres_template):
    return postgres.new_database(postgres_template)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=["sqlite", "postgres"])
def empty_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/samedeal.db"
    return request.getfixturevalue("postgres").new_database()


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
