"""PostgreSQL behind a pooler."""

import shutil
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import text

from samedeal.storage.drivers.claim import Claimed, claim
from samedeal.storage.drivers.connect import parse_url
from samedeal.storage.drivers.postgres import run_exclusively
from tests.faults.ledger import open_database
from tests.ops.command import command, refused_start
from tests.support.deals import RISING
from tests.support.servers import Postgres, Samedeal, Server, find_program
from tests.support.wire import Guest, start_race


class PgBouncer(Server):
    """With its default settings, but for those given."""

    user = Postgres.user

    def __init__(self, postgres, **settings):
        self.program = find_program("pgbouncer", also=[Path("/usr/sbin")])
        super().__init__()
        self.database_url = postgres.new_database().replace(f":{postgres.port}/", f":{self.port}/")
        settings |= {"listen_addr": self.host, "listen_port": self.port, "unix_socket_dir": "", "auth_type": "any"}
        lines = ["[databases]", f"* = host={postgres.host} port={postgres.port} user=samedeal", "[pgbouncer]"]
        (self.folder / "ini").write_text("\n".join([*lines, *(f"{key} = {value}" for key, value in settings.items())]))
        if self.user:
            shutil.chown(self.folder, self.user)

    def command(self):
        return [self.program, "ini"]


def timeouts(connection):
    return [connection.scalar(text(f"SHOW {name}_timeout")) for name in ("idle_in_transaction_session", "lock")]


async def test_a_site_runs_through_session_mode_and_comes_back_after_a_kill(postgres):
    with PgBouncer(postgres) as pooler, Samedeal(database_url=pooler.database_url) as server:
        ann = await Guest.arrive(server.url, "Ann")
        code = await start_race(ann, game="sir-tommy", deck=RISING)
        await ann.play("w>f", "w>f")
        with pytest.raises(Claimed):
            async with claim(parse_url(pooler.database_url), alone=True):
                pass
        server.kill()
        ann = await Guest.arrive(server.start().url, token=ann.token)
        await ann.send("join_room", code=code)
        assert (await ann.expect("board"))["seq"] == 2
        await ann.close()
        assert await command("ban", "Ann", database_url=pooler.database_url) == (0, "Banned Ann (#1).\n")


async def test_the_timeouts_hold_through_session_mode(postgres):
    with PgBouncer(postgres) as pooler:
        async with open_database(pooler.database_url) as database:
            for _ in range(2):  # on a new connection, and on one from the pool
                assert await database.read(timeouts) == await database.write_urgently(timeouts) == ["4s", "6s"]
                assert await database.write(lambda connection, now: timeouts(connection)) == ["4s", "6s"]
        assert await run_exclusively(parse_url(pooler.database_url), timeouts) == ["0", "0"]


@pytest.mark.parametrize("round_robin", [0, 1])
async def test_transaction_mode_is_refused(postgres, tmp_path, round_robin):
    with PgBouncer(postgres, pool_mode="transaction", server_round_robin=round_robin) as pooler:
        others = [await asyncpg.connect(pooler.database_url) for _ in range(2)]
        for statement in "BEGIN", "COMMIT":  # which leaves the pooler two sessions to lend
            for other in others:
                await other.execute(statement)
        for other in others:
            await other.close()
        assert "transaction mode" in refused_start(tmp_path, database_url=pooler.database_url)
        code, output = await command("ban", "Ann", database_url=pooler.database_url)
        assert code == 1 and "use session mode" in output
