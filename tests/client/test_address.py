import pytest

from samedeal_client import Address, Client
from tests.client.helpers import refused
from tests.support.servers import free_port


@pytest.mark.parametrize(
    ("typed", "socket", "room"),
    [
        ("localhost:8000", "ws://localhost:8000/ws", None),
        (" HTTP://LocalHost:8000/ \n", "ws://localhost:8000/ws", None),
        ("192.168.1.20:8000/r/bcd-234", "ws://192.168.1.20:8000/ws", "BCD234"),
        ("192.168.1.20", "ws://192.168.1.20/ws", None),
        ("[::1]:8000", "ws://[::1]:8000/ws", None),
        ("attic.local", "ws://attic.local/ws", None),
        ("example.org", "wss://example.org/ws", None),
        ("example.org:443", "wss://example.org/ws", None),
        ("example.org:8000", "ws://example.org:8000/ws", None),
        ("bücher.example", "wss://xn--bcher-kva.example/ws", None),
        ("wss://example.org/cards/ws", "wss://example.org/cards/ws", None),
        ("https://example.org/games/", "wss://example.org/games/ws", None),
        ("<https://example.org/a/b/r/BCD234/?from=chat#top>", "wss://example.org/a/b/ws", "BCD234"),
        ("https://example.org/games/r/BCD234", "wss://example.org/games/ws", "BCD234"),
        ("https://example.org/cards/daily/klondike-1/2027-03-10", "wss://example.org/cards/ws", None),
        ("Join me: https://example.org/r/BCD234 now", "wss://example.org/ws", "BCD234"),
        ("Race me (HTTPS://example.org/cards/r/bcd234), it's fun!", "wss://example.org/cards/ws", "BCD234"),
        ("Join me:http://attic.local:8000/r/BCD234.\nBring tea", "ws://attic.local:8000/ws", "BCD234"),
        ("you and/or Bob: example.org/r/BCD234 at 8", "wss://example.org/ws", "BCD234"),
        ("https://example.org/ghost/BCD234/7", "wss://example.org/ws", None),
    ],
)
def test_addresses_are_read_as_people_type_them(typed, socket, room):
    address = Address.parse(typed)
    assert (address.socket, address.room) == (socket, room)
    assert Address.parse(address.url).url == address.url


@pytest.mark.parametrize("typed", ["", "ftp://example.org", "localhost:port", "two words", "http://", "[::1", "a..b"])
def test_what_is_no_address_is_refused(typed):
    with refused("bad_address"):
        Address.parse(typed)


async def test_a_server_that_is_not_there_is_reported_at_once():
    with refused("unreachable") as caught:
        await Client(f"127.0.0.1:{free_port()}", "Ann").open()
    assert "no server is running there" in caught.value.message


async def test_a_wrong_path_is_reported(lite):
    with refused("unreachable") as caught:
        await Client(f"{lite.url}/elsewhere", "Ann").open()
    assert "404" in caught.value.message


def test_half_a_character_is_no_part_of_an_address():
    with refused("bad_address") as caught:
        Address.parse("localhost:8000/caf\udce9")
    assert "surrogate" in caught.value.message
