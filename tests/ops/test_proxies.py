"""Behind real proxies: Caddy with the file that is deployed, and nginx with the block in the docs."""

import asyncio
import json
import re
import ssl
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.faults.crowd import until
from tests.support.raw import STRAYS, Caller, request
from tests.support.servers import ROOT, Caddy, Samedeal, Server, find_program
from tests.support.site import Site
from tests.support.wire import Guest, fetch, start_race

[DOCUMENTED] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)


class Nginx(Server):
    def __init__(self, block, upstream):
        self.program = find_program("nginx", also=[Path("/usr/sbin")])
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        block = block.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{self.port};\n{block} }} }}"
        )

    def command(self):
        return [self.program, "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]


async def test_the_documented_nginx_block_serves_a_race_on_any_port():
    with Samedeal(trusted_proxies="127.0.0.1", guests_per_hour=1) as server, Nginx(DOCUMENTED, server.port) as nginx:
        assert b'<base href="/">' in (await fetch(nginx.url)).body
        ann = await Guest.connect(nginx.url, origin=nginx.url)
        await ann.ask("hello", name="Ann")
        await start_race(ann, seed="nginx")
        await ann.play("d")
        # Limits go by the client's own address: not by the proxy's, and not by one that it makes up.
        bob = await Guest.connect(nginx.url, local_addr=("127.0.0.2", 0))
        await bob.ask("hello", name="Bob")
        made_up = {"X-Forwarded-For": "198.51.100.1"}
        cy = await Guest.connect(nginx.url, local_addr=("127.0.0.2", 0), additional_headers=made_up)
        assert (await cy.refusal("hello", name="Cy"))["code"] == "rate_limited"
        await asyncio.gather(ann.close(), bob.close(), cy.close())
        assert '"level"' not in server.log


@pytest.mark.parametrize(
    ("line", "instead", "status", "remedy"),
    [
        ("proxy_set_header Host $http_host;", "proxy_set_header Host $host;", 403, "Host $http_host"),
        ("proxy_set_header Host $http_host;", "", 403, "SAMEDEAL_PUBLIC_URL"),
        ("proxy_set_header Upgrade $http_upgrade;", "", 426, "Upgrade and Connection"),
    ],
)
async def test_a_mistake_in_nginx_is_named_to_the_host(lite, caplog, line, instead, status, remedy):
    mistaken = DOCUMENTED.replace(line, instead)
    with Nginx(mistaken, lite.ports[0]) as nginx, pytest.raises(InvalidStatus, match=str(status)):
        await Guest.connect(nginx.url, origin=nginx.url)
    [record] = caplog.records
    assert remedy in record.remedy


async def test_refused_origins_are_logged_as_text_and_only_now_and_then():
    origin = 'https://other.example/"}%s' + "x" * 1000
    with Samedeal() as server:
        for _ in range(5):
            with pytest.raises(InvalidStatus, match="403"):
                await Guest.connect(server.url, origin=origin)
        [event] = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    assert (event["origin"], event["host"]) == (origin[:200], f"127.0.0.1:{server.port}")


async def test_no_request_makes_caddy_give_up_on_a_server(sqlite_url, monkeypatch):
    async def both_are_in_use():
        guests = [await Guest.connect(caddy.url) for _ in site.nodes]
        sockets = [len(node.listener.sockets) for node in site.nodes]
        await asyncio.gather(*(guest.close() for guest in guests))
        await until(lambda: not any(node.listener.sockets for node in site.nodes))
        return sockets == [1, 1]

    async with Site(sqlite_url, nodes=2, trusted_proxies="127.0.0.1") as site:
        caddy = Caddy()
        caddy.environment["SERVERS"] = " ".join(f"127.0.0.1:{port}" for port in site.ports)
        try:
            await asyncio.to_thread(caddy.start)
            monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
            tls = {"ssl": ssl.create_default_context(), "server_hostname": "localhost"}
            for name, (status, data) in STRAYS.items():
                async with Caller(caddy.port, **tls) as caller:
                    # Caddy itself cannot read a broken chunk, and blames the server.
                    assert await caller.ask(data) in ((400, 502) if name == "a broken chunk" else (status,)), name
                assert await both_are_in_use(), name
            async with Caller(caddy.port, **tls) as caller:
                await caller.send(request("POST /", {"Content-Length": 100_000}) + b"x" * 50_000)
                await fetch(site.url)
            assert await both_are_in_use()
        finally:
            await asyncio.to_thread(caddy.__exit__)
