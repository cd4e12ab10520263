"""Programs' accounts: their label, their boards and their rivals."""

import json

import pytest

from samedeal.community import moderation, recounts
from tests.community.racing import DAY, GAME, beat, board, race, visiting
from tests.support.site import START
from tests.support.wire import Guest, fetch, start_race

PASSWORD = "correct horse battery"


async def test_an_account_stays_a_programs_however_it_comes_back(lite):
    robo = await lite.guest("Robo", program=True)
    player = (await robo.ask("set_password", password=PASSWORD))["player"]
    assert player == {"id": robo.id, "name": "Robo", "kind": "human", "registered": True, "program": True}
    for said in {}, {"program": False}, {"program": True}:
        again = await lite.guest(token=robo.token, **said)
        assert again.latest["welcome"]["player"] == player
        assert (await again.ask("sign_in", name="Robo", password=PASSWORD, **said))["player"] == player


async def test_a_program_cannot_use_a_persons_account_and_does_not_change_it(lite):
    ann = await lite.guest()
    await ann.ask("set_password", password=PASSWORD)
    robo = await Guest.connect(lite.url)
    by_token = await robo.refusal("hello", token=ann.token, program=True)
    by_password = await robo.refusal("sign_in", name="Ann", password=PASSWORD, program=True)
    assert by_token["code"] == by_password["code"] == "not_allowed"
    assert "program" not in (await ann.ask("profile"))["player"]


def players_in(value):
    """Every description of a player, however deep."""
    if isinstance(value, dict) and {"id", "name", "kind"} <= value.keys():
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from players_in(inner)


async def test_a_program_is_labelled_wherever_it_is_named(site):
    ann, robo = await site.guest(), await site.guest("Robo", program=True)
    await site.stock()
    await ann.ask("join_group", invite=(await robo.ask("create_group", name="Club"))["invite"])
    code = await start_race(robo, ann)
    await robo.ask("chat", text="Beep")
    for guest in robo, ann:
        await guest.ask("resign")
    await robo.ask("rematch")
    await ann.ask("rematch")
    for kind in "peek_room", "replay", "run", "race_ghost":
        await ann.ask(kind, code=code, player=robo.id)
    await site.until(ann, "board", step=1)
    await ann.ask("resign")
    await ann.ask("challenges", code=code, player=robo.id)
    await ann.ask("profile", player=robo.id)
    await robo.ask("export_data")

    named = [(message["type"], each) for message in ann.heard + robo.heard for each in players_in(message)]
    assert {(each["name"], each["kind"], each.get("program")) for _, each in named} == {
        ("Ann", "human", None),
        ("Robo", "human", True),
        ("Robo", "ghost", True),
    }
    assert {kind for kind, each in named if each["name"] == "Robo"} >= {
        *("welcome", "group", "room", "series", "chat", "invitation"),
        *("replay", "run", "challenges", "profile", "export"),
    }
    for finished in code, ann.room["code"]:
        records = map(json.loads, (await fetch(f"{site.url}/races/{finished}/record")).body.splitlines())
        assert {record["player"]: record.get("program") for record in records} == {"Ann": None, "Robo": True}


async def everyone_on_boards(reader, **fields):
    """The names on each board, which must be the same on all."""
    pages = [
        await reader.ask("leaderboard", board=kind, game=GAME, period=period, **fields)
        for kind in ("daily", "rating", "wins", "fastest")
        for period in ("week", "month", "all")
    ]
    assert {page.get("programs") for page in pages} == {fields.get("programs")}
    assert all(row["player"].get("program") == fields.get("programs") for page in pages for row in page["rows"])
    (names,) = {tuple(sorted(row["player"]["name"] for row in page["rows"])) for page in pages}
    return names


async def fill_boards(site, one, other, quickest):
    await beat(site, one, other)
    await beat(site, other, one)
    for guest, time in (one, quickest), (other, quickest + 20_000):
        await race(site, {guest: (52, time)}, kind="daily")


@pytest.fixture
async def both_kinds(site):
    """Ann and Bob on the people's boards, and Robo and Tin on the programs', with better times."""
    ann, bob = await site.guests("Ann", "Bob")
    robo, tin = [await site.guest(name, program=True) for name in ("Robo", "Tin")]
    await fill_boards(site, ann, bob, 100_000)
    await fill_boards(site, robo, tin, 1000)
    return ann, bob, robo, tin


async def test_programs_have_their_own_boards_for_every_period_and_group(site, both_kinds):
    ann, _, robo, tin = both_kinds
    for reader in ann, robo, await visiting(site):
        assert await everyone_on_boards(reader) == ("Ann", "Bob")
        assert await everyone_on_boards(reader, programs=True) == ("Robo", "Tin")
    group = await ann.ask("create_group", name="Club")
    await tin.ask("join_group", invite=group["invite"])
    assert await everyone_on_boards(ann, group=group["id"]) == ("Ann",)
    assert await everyone_on_boards(ann, group=group["id"], programs=True) == ("Tin",)

    assert await board(tin, "daily", "time", programs=True, around_me=True, limit=1) == [(2, "Tin", 21_000)]
    assert await board(tin, "daily", "time", around_me=True) == []
    cursor = (await ann.ask("leaderboard", board="daily", game=GAME, limit=1))["next"]
    assert await ann.refusal("leaderboard", board="daily", game=GAME, cursor=cursor, programs=True)


async def test_a_daily_ranks_and_counts_each_kind_among_its_own(site, both_kinds):
    ann, bob, _, tin = both_kinds
    await race(site, {await site.guest("Cog", program=True): (3, 500)}, kind="daily")
    for guest, place in (bob, (2, 2)), (tin, (2, 3)):
        today = next(daily for daily in (await guest.ask("dailies"))["games"] if daily["game"] == GAME)
        past = (await ann.ask("history", player=guest.id))["rows"][0]
        assert (today["rank"], today["players"]) == (past["rank"], past["players"]) == place


async def test_a_dailys_replay_shows_the_askers_kind(lite):
    ann, robo, line = await lite.guest(), await lite.guest("Robo", program=True), await lite.stock()
    for guest in ann, robo:
        await guest.ask("play_daily", game=GAME)
    await robo.play(*line)
    await ann.ask("resign")
    await robo.until_room(phase="finished")
    await lite.advance(DAY)
    for guest, field in (ann, ["Ann"]), (await visiting(lite), ["Ann"]), (robo, ["Robo"]):
        runners = (await guest.ask("replay", game=GAME, day=str(START.date())))["runners"]
        assert [(each["rank"], each["player"]["name"]) for each in runners] == list(enumerate(field, 1))


@pytest.mark.parametrize("batch", [200, 2])
async def test_marking_an_account_moves_its_past_to_the_programs_boards(site, monkeypatch, batch):
    monkeypatch.setattr(recounts, "BATCH", batch)
    ann, bob, script = await site.guests("Ann", "Bob", "Script")
    await fill_boards(site, ann, bob, 100_000)
    await beat(site, script, ann, times=3)
    await race(site, {script: (52, 60_000)}, kind="daily")
    await ann.ask("leaderboard", board="daily", game=GAME, programs=True, watch=True)
    for _ in range(2):
        await site.database.write(moderation.mark_program, "Script")
    await site.advance(1)
    await ann.expect("leaderboard", lambda page: page["rows"])
    assert await everyone_on_boards(ann) == ("Ann", "Bob")
    assert await board(ann, "daily", "time", programs=True) == [(1, "Script", 60_000)]
    for guest, place in (ann, (1, 2)), (script, (1, 1)):
        today = next(daily for daily in (await guest.ask("dailies"))["games"] if daily["game"] == GAME)
        assert (today["rank"], today["players"]) == place


async def test_quick_match_counts_and_pairs_each_kind_with_its_own(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    robo = await site.guest("Robo", program=True)
    for guest in ann, robo:
        await guest.ask("quick_match", game="strategy")
    await site.advance(20)
    for guest in ann, robo:
        assert (await site.until(guest, "matching", offer_bot=True, step=0))["waiting"] == 1
    for guest in bob, cat:
        await guest.ask("quick_match", game="strategy")
    await site.until(ann, "matching", waiting=3, step=0)

    await site.database.write(moderation.mark_program, "Cat")
    for guest, field in (ann, ["Ann", "Bob"]), (robo, ["Cat", "Robo"]):
        room = await site.until(guest, "room", step=1)
        assert room["ranked"] and sorted(seat["name"] for seat in room["players"]) == field
