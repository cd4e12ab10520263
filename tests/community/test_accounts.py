import asyncio
import json

import pytest

from samedeal.community.passwords import hash_password
from samedeal.engine import new_game
from samedeal.storage.community import players
from tests.community.racing import DAY, GAME, beat, board, figures, visiting
from tests.support.deals import winnable
from tests.support.site import Site
from tests.support.wire import Guest, Refused, gather_room, start_race

PASSWORD = "correct horse"


async def registered(site, name="Ann"):
    guest = await site.guest(name)
    assert (await guest.ask("set_password", password=PASSWORD))["player"]["registered"]
    return guest


async def signed_in(site, name="Ann", password=PASSWORD, node=0):
    device = await visiting(site, node)
    await device.ask("sign_in", name=name, password=password)
    return device


async def test_a_guest_registers_keeps_everything_and_signs_in_elsewhere(site):
    ann, bob = await site.guests("Ann Lée", "Bob")
    await beat(site, ann, bob)
    assert (await ann.refusal("set_password", password="short"))["code"] == "bad_password"
    await ann.ask("set_password", password="crème brûlée")
    code = await start_race(ann, seed="friday")

    phone = await signed_in(site, " ann  le\u0301e\n", "cre\u0300me\u00a0bru\u0302le\u0301e\n")
    assert phone.latest["welcome"]["player"] == {"id": ann.id, "name": "Ann Lée", "kind": "human", "registered": True}
    assert phone.latest["welcome"]["racing"] == [code]
    assert phone.token != ann.token
    assert (await figures(phone))["won"] == 1
    for name, password in ("Ann Lée", "Crème brûlée"), ("Bob", PASSWORD), ("", ""), ("\0", PASSWORD):
        assert (await bob.refusal("sign_in", name=name, password=password))["code"] == "wrong_password"
    assert (await bob.ask("profile"))["player"]["name"] == "Bob"


async def test_a_new_password_signs_out_other_devices_on_every_process(database_url):
    async with Site(database_url, nodes=2) as site:
        ann = await registered(site)
        phone = await signed_in(site, node=1)
        for current in {}, {"current": "a wrong guess"}:
            assert (await ann.refusal("set_password", password="battery staple", **current))["code"] == "wrong_password"
        await ann.ask("set_password", password="battery staple", current=PASSWORD)
        await site.advance()

        await phone.expect("error", code="signed_out")
        assert (await phone.refusal("hello", token=phone.token))["code"] == "bad_token"
        assert (await phone.refusal("sign_in", name="Ann", password=PASSWORD))["code"] == "wrong_password"
        await phone.ask("sign_in", name="Ann", password="battery staple")
        await ann.ask("rename", name="Annie")
        await site.advance()
        await phone.ask("create_room", game=GAME)
        assert (await phone.ask("chat", text="hello")) and phone.latest["chat"]["player"]["name"] == "Annie"


async def test_a_request_whose_reply_was_lost_can_be_sent_again_and_changes_nothing_more(lite):
    ann = await lite.guest("Ann")
    for request in {"password": PASSWORD}, {"password": "battery staple", "current": PASSWORD}:
        await ann.ask("set_password", **request)
        phone, ann = await signed_in(lite, password=request["password"]), await lite.guest(token=ann.token)
        assert (await ann.ask("set_password", **request))["player"]["registered"]
        await lite.advance()
        await phone.ask("profile")
    for _ in range(2):
        assert (await ann.ask("rename", name="Annie"))["player"]["name"] == "Annie"


async def test_a_repeat_that_overtakes_the_first_request_succeeds_too(lite):
    ann = await lite.guest("Ann")
    again = await lite.guest(token=ann.token)
    answers = await asyncio.gather(*(tab.ask("set_password", password=PASSWORD) for tab in (ann, again)))
    assert [answer["type"] for answer in answers] == ["account", "account"]


@pytest.mark.parametrize(("current", "requests"), [({}, 4), ({"current": "another guess"}, 2)])
async def test_each_guess_that_a_repeat_allows_is_throttled(sqlite_url, current, requests):
    async with Site(sqlite_url, rate_limits=True, guesses_per_minute=4) as site:
        ann = await registered(site)
        for _ in range(requests):
            assert (await ann.refusal("set_password", password="a wrong guess", **current))["code"] == "wrong_password"
        assert (await ann.refusal("set_password", password=PASSWORD))["code"] == "rate_limited"


async def test_signing_out_ends_one_token_or_all(site):
    ann = await registered(site)
    tab, phone, tablet = await site.guest(token=ann.token), await signed_in(site), await signed_in(site)
    await ann.send("sign_out")
    for device in ann, tab:
        await device.expect("error", code="signed_out")
    assert (await ann.refusal("profile"))["code"] == "hello_first"

    await phone.ask("profile")
    await phone.send("sign_out", everywhere=True)
    for device in phone, tablet:
        await device.expect("error", code="signed_out")
        assert (await device.refusal("hello", token=device.token))["code"] == "bad_token"


async def test_a_registered_name_is_reserved_until_its_owner_gives_it_up(site):
    earlier = await site.guest("Alice")
    alice, bob = await registered(site, "Alice"), await registered(site, "Bob")
    guest, visitor = await site.guest("Cy"), await visiting(site)
    for disguise in "alice", "\u0410lice", "A li\u200bce", "AIice":
        assert (await visitor.refusal("hello", name=disguise))["code"] == "name_taken"
        for player in guest, bob:
            assert (await player.refusal("rename", name=disguise))["code"] == "name_taken"
    assert (await earlier.refusal("set_password", password=PASSWORD))["code"] == "name_taken"
    assert (await visitor.refusal("hello", name="deleted  PLAYER"))["code"] == "bad_name"

    assert (await alice.ask("rename", name="ALICE"))["player"]["name"] == "ALICE"
    await alice.ask("rename", name="Alicia")
    await bob.ask("rename", name="Alice")
    assert (await signed_in(site, "alice")).id == bob.id
    await visitor.ask("hello", name="Bob")


async def test_of_two_who_register_one_name_together_only_one_gets_it(site):
    twins = await site.guests("Sam", "S\u0430m")
    asks = (twin.ask("set_password", password=PASSWORD) for twin in twins)
    answers = await asyncio.gather(*asks, return_exceptions=True)
    assert [answer.code for answer in answers if isinstance(answer, Refused)] == ["name_taken"]


async def test_a_stranger_who_guesses_is_throttled_and_the_owner_is_not_locked_out(sqlite_url):
    limits = {"guesses_per_minute": 2, "guesses_per_account": 4, "sign_ins_per_hour": 8}
    async with Site(sqlite_url, rate_limits=True, trusted_proxies=["127.0.0.1"], **limits) as site:

        async def tries(address, *passwords, name="Ann"):
            device = await Guest.connect(site.url, additional_headers={"X-Forwarded-For": address})
            answers = []
            for password in passwords:
                await device.send("sign_in", name=name, password=password)
                answer = await device.receive()
                answers.append(answer.get("code", answer["type"]))
            await device.close()
            return answers

        await registered(site)
        assert await tries("192.0.2.1", *"abcde", PASSWORD) == ["wrong_password"] * 2 + ["rate_limited"] * 4
        assert await tries("192.0.2.2", PASSWORD) == ["welcome"]
        assert await tries("192.0.2.3", *"ab") == ["wrong_password", "rate_limited"]
        await site.advance(15)
        assert await tries("192.0.2.2", PASSWORD) == ["welcome"]
        assert await tries("192.0.2.1", *"abc", name="Nobody") == ["wrong_password"] * 2 + ["rate_limited"]


async def test_deleting_leaves_other_peoples_standings_and_ratings_whole(site):
    ann, bob = await registered(site), await site.guest("Bob")
    group = await ann.ask("create_group", name="Family")
    await bob.ask("join_group", invite=group["invite"])
    code = await beat(site, ann, bob)
    before = await figures(bob), await bob.ask("history")
    assert (await ann.refusal("delete_account"))["code"] == "wrong_password"
    await ann.send("delete_account", password=PASSWORD)
    await ann.expect("error", code="signed_out")

    assert (await figures(bob), (await bob.ask("history"))["rows"]) == (before[0], before[1]["rows"])
    await bob.ask("join_room", code=code)
    assert [(row["rank"], row["player"]["name"]) for row in bob.room["standings"]] == [
        (1, "Deleted player"),
        (2, "Bob"),
    ]
    assert await board(bob, "rating", "rating") == [(1, "Bob", before[0]["rating"])]
    assert await board(bob, "wins", "wins") == await board(bob, "fastest", "time") == []
    assert (await bob.ask("groups"))["groups"] == [{"id": group["id"], "name": "Family", "owner": bob.id, "size": 1}]
    for kind in "profile", "history":
        assert (await bob.refusal(kind, player=ann.id))["code"] == "not_found"
    assert (await ann.refusal("sign_in", name="Ann", password=PASSWORD))["code"] == "wrong_password"
    await ann.ask("hello", name="Ann")


async def test_a_refused_deletion_leaves_the_player_in_their_seat(lite, monkeypatch):
    ann, bob = await registered(lite), await lite.guest("Bob")
    await gather_room(ann, bob)
    passwords = lite.nodes[0].services.passwords
    check = passwords.check

    async def check_just_before_it_changes(*arguments):
        await check(*arguments)
        await lite.database.write(players.set_password, ann.id, hash_password("battery staple"))

    monkeypatch.setattr(passwords, "check", check_just_before_it_changes)
    assert (await ann.refusal("delete_account", password=PASSWORD))["code"] == "wrong_password"
    await ann.ask("ready")
    assert (ann.room["host"], len(ann.room["players"])) == (ann.id, 2)


async def test_the_export_has_every_move_but_nothing_of_a_deal_still_in_play(site):
    ann, bob = await site.guests("Ann", "Bob")
    await ann.ask("create_group", name="Family")
    await start_race(ann, seed="friday")
    await ann.play("d", "d")
    await ann.ask("resign")
    secrets = [winnable(GAME, skip)[0] for skip in (1, 2)]
    daily_line = await site.stock(skip=1)
    await ann.ask("play_daily", game=GAME)
    await ann.play(*daily_line[:3])
    await ann.ask("resign")
    await site.stock(skip=2)
    unfinished = await start_race(ann, bob)
    await ann.play("d")
    await ann.ask("resign")

    export = await ann.ask("export_data")
    daily, practice = export["attempts"]
    assert (practice["seed"], practice["moves"], practice["times"]) == ("friday", "d d", [0, 0])
    assert daily["sealed"] and not {"seed", "deck", "moves", "times"} & daily.keys()
    assert not any(f'"{seed}"' in json.dumps(ann.heard) for seed in secrets)
    account = export["account"]
    assert (account["player"]["name"], account["groups"][0]["name"], len(account["devices"])) == ("Ann", "Family", 1)
    assert account["unfinished"] == [{"code": unfinished, "game": GAME}]

    await site.advance(DAY)
    _, daily, _ = (await ann.ask("export_data"))["attempts"]
    assert (daily["seed"], daily["moves"].split()) == (secrets[0], list(daily_line[:3]))
    assert new_game(GAME, deck=daily["deck"]).piles() == new_game(GAME, seed=secrets[0]).piles()


@pytest.mark.parametrize(("kind", "rows"), [("export_data", "attempts"), ("history", "rows")])
async def test_pages_of_attempts_hold_each_once_newest_first(lite, kind, rows):
    ann, bob = await lite.guests("Ann", "Bob")
    codes = [await beat(lite, ann, bob) for _ in range(101)]
    pages = [await ann.ask(kind)]
    while "next" in pages[-1]:
        pages.append(await ann.ask(kind, cursor=pages[-1]["next"]))
    assert len(pages) > 1
    assert [row["code"] for page in pages for row in page[rows]] == codes[::-1]
    assert (await bob.refusal(kind, cursor=pages[0]["next"]))["code"] == "bad_message"
