"""The compose files as Compose reads them, and their topology as local processes."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from samedeal.settings import Settings
from tests.faults.crowd import racing
from tests.support.servers import ROOT, Caddy, Samedeal, environment
from tests.support.wire import Guest


@pytest.fixture(scope="module")
def compose():
    for command in ["docker", "compose"], ["docker-compose"]:
        if shutil.which(command[0]):
            found = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if found.returncode == 0 and not found.stdout.startswith("1."):
                return command
    pytest.skip("Docker Compose 2.24 or later is not installed")


@pytest.fixture
def config(compose, tmp_path):
    """What Compose makes of a file, in a fresh clone with this `.env`."""
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def read(file, dotenv="", part="services"):
        (tmp_path / file).with_name(".env").write_text(dotenv)
        command = [*compose, "--file", file, "config", "--format", "json"]
        inherited = {name: value for name, value in environment().items() if name in ("PATH", "HOME")}
        done = subprocess.run(command, cwd=tmp_path, env=inherited, capture_output=True, text=True)
        if done.returncode:
            raise ValueError(done.stderr)
        return json.loads(done.stdout)[part]

    return read


def test_there_is_no_default_password(config):
    with pytest.raises(ValueError, match="POSTGRES_PASSWORD"):
        config("docker-compose.yml", (ROOT / "deploy/example.env").read_text())


def test_the_public_site_publishes_only_its_proxy(config):
    dotenv = "POSTGRES_PASSWORD=p@ss/word\nSITE_ORIGIN=https://example.org\nSITE_PATH=/cards\nSAMEDEAL_SPECTATORS=9"
    services = config("docker-compose.yml", dotenv)
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert all("healthcheck" in service or "build" in service for service in services.values())
    assert "volumes" in services["postgres"]
    given = services["proxy"]["environment"]
    assert {*given, "CADDY_OPTIONS"} == set(re.findall(r"{\$(\w+)}", (ROOT / "deploy/Caddyfile").read_text()))
    first, second = (services[address.removesuffix(":8000")]["environment"] for address in given["SERVERS"].split())
    assert first == second
    assert first["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "p@ss/word"
    settings = Settings(**{name[9:].lower(): value for name, value in first.items() if name.startswith("SAMEDEAL_")})
    assert (str(settings.public_url), settings.spectators) == ("https://example.org/cards", 9)
    assert settings.redis_url and settings.trusted_proxies


def test_ipv6_visitors_reach_the_proxy_from_their_own_addresses(config):
    networks = config("docker-compose.yml", "POSTGRES_PASSWORD=x", "networks")
    # The servers' own network stays on IPv4, which is all that they listen on and trust.
    kinds = {name: (each.get("internal", False), each.get("enable_ipv6", False)) for name, each in networks.items()}
    assert kinds == {"outside": (False, True), "inside": (True, False)}


def test_the_single_server_keeps_a_volume_and_stays_on_loopback(config):
    [server] = config("deploy/compose.single.yml").values()
    assert [(port["host_ip"], port["target"]) for port in server["ports"]] == [("127.0.0.1", 8000)]
    assert [volume["target"] for volume in server["volumes"]] == ["/data"]


async def test_the_images_health_check_tells_a_ready_server_from_none(lite):
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert re.search(r"^USER [1-9]", dockerfile, re.MULTILINE)
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", dockerfile)[1].replace("8000", str(lite.ports[0])))

    async def check():
        return (await asyncio.to_thread(subprocess.run, [sys.executable, *arguments], capture_output=True)).returncode

    assert await check() == 0
    await lite.__aexit__()
    assert await check() == 1


def get(url):
    try:
        with build_opener(ProxyHandler({}), HTTPSHandler()).open(url, timeout=30) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, ""


async def test_two_servers_behind_caddy_with_tls_under_a_sub_path(postgres, redis, monkeypatch):
    path = "/patience"
    caddy, database = Caddy(path), postgres.new_database()
    shared = {"database_url": database, "redis_url": redis.new_bus(), "public_url": caddy.url, "guests_per_hour": 8}
    servers = [Samedeal(**shared, trusted_proxies="127.0.0.1") for _ in range(2)]
    with ExitStack() as stack:
        for server in servers:
            stack.push(server.launch())
        stack.enter_context(caddy.before(*(server.wait_until_up() for server in servers)))
        assert {each.laddr.ip for each in psutil.Process(caddy.process.pid).net_connections()} == {"127.0.0.1"}
        monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))

        for page in "", "/", "/r/BCD234":
            status, html = get(caddy.url + page)
            assert (status, f'<base href="{path}/">' in html) == (200, True)
        assert get(f"{caddy.url}/protocol.json")[0] == 200
        assert get(f"{caddy.origin}/")[0] == get(f"{caddy.url}/metrics")[0] == 404
        page = await Guest.connect(caddy.url, origin=caddy.origin)
        assert (await page.ask("visit"))["address"] == f"{caddy.url}/"
        await page.close()
        with pytest.raises(InvalidStatus, match="403"):
            await Guest.connect(caddy.url, origin="https://other.example")

        async with racing([caddy.url], database) as crowd:
            for server in servers:  # a rolling restart
                await asyncio.to_thread(server.stop)
                await crowd.moves_on()
                await asyncio.to_thread(server.start)
        assert crowd.trouble["the server is restarting"] > len(crowd.players)

        # An address that the client makes up is not passed on, so each server has its limit for all of these together.
        answers = []
        for number in range(20):
            guest = await Guest.connect(caddy.url, additional_headers={"X-Forwarded-For": f"198.51.100.{number}"})
            await guest.send("hello", name="Ann")
            answers.append((await guest.receive())["type"])
            await guest.close()
        assert 8 <= answers.count("welcome") <= 16
