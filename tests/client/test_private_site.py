"""The SDK and the terminal client at a private site."""

import pytest

from samedeal.community import moderation
from samedeal_client import Address, Client, SamedealError
from samedeal_client.terminal.tokens import Tokens
from tests.client.terminal import terminal
from tests.support.site import Site

KEY = "héron"
PASS = "pass-12-" + "ab" * 12


@pytest.fixture
async def club(sqlite_url):
    async with Site(sqlite_url, site_key=KEY, site_name="[b]Heron Club", contact="Ask [i]Jo") as site:
        yield site


@pytest.mark.parametrize(
    "typed", ["https://a.org/x/r/BCD234#{}", "Join me: a.org/x/r/BCD234#{}.", "(https://a.org/x#{})"]
)
def test_an_address_keeps_the_pass_in_a_link_and_never_prints_it(typed):
    address = Address.parse(typed.format(PASS))
    assert (address.url, address.site_pass) == ("https://a.org/x/", PASS)
    assert PASS not in repr(address)


async def test_a_key_or_a_link_lets_a_client_in_to_play_and_download(club):
    for name, key in ("Eve", None), ("Eve", "wrong"), (None, "wrong"):
        with pytest.raises(SamedealError, match="not_allowed"):
            await Client(club.url, name, site_key=key).open()
    async with Client(club.url, "Ann", site_key=KEY) as ann:
        code = (await ann.create_room("klondike-1", countdown=0, seed="a seed")).code
        async with Client(ann.invite_link, "Bob") as bob:
            await bob.join_room()
            await ann.start()
            for player in ann, bob:
                await player.wait_for_cards()
                await player.resign()
            await bob.wait_for_results()
            record = await bob.download_record(code)
        assert "Bob" in record
        for visitor in Client(ann.link("")), Client(club.url, site_key=KEY):
            async with visitor:
                assert await visitor.download_record(code) == record
                assert (await visitor.profile(ann.player.id)).player.name == "Ann"
        async with Client(club.url) as stranger:
            assert stranger.site.private
            with pytest.raises(SamedealError, match="not_allowed"):
                await stranger.download_record(code)


async def test_the_terminal_follows_a_link_and_a_lapsed_one_keeps_no_member_out(club, tmp_path):
    tokens = Tokens(tmp_path / "tokens")
    async with Client(club.url, "Ann", site_key=KEY) as ann:
        await ann.create_room("klondike-1")
        async with terminal(ann.invite_link, tokens=tokens) as user:
            await user.see("Welcome to [b]Heron Club.")
            user.type_ahead([*"Bob", "enter"])
            await user.see("Players (2)")
            await user.see(user.client.invite_link)
        lapsed = ann.link("")
    await club.database.write(moderation.ban, "Ann")
    async with terminal(lapsed, tokens=tokens) as user:
        await user.see("♠ [b]Heron Club", "Ask [i]Jo", "Bob")


async def test_the_terminal_asks_a_stranger_for_the_key_or_a_password(club):
    async with terminal(club.url, "Bob") as user:
        await user.see("This site is private", "Ask [i]Jo")
        await user.press("enter")
        await user.see("The site key, or")
        user.type_ahead([*KEY, "enter"])
        await user.see("♠ [b]Heron Club")
        await user.client.set_password("password")
    async with terminal(club.url, "Bob") as user:
        await user.see("I have a password")
        await user.press("down", "enter")
        await user.see("The password of Bob:")
        user.type_ahead([*"password", "enter"])
        await user.see("♠ [b]Heron Club")
