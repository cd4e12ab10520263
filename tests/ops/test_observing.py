"""Logs and metrics, from a real process."""

import json
import logging

import psutil
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import select, text

from samedeal import logs
from samedeal.storage.schema.races import rooms
from tests.faults.ledger import open_database
from tests.support.servers import Samedeal, free_port
from tests.support.wire import Guest, fetch, start_race

PASSWORD = "correct horse battery"


async def scrape(port):
    families = text_string_to_metric_families((await fetch(f"http://127.0.0.1:{port}/metrics")).body.decode())
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


async def test_metrics_count_what_happens_on_a_private_port():
    port = free_port()
    with Samedeal(metrics_port=port, guests_per_hour=2) as server:
        ann, bob, late = await Guest.arrive(server.url), await Guest.arrive(server.url), await Guest.connect(server.url)
        await late.refusal("hello", name="Late")
        await start_race(ann, bob, seed="metrics")
        await ann.play(*"ddd")
        expected = {
            ("samedeal_sockets",): 3,
            ("samedeal_players",): 2,
            ("samedeal_rooms",): 1,
            ("samedeal_bus_up",): 1,
            ("samedeal_moves_total",): 3,
            ("samedeal_move_commits_total",): 3,
            ("samedeal_refusals_total", "new players from your address"): 1,
        }
        assert expected.items() <= (await scrape(port)).items()
        assert (await fetch(f"{server.url}/metrics")).status == 404
        assert {each.laddr.ip for each in psutil.Process(server.process.pid).net_connections()} == {"127.0.0.1"}
        for guest in ann, bob, late:
            await guest.close()


async def test_logs_are_json_and_hold_no_secret_even_when_the_database_quotes_one(postgres):
    url, port = postgres.new_database(), free_port()
    secrets = {"database_url": url.replace("@", ":hunter2@"), "redis_url": f"redis://:hunter2@127.0.0.1:{free_port()}"}
    with Samedeal(metrics_port=port, **secrets) as server:
        ann = await Guest.arrive(server.url)
        await ann.ask("set_password", password=PASSWORD)
        await ann.refusal("sign_in", name="Ann", password=f"{PASSWORD} staple")
        await ann.refusal("hello", token=[ann.token])
        await start_race(ann, deal="random")
        async with open_database(url) as database:
            seed = await database.read(lambda connection: connection.scalar(select(rooms.c.seed)))
            # PostgreSQL's complaint about a row has the whole row in it.
            for table in "rooms", "players":
                forbid = text(f"ALTER TABLE {table} ADD CHECK (false) NOT VALID")
                await database.write(lambda connection, now, forbid=forbid: connection.execute(forbid))
        for _ in range(3):
            assert (await ann.refusal("resign"))["code"] == "internal"
        assert (await ann.refusal("rename", name="Anne"))["code"] == "internal"
        assert (await scrape(port))["samedeal_trouble_total", "a request failed"] == 4
        await ann.close()
        log = server.log

    events = [json.loads(line) for line in log.splitlines() if not line.startswith(("Samedeal is", "Only this"))]
    assert {event["event"] for event in events} == {"bus unavailable", "a request failed"}
    failure = next(event for event in events if event.get("request") == "resign")
    assert {"level", "timestamp", "pid"} < set(failure)
    assert "CheckViolationError" in failure["exception"]
    assert "in settle" in failure["exception"]
    for secret in seed, ann.token, PASSWORD, "hunter2", "$argon2":
        assert secret not in log


def test_a_repeated_warning_is_logged_once_in_a_while_with_its_count():
    repeats = logs._Repeats()
    records = [logging.makeLogRecord({"levelno": logging.WARNING, "created": 100 + second}) for second in range(21)]
    logged = [(record.created, getattr(record, "repeats", 0)) for record in filter(repeats.filter, records)]
    assert logged == [(100, 0), (110, 9), (120, 9)]
