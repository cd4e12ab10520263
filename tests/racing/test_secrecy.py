"""Nothing that a player has not seen, and no live seed, leaves the server."""

import json
import random
from dataclasses import MISSING, fields
from datetime import timedelta
from typing import get_args

import pytest
from sqlalchemy import update

from samedeal.engine import CARDS, GAMES, new_game, shuffled
from samedeal.kinds import POLICIES, Policy, is_sealed
from samedeal.protocol.rooms import RoomKind
from samedeal.storage.schema.races import rooms
from tests.support.deals import walk, winnable
from tests.support.site import START
from tests.support.wire import fetch, start_race


@pytest.mark.parametrize("name", GAMES)
async def test_permuting_the_unseen_cards_changes_no_outgoing_byte(lite, name):
    async def transcript(deck, moves):
        await start_race(ann, game=name, deck=" ".join(deck), hints=True)
        said = [ann.board | {"code": ""}]
        for move in moves:
            for probe in "t1>t2:2", "finish":
                if probe not in ann.latest.get("moved", ann.board)["legal"].split():
                    await ann.send("move", seq=ann.seq + 1, move=probe)
                    said.append(await ann.expect("error"))
            said += [await ann.ask("hint") | {"ref": 0}, await ann.play(move)]
            said.append(await ann.ask("board") | {"code": "", "ref": 0})
        del ann.latest["moved"]
        return json.dumps(said)

    ann = await lite.guest()
    for steps in 4, 9 if name == "auld-lang-syne-classic" else 30:
        deck, game = shuffled(f"{name} {steps}"), new_game(name, seed=f"{name} {steps}")
        moves = list(walk(game, name, steps))
        view = game.view()
        unseen = [card for card in CARDS if card not in view.stock and not any(card in up for up in view.up.values())]
        swaps = dict(zip(unseen, random.Random(name).sample(unseen, len(unseen)), strict=True))
        permuted = [swaps.get(card, card) for card in deck]
        assert permuted != list(deck)
        assert await transcript(deck, moves) == await transcript(permuted, moves)


def ways_in(code, player_id):
    run = {"code": code, "player": player_id}
    return {
        "replay": {"code": code},
        "run": run,
        "race_ghost": run,
        "challenges": run,
        "review": {"code": code},
        "play_on": {"code": code, "after": 0},
    }


async def assert_sealed(site, code, runner, *askers, seed):
    said = []
    for asker in askers:
        for kind, way_in in ways_in(code, runner.id).items():
            assert (await asker.refusal(kind, **way_in))["code"] == "sealed", kind
        await asker.ask("join_room", code=code)
        for kind in "export_data", "history", "profile", "dailies", "challenges":
            await asker.ask(kind)
        await asker.ask("peek_room", code=code)
        await asker.ask("calendar", game="klondike-1")
        await asker.ask("leaderboard", board="daily", game="klondike-1")
        said += [message for message in asker.heard if message["type"] not in ("board", "moved")]
    record = await fetch(f"{site.url}/races/{code}/record")
    assert record.status == 403
    text = json.dumps(said) + record.body.decode()
    assert seed not in text and " ".join(shuffled(seed)[:3]) not in text and ">" not in text


async def test_a_race_is_sealed_until_its_last_attempt_ends(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    line = await site.stock()
    code = await start_race(ann, bob)
    await ann.play(*line)
    await assert_sealed(site, code, ann, ann, bob, cat, seed=winnable()[0])
    await bob.ask("resign")
    assert bob.room["seed"] == winnable()[0]
    assert (await cat.ask("replay", code=code))["seed"] == winnable()[0]


async def test_a_daily_is_sealed_until_the_day_and_its_last_attempt_are_over(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    line, seed, day = await site.stock(), winnable()[0], {"game": "klondike-1", "day": str(START.date())}

    async def assert_day_sealed():
        await assert_sealed(site, code, ann, ann, cat, seed=seed)
        assert ann.room["sealed"]
        for kind in "replay", "practise_daily":
            assert (await cat.refusal(kind, **day))["code"] == "sealed"
        assert (await ann.refusal("rematch"))["code"] == "not_allowed"

    await ann.ask("play_daily", game="klondike-1")
    await ann.play(*line)
    code = (await ann.until_room(phase="finished"))["code"]
    await assert_day_sealed()
    site.clock.set(START + timedelta(hours=11, minutes=59))
    await bob.ask("play_daily", game="klondike-1")
    await site.advance(120)
    await assert_day_sealed()
    await bob.ask("resign")
    await site.advance(1)
    await ann.ask("join_room", code=code)
    assert (ann.room["sealed"], ann.room["seed"]) == (False, seed)
    assert [runner["player"]["name"] for runner in (await cat.ask("replay", **day))["runners"]] == ["Ann", "Bob"]
    await cat.ask("practise_daily", **day)
    assert not cat.room["ranked"] and cat.board["piles"] == bob.board["piles"]


async def test_what_is_public_about_a_race_does_not_let_strangers_into_its_room(site):
    ann, bob, stranger = await site.guests("Ann", "Bob", "Stranger")
    line = await site.stock()
    code = await start_race(ann, bob)
    await ann.play(*line)
    await bob.ask("resign")
    await ann.ask("rematch")
    public = (await stranger.ask("leaderboard", board="fastest", game="klondike-1"))["rows"][0]["code"]
    assert (await stranger.ask("history", player=ann.id))["rows"][0]["code"] == public
    for kind in "replay", "run", "challenges", "race_ghost":
        await stranger.ask(kind, **ways_in(public, ann.id)[kind])
    record = await fetch(f"{site.url}/races/{public}/record")
    assert record.status == 200
    assert code not in f"{stranger.heard} {record.body} {record.headers}"
    assert (await stranger.refusal("join_room", code=public))["code"] == "no_such_room"


def test_every_kind_of_room_has_a_policy_and_no_question_in_it_has_a_default():
    assert set(POLICIES) == set(get_args(RoomKind))
    assert all(field.default is MISSING for field in fields(Policy))


def test_a_new_kind_of_room_is_sealed_unless_it_says_otherwise():
    assert is_sealed("tournament", closed_at=1, round_id=None, unsealed_at=None)
    assert is_sealed("daily", closed_at=1, round_id=None, unsealed_at=None)


@pytest.mark.parametrize("kind", POLICIES)
async def test_a_room_of_any_kind_is_sealed_while_its_round_is(lite, kind):
    def turn_into(connection, now):
        connection.execute(update(rooms).values(kind=kind))

    ann, cat = await lite.guests("Ann", "Cat")
    await lite.stock()
    await ann.ask("play_daily", game="klondike-1")
    await lite.database.write(turn_into)
    await ann.ask("resign")
    await assert_sealed(lite, ann.room["code"], ann, ann, cat, seed=winnable()[0])


async def test_a_finished_daily_is_sent_again_when_it_is_unsealed(site):
    ann = await site.guest()
    await site.stock()
    await ann.ask("play_daily", game="klondike-1")
    await ann.ask("resign")
    await site.advance(12 * 60 * 60)
    assert (await site.until(ann, "room", sealed=False, step=0))["seed"] == winnable()[0]
