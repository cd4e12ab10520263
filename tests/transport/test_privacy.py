"""A private site, at its sockets and over HTTP."""

import json
import re
from contextlib import AsyncExitStack

import pytest
from pydantic import ValidationError

from samedeal.community import moderation, passwords
from samedeal.protocol.base import Request
from samedeal.protocol.wire import message_types
from samedeal.settings import Settings
from samedeal.transport import http
from samedeal.transport.qr import qr_svg
from tests.support.site import Site
from tests.support.wire import Guest, fetch, start_race

KEY = "Ann's blue-heron café"
PASSWORD = "correct horse"
BOARD = {"board": "wins", "game": "klondike-1"}


@pytest.fixture
async def club(sqlite_url):
    async with Site(sqlite_url, site_key=KEY) as site:
        yield site


@pytest.fixture
async def guarded(sqlite_url):
    """With its limits on, and able to tell addresses apart."""
    async with Site(sqlite_url, site_key=KEY, rate_limits=True, trusted_proxies="127.0.0.1") as site:
        yield site


@pytest.fixture
async def knock():
    """Opens a socket that has said nothing."""
    async with AsyncExitStack() as stack:

        async def knock(site, address="10.0.0.1", node=0):
            guest = await Guest.connect(site.urls[node], additional_headers={"X-Forwarded-For": address})
            stack.push_async_callback(guest.close)
            return guest

        yield knock


def pass_of(member):
    return member.latest["welcome"]["site_pass"]


async def finished_race(member):
    code = await start_race(member, seed="a seed")
    await member.ask("resign")
    await member.until_room(phase="finished")
    return code


async def test_a_new_player_needs_the_key_as_people_type_it_and_a_token_needs_none(club, knock):
    ann, stranger = await club.guest("Ann", site_key=KEY), await knock(club)
    await ann.ask("set_password", password=PASSWORD)
    for wrong in None, "", " ", KEY[:-1], KEY + "s", "pass-1-" + "0" * 24:
        for name in "Eve", "Ann", "":  # a taken name must not be told from a free one
            assert (await stranger.refusal("hello", name=name, site_key=wrong))["code"] == "not_allowed"
    for typed in KEY.upper(), " ann’s blue – heron cafe\u0301. \n", "annsblueheron\u200bｃａｆé":
        await club.guest("Bob", site_key=typed)
    assert (await club.guest(token=ann.token)).id == ann.id
    assert (await club.guest(token=ann.token, site_key="out of date")).id == ann.id
    assert (await stranger.ask("sign_in", name="ann", password=PASSWORD))["player"]["id"] == ann.id


async def test_a_public_site_ignores_keys_and_gives_no_pass(lite):
    ann = await lite.guest(site_key="from when it was private")
    assert "site_pass" not in ann.latest["welcome"]
    assert not (await ann.ask("visit"))["private"]


async def test_every_request_but_four_is_closed_to_a_stranger(club, knock, monkeypatch):
    kinds = message_types(Request)

    def unchecked(frame):
        """So that a request is covered from the day it is added, whatever fields it needs."""
        fields = json.loads(frame)
        return kinds[fields["type"]].model_construct(**fields)

    stranger = await knock(club)
    assert (await stranger.ask("visit"))["private"]
    monkeypatch.setattr("samedeal.transport.session._parse", unchecked)
    closed = kinds.keys() - {"hello", "sign_in", "visit", "ping"}
    assert {"leaderboard", "peek_room", "replay", "move"} < closed
    for kind in closed:
        refusal = await stranger.refusal(kind)
        assert (refusal["code"], refusal["message"][:20]) == ("not_allowed", "this site is private"), kind


async def test_every_route_but_three_gives_a_stranger_nothing_or_the_bare_page(club):
    ann = await club.guest("Annabel", site_key=KEY)
    code, home = await finished_race(ann), (await fetch(club.url)).body
    routes = {route.path for route in http.Site(club.nodes[0].services)._router.routes}
    assert {"/races/{code}/record", "/qr.svg"} < routes
    pages = [f"/{page}/{{code}}" for page in ("r", "replay", "review", "g")] + [f"/p/{ann.id}", f"/ghost/{code}/1"]
    for route in (routes | set(pages)) - {"/healthz", "/readyz", "/protocol.json"}:
        url = club.url + re.sub(r"\{.*?\}", code, route) + "?text=link"
        for shown in "", "Basic YTpi", "Bearer", "Bearer wrong", "Key", "Key wrong", "Key %ff":
            answer = await fetch(url, Authorization=shown)
            assert answer.status == 401 or (answer.status, answer.body) == (200, home), (route, shown)
            assert b"Annabel" not in answer.body
    for route in "healthz", "readyz", "protocol.json", "favicon.svg":
        assert (await fetch(f"{club.url}/{route}")).status == 200


async def test_members_download_with_a_header_until_they_are_banned(club):
    ann = await club.guest("Annabel", site_key=KEY)
    record = f"{club.url}/races/{await finished_race(ann)}/record"
    theirs = f"Bearer {ann.token}", f"Key {pass_of(ann)}"
    for shown in *theirs, "Key annsblueheroncaf%C3%A9":
        assert b"Annabel" in (await fetch(record, Authorization=shown)).body
    for shown in theirs:
        code = await fetch(f"{club.url}/qr.svg?text=http://a/r/B", Authorization=shown)
        assert code.body == qr_svg(f"http://a/r/B#{pass_of(ann)}")
    await club.database.write(moderation.ban, str(ann.id))
    for shown in theirs:
        assert (await fetch(record, Authorization=shown)).status == 401


@pytest.mark.parametrize("how", ["sign_out", "ban"])
async def test_a_socket_that_stops_being_a_members_reads_nothing_more(club, how):
    ann, bob, cat = [await club.guest(name, site_key=KEY) for name in ("Ann", "Bob", "Cat")]
    code = await start_race(bob, seed="a seed")
    for watcher in ann, cat:
        await watcher.ask("seal", code=code, watch=True)  # the same for everyone, so it is tied to no player
    await (ann.send("sign_out") if how == "sign_out" else club.database.write(moderation.ban, "Ann"))
    await club.until(ann, "error")
    heard = len(ann.heard)
    await bob.ask("resign")
    await club.until(cat, "seal")
    assert (await ann.refusal("leaderboard", **BOARD))["code"] == "not_allowed"
    assert (await ann.refusal("hello", name="Ann again"))["code"] == "not_allowed"
    assert [message["type"] for message in ann.heard[heard:]] == ["error", "error"]


async def test_a_pass_works_on_every_process_until_its_member_is_banned(database_url, knock):
    async with Site(database_url, nodes=2 if "postgres" in database_url else 1, site_key=KEY) as site:
        ann = await site.guest("Ann", site_key=KEY)
        link = f"Come and play: {site.url}/r/BCD234#{pass_of(ann)}."
        bob, looking = await knock(site, node=-1), await knock(site, node=-1)
        for friend in bob, looking:
            await friend.ask("visit", site_key=link)
            assert (await friend.ask("profile", player=ann.id))["player"]["name"] == "Ann"
        await bob.ask("hello", name="Bob")
        forged = pass_of(ann).replace(f"pass-{ann.id}-", f"pass-{bob.id}-")
        assert (await looking.refusal("visit", site_key=forged))["code"] == "not_allowed"

        await site.database.write(moderation.ban, "Ann")
        assert "no longer works" in (await site.until(looking, "error"))["message"]
        assert (await looking.refusal("profile", player=bob.id))["code"] == "not_allowed"
        assert (await looking.refusal("hello", name="Eve", site_key=link))["code"] == "not_allowed"
        await bob.ask("leaderboard", **BOARD)
        await looking.ask("hello", name="Cat", site_key=pass_of(bob))


async def test_a_new_key_ends_old_links_and_keeps_every_member(sqlite_url, tmp_path, knock):
    async with Site(sqlite_url) as public:
        early = await public.guest("Early")
    async with Site(sqlite_url, site_key=KEY) as site:
        ann = await site.guest("Ann", site_key=KEY)
        await site.restart()
        await site.guest("Bob", site_key=pass_of(ann))
    async with Site(sqlite_url, site_key="another") as site:
        stranger = await knock(site)
        for old in KEY, pass_of(ann):
            assert (await stranger.refusal("hello", name="Eve", site_key=old))["code"] == "not_allowed"
        for member in early, ann:
            await site.guest("Friend", site_key=pass_of(await site.guest(token=member.token)))
    async with Site(f"sqlite:///{tmp_path}/other.db", site_key=KEY) as other:
        twin = [await other.guest(name, site_key=KEY) for name in ("Early", "Ann")][-1]
        assert (twin.id, pass_of(twin) == pass_of(ann)) == (ann.id, False)  # so a link cannot be made from the key


async def test_guesses_are_limited_and_hold_up_no_member_or_invited_friend(guarded, knock):
    ann = await guarded.guest("Ann", site_key=KEY)
    await ann.ask("set_password", password=PASSWORD)

    async def guess_away(address):
        guesser = await knock(guarded, address)
        for number in range(4):
            assert (await guesser.refusal("hello", name="Eve", site_key=f"{number}"))["code"] == "not_allowed"
            assert (await guesser.refusal("visit", site_key=f"{number}"))["code"] == "not_allowed"
        for number in range(2):
            assert (await fetch(guarded.url, Authorization=f"Key {number}", X_Forwarded_For=address)).status == 401
        assert (await guesser.refusal("hello", name="Eve", site_key=KEY))["code"] == "rate_limited"

    await guess_away("10.0.0.1")
    for _ in range(12):  # right keys are not counted
        await (await knock(guarded, "10.0.1.1")).ask("hello", name="Bob", site_key=KEY)
    for number in range(2, 11):
        await guess_away(f"10.0.0.{number}")
    newcomer = await knock(guarded, "10.0.1.1")
    assert "on this site" in (await newcomer.refusal("hello", name="Cat", site_key=KEY))["message"]

    await (await knock(guarded)).ask("hello", token=ann.token)
    await (await knock(guarded)).ask("sign_in", name="Ann", password=PASSWORD)
    await (await knock(guarded)).ask("hello", name="Dan", site_key=pass_of(ann))
    await guarded.advance(6)
    await (await knock(guarded)).ask("hello", name="Cat", site_key=KEY)


async def test_signing_in_does_not_tell_a_stranger_which_names_exist(guarded, knock, monkeypatch):
    await (await guarded.guest("Ann", site_key=KEY)).ask("set_password", password=PASSWORD)
    hashings = []
    for slow in "matches", "hash_password":
        monkeypatch.setattr(passwords, slow, lambda *given: hashings.append(given))

    async def answers(name):
        stranger, before = await knock(guarded), len(hashings)
        spellings = [name, name.upper(), f" {name}"] * 2
        refusals = [await stranger.refusal("sign_in", name=each, password="a guess") for each in spellings]
        return refusals, len(hashings) - before

    refusals, hashed = await answers("Ann")
    assert ([each["code"] for each in refusals], hashed) == (["wrong_password"] * 5 + ["rate_limited"], 5)
    assert await answers("Zed") == (refusals, hashed)


def test_a_key_is_never_printed_and_cannot_be_blank():
    assert "heron" not in repr(Settings(site_key=KEY))
    for bad in "- . -", "heron" * 41:
        with pytest.raises(ValidationError) as refused:
            Settings(site_key=bad)
        assert bad not in str(refused.value)


async def test_the_sites_name_and_contact_reach_players_as_text(sqlite_url, knock):
    name, contact = '<b>Tom & "Jo"</b>', "Write to <jo@example.org>"
    async with Site(sqlite_url, site_name=f" {name}\n", contact=contact) as site:
        page = (await fetch(site.url)).body.decode()
        assert "<title>&lt;b&gt;Tom &amp; &quot;Jo&quot;&lt;/b&gt;</title>" in page
        assert "<b>" not in page and "Samedeal" not in page
        ann, line = await site.guest(), await site.stock()
        catalogue = await ann.ask("visit")
        assert (catalogue["site_name"], catalogue["contact"]) == (name, contact)

        await ann.send("play_daily", game="klondike-1")
        await ann.expect("board")
        await ann.play(line[0])
        await ann.ask("resign")
        await ann.until_room(phase="finished")
        today, month = await ann.ask("dailies"), await ann.ask("calendar", game="klondike-1")
        for day in today["games"][0], month["days"][-1]:
            assert day["result"]["share"].startswith(f"{name} daily")

        await site.database.write(moderation.ban, "Ann")
        for told in await site.until(ann, "error"), await (await knock(site)).refusal("hello", token=ann.token):
            assert told["code"] == "banned" and told["message"].endswith(contact)
