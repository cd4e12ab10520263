"""A host begins with nothing, so here the databases are not migrated beforehand."""

import pytest


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/samedeal.db"


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()
