import subprocess
import sys

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from samedeal.storage.schema import metadata
from tests.faults.ledger import open_database


async def test_the_migrations_make_what_the_models_describe(database_url):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection, opts={"compare_server_default": True}), metadata)

    def shape(connection, now=None):
        """With what Alembic does not compare: primary keys, and the conditions of partial indexes."""
        inspector = inspect(connection)
        return {
            table: (
                inspector.get_pk_constraint(table),
                {
                    index["name"]: {option: str(value) for option, value in index.get("dialect_options", {}).items()}
                    for index in inspector.get_indexes(table)
                },
            )
            for table in metadata.tables
        }

    def remake_from_the_models(connection, now):
        metadata.drop_all(connection)
        metadata.create_all(connection)

    async with open_database(database_url) as database:
        await database.migrate()
        assert await database.read(differences) == []
        migrated = await database.read(shape)
        await database.write(remake_from_the_models)
        assert migrated == await database.write(shape)


MIGRATE_ON_CUE = """
import asyncio, logging, sys, zoneinfo
from samedeal.clock import Clock
from samedeal.storage.drivers.connect import connect

async def main():
    database = connect(sys.argv[1], Clock(zoneinfo.ZoneInfo("UTC")))
    logging.basicConfig(level=logging.INFO, stream=sys.stdout)
    print("ready", flush=True)
    input()
    await database.migrate()
    await database.close()

asyncio.run(main())
"""


def test_processes_that_start_together_migrate_once(database_url):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", MIGRATE_ON_CUE, database_url], **pipes) for _ in range(3)]
    for process in processes:
        assert process.stdout.readline() == "ready\n"
    for process in processes:
        print(file=process.stdin, flush=True)
    logs = [process.communicate(timeout=60)[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], logs
    assert sum("Running upgrade" in log for log in logs) == 1
