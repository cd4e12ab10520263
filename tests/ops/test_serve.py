"""`samedeal serve`, as a host meets it."""

import asyncio
import re
import resource
import signal
import socket
import subprocess
import sys
from importlib.metadata import version

import asyncpg
import psutil
import pytest
from sqlalchemy import text
from websockets.exceptions import ConnectionClosed

from samedeal.cli import network
from samedeal.racing.rooms.state import find_room, state_of
from samedeal.settings import Settings
from samedeal.storage.drivers.locks import Lock
from tests.faults.crowd import until
from tests.faults.ledger import open_database
from tests.ops.command import command, refused_start
from tests.support.servers import Samedeal, free_port
from tests.support.wire import Guest, start_race


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_version():
    assert await command("--version") == (0, f"samedeal {version('samedeal')}\n")


def test_no_command_pays_for_the_imports_of_another():
    check = "import sys, samedeal.cli; print(*{'sqlalchemy', 'pydantic', 'websockets', 'asyncio'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "\n"


async def test_a_first_run_says_where_it_is_and_ctrl_c_ends_it_quietly():
    server = Samedeal(deal_pool=1)
    server.command = lambda: ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *Samedeal.command(server)]
    with server:
        await until(lambda: len(server.log.splitlines()) == 2)
        greeting = server.log
        assert greeting.startswith(f"Samedeal is at {server.url}/\n")
        assert "--host 0.0.0.0" in greeting
        process = psutil.Process(server.process.pid)
        if psutil.LINUX:
            assert process.rlimit(psutil.RLIMIT_NOFILE)[0] == resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        assert [each.laddr for each in process.net_connections() if each.status == "LISTEN"] == [
            ("127.0.0.1", server.port)
        ]

        await until(lambda: len(process.children()) > 1)  # the solver's process is only just starting
        family = [process, *process.children()]
        for member in family:  # as a terminal does
            member.send_signal(signal.SIGINT)
        await until(lambda: not server.running and all(map(has_ended, family)))
        assert (server.process.returncode, server.log) == (0, greeting)


async def test_sigterm_acknowledges_what_has_arrived_and_closes_with_1012(database_url):
    with Samedeal(database_url=database_url) as server:
        ann = await Guest.arrive(server.url)
        code = await start_race(ann, game="klondike-3-unlimited", seed="goodbye")
        for seq in range(1, 61):
            await ann.send("move", seq=seq, move="d")
        await ann.catch_up()
        server.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            await ann.expect("nothing")
        assert closed.value.rcvd.code == 1012
        await until(lambda: not server.running)
        assert server.process.returncode == 0
    assert [message["seq"] for message in ann.heard if message["type"] == "moved"] == list(range(1, 61))
    async with open_database(database_url) as database:
        assert await database.read(lambda db: state_of(db, find_room(db, code)).seats[0].last.seq) == 60


@pytest.mark.parametrize(
    ("host", "settings", "address", "advice"),
    [
        ("127.0.0.1", {}, None, "Samedeal is at http://127.0.0.1:PORT/\nOnly this machine"),
        ("[::1]", {}, None, "Samedeal is at http://[::1]:PORT/\nOnly this machine"),
        ("0.0.0.0", {}, "http://192.168.1.7:PORT/", "Friends on your network can open http://192.168.1.7:PORT/"),
        ("::", {}, "http://192.168.1.7:PORT/", "Samedeal is at http://localhost:PORT/"),
        ("localhost", {"public_url": "https://example.org/cards"}, "https://example.org/cards/", "example.org/cards/"),
    ],
)
def test_the_address_that_friends_are_given(monkeypatch, host, settings, address, advice):
    interfaces = {"lo": "127.0.0.1", "docker0": "192.168.0.1", "en1": "169.254.0.9", "en0": "192.168.1.7"}
    monkeypatch.setattr(network, "_interfaces", interfaces.items)
    monkeypatch.setattr(network, "_CONTAINER_MARKS", ())
    with network.bind(host, 0) as bound:  # which does not listen
        port = str(bound.getsockname()[1])
        assert network.outside_address(bound, Settings(**settings)) == (address and address.replace("PORT", port))
        assert advice.replace("PORT", port) in network.greeting(bound, Settings(**settings))


def test_a_container_does_not_give_out_its_own_address(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "_CONTAINER_MARKS", (tmp_path,))
    with network.bind("0.0.0.0", 0) as bound:
        assert network.outside_address(bound, Settings()) is None
        assert "Set SAMEDEAL_PUBLIC_URL" in network.greeting(bound, Settings())


async def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert await command("serve", "--port", port) == (
            1,
            f"samedeal: port {port} is in use: stop what is using it, or choose another with --port\n",
        )
        assert re.search(f"port {port} is in use.*SAMEDEAL_METRICS_PORT", refused_start(tmp_path, metrics_port=port))


def test_an_unreachable_database_is_named_without_its_password(tmp_path, redis):
    place = f"127.0.0.1:{free_port()}/site"
    url = f"postgres://ann:hunter2@{place}?password=hunter2"
    line = refused_start(tmp_path, "--workers", 2, database_url=url, redis_url=redis.new_bus())
    assert line.startswith(f"samedeal: cannot use the database postgresql://ann@{place}: ")
    assert "hunter2" not in line


@pytest.mark.parametrize(("offset", "cause"), [(0, "not a database"), (40_960, "corrupt|malformed")])
async def test_a_corrupt_file_is_named_and_left_alone(tmp_path, sqlite_url, offset, cause):
    async with open_database(sqlite_url) as database:
        await database.migrate()
    file = tmp_path / "samedeal.db"
    damaged = bytearray(file.read_bytes())
    damaged[offset : offset + 8192] = b"rubbish!" * 1024
    file.write_bytes(damaged)
    assert re.search(f"cannot use the database {re.escape(str(file))}: .*({cause})", refused_start(tmp_path))
    assert file.read_bytes() == damaged


async def test_a_database_newer_than_the_code_is_refused(tmp_path, database_url):
    async with open_database(database_url) as database:
        await database.migrate()
        await database.write(lambda db, now: db.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    assert "revision 9999, newer than this version" in refused_start(tmp_path, database_url=database_url)


async def test_the_port_stays_shut_until_the_database_is_migrated(postgres):
    url = postgres.new_database()
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    other_migration = await asyncpg.connect(url)
    await other_migration.execute(f"SELECT pg_advisory_lock({Lock.MIGRATION})")
    server = Samedeal(database_url=url).launch()
    try:
        while server.running and not await other_migration.fetchval(waiting):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert not server.answers()
        await other_migration.close()
        await Guest.arrive(server.wait_until_up().url)
    finally:
        server.__exit__()


async def test_workers_without_a_bus_are_refused():
    code, output = await command("serve", "--workers", 2)
    assert code == 1
    assert "--workers 2 needs SAMEDEAL_REDIS_URL" in output


def test_a_second_server_without_a_bus_is_refused_but_a_restart_is_not(tmp_path, database_url):
    with Samedeal(database_url=database_url) as first:
        line = refused_start(tmp_path, database_url=database_url)
        assert re.search("another server is running on .* SAMEDEAL_REDIS_URL", line)
        first.kill()
        assert first.start().running


async def test_workers_share_rooms_are_replaced_and_die_with_their_parent(database_url, redis):
    with Samedeal("--workers", "2", database_url=database_url, redis_url=redis.new_bus()) as server:
        await until(lambda: "Samedeal is at" in server.log)
        parent = psutil.Process(server.process.pid)

        def workers():
            return [child for child in parent.children() if not has_ended(child) and child.net_connections()]

        async def guest_of(worker):
            """Only a worker that runs can take the connection."""
            others = [other for other in workers() if other != worker]
            for other in others:
                other.suspend()
            await until(lambda: all(other.status() == psutil.STATUS_STOPPED for other in others))
            guest = await Guest.connect(server.url)
            for other in others:
                other.resume()
            await guest.ask("hello", name="Ann")
            return guest

        doomed, spared = workers()
        ann, bob = await guest_of(doomed), await guest_of(spared)
        code = await start_race(ann, bob, seed="workers")
        await ann.play("d")
        doomed.kill()
        await until(lambda: has_ended(doomed) and len(workers()) == 2)
        await bob.play("d")
        again = await Guest.arrive(server.url, token=ann.token)
        await again.ask("join_room", code=code)
        assert again.board["seq"] == 1
        assert server.log.count("Samedeal is at") == server.log.count("being replaced") == 1

        family = parent.children(recursive=True)
        server.kill() if "sqlite" in database_url else server.process.terminate()
        with pytest.raises(ConnectionClosed, match="1012"):
            await bob.expect("nothing")
        await until(lambda: all(map(has_ended, family)))
        assert "Traceback" not in server.log
