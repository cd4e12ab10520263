"""Proxy variables. The server and the proxy are both on loopback, which the client is told is somewhere else."""

import asyncio
import os
from contextlib import suppress

import pytest

from samedeal_client import Address
from tests.client.helpers import race, refused, stored_moves
from tests.client.relay import Relay
from tests.support.servers import free_port

GRANTED = b"\x05\x00\x00\x01" + bytes(6)


class Socks(Relay):
    """SOCKS5 for ann:sesame. Wherever it is asked to go, it leads to the one server."""

    def __init__(self, port):
        super().__init__(port)
        self.asked_for = []

    async def _carry(self, client, near):
        async def counted():
            return await client.readexactly((await client.readexactly(1))[0])

        with suppress(asyncio.IncompleteReadError):
            await client.readexactly(1)
            await counted()
            near.write(b"\x05\x02")
            await client.readexactly(1)
            is_known = (await counted(), await counted()) == (b"ann", b"sesame")
            near.write(bytes([1, not is_known]))
            self.asked_for.append(int.from_bytes((await client.readexactly(10))[-2:]))
            near.write(GRANTED)
            await super()._carry(client, near)
        near.close()


@pytest.fixture(autouse=True)
def no_inherited_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def elsewhere(monkeypatch):
    monkeypatch.setattr(Address, "is_loopback", False)


@pytest.fixture
async def socks(lite):
    async with Socks(lite.ports[0]) as proxy:
        yield proxy


async def race_and_download(ann):
    await race(ann, seed="friday")
    await ann.play("d")
    await ann.resign()
    assert await stored_moves(ann) == ["d"]


async def test_loopback_never_goes_through_a_proxy(connect, monkeypatch):
    for name in "http_proxy", "https_proxy", "ws_proxy", "socks_proxy":
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    await race_and_download(await connect("Ann"))


@pytest.mark.usefixtures("elsewhere")
@pytest.mark.parametrize(
    ("name", "scheme"), [("http_proxy", "socks5"), ("HTTPS_PROXY", "socks5h"), ("socks_proxy", "http")]
)
async def test_the_socket_and_a_download_go_through_socks(lite, connect, socks, monkeypatch, name, scheme):
    monkeypatch.setenv(name, socks.url.replace("http://", f"{scheme}://ann:sesame@"))
    ann = await connect("Ann")
    await race_and_download(ann)
    assert socks.asked_for == lite.ports * 2

    monkeypatch.setenv(name, socks.url.replace("http://", f"{scheme}://ann:barley@"))
    with refused("unreachable") as caught:
        await ann.download_record(ann.room.code)
    assert "authentication" in caught.value.message


@pytest.mark.usefixtures("elsewhere")
@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        ("socks5://ann:barley@127.0.0.1:{live}", "through the proxy at 127.0.0.1:{live}: Username and password"),
        ("socks5://ann:barley@127.0.0.1:{dead}", "through the proxy at 127.0.0.1:{dead}: no server is running there"),
        ("http://ann:barley@127.0.0.1:{dead}", "through the proxy at 127.0.0.1:{dead}: no server is running there"),
        ("socks://ann:barley@127.0.0.1:{dead}", "proxy variable cannot be used: scheme socks isn't supported"),
        ("socks5://ann:barley@127.0.0.1:port", "proxy variable cannot be used: Port"),
    ],
)
async def test_a_proxy_that_fails_is_named_without_its_password(connect, socks, monkeypatch, proxy, cause):
    ports = {"live": socks.url.rpartition(":")[2], "dead": free_port()}
    monkeypatch.setenv("http_proxy", proxy.format(**ports))
    with refused("unreachable") as caught:
        await connect("Ann")
    assert cause.format(**ports) in caught.value.message
    assert "barley" not in caught.value.message
