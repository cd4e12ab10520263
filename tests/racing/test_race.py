import json
import re

import pytest

from samedeal.engine import commitment, new_game
from samedeal.protocol.wire import parse_reply
from samedeal.racing.live.room import LiveRoom
from tests.support.deals import FALLING, RISING, winnable
from tests.support.wire import fetch, gather_room, start_race


def cards_in(messages):
    return set(re.findall(r'"([A2-9TJQK][CDHS])"', json.dumps(messages)))


def results(room):
    return [(each["rank"], each["player"]["name"], each["cards"], each["ending"]) for each in room["standings"]]


async def test_two_friends_race_and_the_result_survives_a_restart(site):
    ann, bob = await site.guests("Ann", "Bob")
    line = await site.stock()
    code = await start_race(ann, bob)
    promised = ann.room["commitment"]
    assert ann.board == bob.board
    assert ann.room["ranked"] and ann.room["proven"] and "seed" not in ann.room
    await site.advance(95)
    await ann.play(*line)
    await bob.until_room(lambda room: room["players"][0].get("ending") == "won")
    assert bob.room["phase"] == "racing" and "seed" not in bob.room
    await bob.ask("resign")
    await site.restart()
    ann = await site.guest(token=ann.token)
    await ann.ask("join_room", code=code)
    assert results(ann.room) == [(1, "Ann", 52, "won"), (2, "Bob", 0, "resigned")]
    assert (ann.room["standings"][0]["time"], commitment(ann.room["seed"])) == (95_000, promised)
    for board, column, value in ("wins", "wins", 1), ("fastest", "time", 95_000):
        (row,) = (await ann.ask("leaderboard", board=board, game="klondike-1"))["rows"]
        assert (row["rank"], row["player"]["id"], row[column]) == (1, ann.id, value)


async def test_no_card_is_sent_before_the_countdown_ends_or_to_those_who_watch(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    seed, line = winnable()
    code = await gather_room(ann, seed=seed, countdown=3)
    await bob.ask("join_room", code=code, spectate=True)
    await ann.ask("start")
    await site.advance(2.9)
    await ann.send("move", seq=1, move="d")
    await ann.expect("error", code="wrong_phase", seq=1)
    assert ann.room["phase"] == "countdown" and not cards_in(ann.heard)
    await site.advance(0.1)
    await ann.expect("board")
    assert ann.room["phase"] == "racing"
    await cat.ask("join_room", code=code)
    await ann.play(*line[:-1])
    for watcher in bob, cat:
        await site.until(watcher, "progress", lambda news: news["players"][0]["cards"] == 51)
        await watcher.send("move", seq=1, move="d")
        await watcher.expect("error", code="not_playing")
        assert not cards_in(watcher.heard)


async def test_progress_comes_at_most_twice_a_second(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await start_race(ann, bob, game="sir-tommy", deck=RISING)
    await lite.advance(1)
    await bob.catch_up()
    bob.heard.clear()
    await lite.advance(1)
    for _ in range(20):
        await ann.play("w>f")
        await lite.advance(0.1)
    await lite.advance(0.5)
    await bob.catch_up()
    counts = [message["players"][0]["cards"] for message in bob.heard if message["type"] == "progress"]
    assert len(counts) == 5 and counts[-1] == 20


async def test_moves_can_be_sent_ahead_and_a_refusal_drops_those_behind_it(site):
    ann = await site.guest()
    await start_race(ann, game="sir-tommy", deck=RISING)
    for seq, move in zip([1, 2, 3, 3, 4], ["w", "W > F", "t1>f", "w>f", "w>f"], strict=True):
        await ann.send("move", seq=seq, move=move)
    assert [(await ann.expect("moved"))["move"] for _ in range(2)] == ["w>f", "w>f"]
    refusal = await ann.expect("error")
    assert (refusal["seq"], refusal["code"]) == (3, "illegal_move")
    await ann.catch_up()
    assert [each["type"] for each in ann.heard[ann.heard.index(refusal) + 1 :] if "seq" in each] == []
    await ann.ask("join_room", code=ann.room["code"])
    assert (ann.board["seq"], ann.board["cards"]) == (2, 2)


async def test_a_repeated_seq_is_acknowledged_only_if_it_is_the_stored_move(site):
    ann = await site.guest()
    await start_race(ann, game="sir-tommy", deck=RISING)
    await ann.play("w>f", "w>f")
    for seq, move, answer in (1, "w>f", "moved"), (2, "w", "moved"), (2, "w>t1", "board"), (9, "w>f", "board"):
        await ann.send("move", seq=seq, move=move)
        assert (await ann.expect(answer))["cards"] == 2
    await ann.ask("resign")
    await site.restart()
    ann, code = await site.guest(token=ann.token), ann.room["code"]
    await ann.ask("join_room", code=code)
    await ann.send("move", seq=2, move="w>f")
    await ann.expect("moved", seq=2)
    await ann.send("move", seq=3, move="w>f")
    await ann.expect("error", code="attempt_over")
    assert "board" not in ann.latest


@pytest.mark.parametrize("last", ["w>f", "w", "finish", "w>t2 t2>f", "w>t2 t2", "w>t2 finish"])
async def test_one_win_is_recorded_however_the_last_card_goes_up(site, last):
    ann = await site.guest()
    code = await start_race(ann, game="sir-tommy", deck=RISING)
    await ann.play(*["w>f"] * 51, *last.split())
    assert results(await ann.until_room(phase="finished")) == [(1, "Ann", 52, "won")]
    for move in "finish", "undo":
        await ann.send("move", seq=ann.seq + 1, move=move)
        await ann.expect("error", code="attempt_over")
    await site.advance(700)
    assert [(row["code"], row["won"]) for row in (await ann.ask("history"))["rows"]] == [(code, True)]


async def test_those_who_do_not_win_are_ranked_by_cards_then_by_time(site):
    ann, bob, cat, dan = await site.guests("Ann", "Bob", "Cat", "Dan")
    await start_race(ann, bob, cat, dan, game="sir-tommy", deck=RISING, time_limit=10, undo="free")
    for player in ann, bob, cat:
        await player.play("w>f")
    await site.advance(9)
    await ann.play("undo", "w>f")
    await site.advance(1)
    await dan.play("w>f", "w>f")
    await site.advance(0.001)
    await ann.send("move", seq=4, move="w>f")
    await ann.expect("error", code="attempt_over")
    await site.advance(2)
    assert results(await ann.until_room(phase="finished")) == [
        (1, "Dan", 2, "timeout"),
        (2, "Bob", 1, "timeout"),
        (2, "Cat", 1, "timeout"),
        (4, "Ann", 1, "timeout"),
    ]


async def test_an_attempt_with_no_move_and_no_undo_ends_by_itself(site):
    ann = await site.guest()
    await start_race(ann, game="auld-lang-syne-classic", deck=RISING)
    assert (await ann.play(*["d"] * 11))["legal"] == ""
    assert results(await ann.until_room(phase="finished")) == [(1, "Ann", 4, "stuck")]


async def test_a_dead_end_is_announced_and_lifted_by_undo(lite):
    ann = await lite.guest()
    await start_race(ann, game="sir-tommy-classic", deck=FALLING.replace("KS ", "") + " KS")
    assert not (await ann.play(*["w>t1"] * 51))["dead_end"]
    assert (await ann.play("w>t1"))["dead_end"]
    assert not (await ann.play("undo"))["dead_end"]


async def test_the_same_board_clock_and_passes_come_back_after_a_restart(site):
    ann = await site.guest()
    code = await start_race(ann, game="klondike-3", seed="friday")
    ends_at, game = ann.room["ends_at"], new_game("klondike-3", seed="friday")
    for move in ["d"] * 18 + ["undo", "d"]:
        game.play(move)
        await ann.play(move)
    await site.restart()
    ann = await site.guest(token=ann.token)
    assert ann.latest["welcome"]["racing"] == [code]
    await ann.ask("join_room", code=code)
    assert (ann.room["ends_at"], ann.board["seq"], ann.board["turnovers"]) == (ends_at, 20, 0)
    assert {name: tuple(pile["cards"]) for name, pile in ann.board["piles"].items()} == game.view().up
    assert "d" not in (await ann.play(*["d"] * 8))["legal"].split()


async def test_the_newest_tab_takes_the_seat_and_the_older_is_told(site):
    old = await site.guest()
    code = await start_race(old, seed="friday")
    await old.play("d")
    new = await site.guest(token=old.token)
    await new.ask("join_room", code=code)
    await old.expect("error", code="seat_taken")
    await old.send("move", seq=2, move="d")
    await old.expect("error", code="not_in_room")
    await old.close()
    assert (await new.play("d"))["seq"] == 2
    await new.ask("join_room", code=code)
    assert new.room["players"][0]["online"]


async def test_a_dropped_connection_keeps_its_seat_until_the_deadline(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await start_race(ann, bob, game="sir-tommy", deck=RISING)
    await bob.close()
    await ann.ask("resign")
    await site.advance(599)
    bob = await site.guest(token=bob.token)
    await bob.ask("join_room", code=code)
    await bob.play(*["w>f"] * 52)
    assert results(await ann.until_room(phase="finished"))[0] == (1, "Bob", 52, "won")


async def test_time_can_be_called_on_a_rival_who_has_stopped(site):
    ann, bob = await site.guests("Ann", "Bob")
    await start_race(ann, bob, seed="friday")
    await site.advance(1)  # so that no earlier news uses up the half second in which this is sent
    await site.advance(58)
    await site.until(
        ann, "progress", lambda news: news["players"][-1].get("idle_at") == ann.room["starts_at"] + 60_000, step=0
    )
    assert (await ann.refusal("call_time", player=bob.id))["code"] == "not_allowed"
    await ann.ask("resign")
    assert (await ann.refusal("call_time", player=bob.id))["code"] == "too_soon"
    await site.advance(1)
    await ann.ask("call_time", player=bob.id)
    await bob.until_room(lambda room: room["players"][1].get("called_until") == site.clock.now() + 30_000)
    await site.advance(29)
    await bob.play("d")
    await ann.until_room(lambda room: "called_until" not in room["players"][1])
    await site.advance(60)
    await ann.ask("call_time", player=bob.id)
    await site.advance(32)
    assert (await bob.until_room(phase="finished"))["players"][1]["ending"] == "called"


async def test_a_room_that_a_crash_left_open_is_closed_by_the_sweeper(site, monkeypatch):
    ann = await site.guest()
    code = await start_race(ann, game="sir-tommy", deck=RISING)
    monkeypatch.setattr(LiveRoom, "advanced", lambda *_: ())
    await ann.play(*["w>f"] * 52)
    assert (await fetch(f"{site.url}/races/{code}/record")).status == 403
    await site.restart()
    await site.advance(10)
    assert json.loads((await fetch(f"{site.url}/races/{code}/record")).body)["won"]


async def test_hints_are_given_only_where_the_room_allows_them(lite):
    ann = await lite.guest()
    await start_race(ann, seed="friday")
    assert (await ann.refusal("hint"))["code"] == "hints_off"
    await start_race(ann, seed="friday", hints=True)
    hint = await ann.ask("hint")
    assert hint["move"] in ann.board["legal"].split() and hint["reason"]


async def test_a_bot_races_at_its_own_pace_and_nobody_waits_for_it(site):
    ann = await site.guest()
    await start_race(ann, seed=winnable()[0], bots=["hard"])
    assert (ann.room["players"][1]["kind"], ann.room["players"][1]["cards"]) == ("bot", 0)
    news = await site.until(ann, "progress", lambda news: news["players"][-1]["id"] < 0, step=2)
    await ann.ask("resign")
    bot = ann.room["standings"][0]
    assert bot["player"]["kind"] == "bot" and bot["cards"] > news["players"][-1]["cards"]
    assert not ann.room["ranked"] and "rating" not in bot


@pytest.mark.parametrize("game", ["klondike-3", "sir-tommy"])
async def test_the_messages_that_are_built_by_hand_are_exactly_the_protocols(lite, game):
    ann, bob = await lite.guests("Ann", "Bob")
    seed, line = winnable(game)
    await start_race(ann, bob, game=game, seed=seed)
    await ann.play(*line)
    await lite.until(ann, "progress", lambda news: "idle_at" in news["players"][-1], step=20)
    assert {"board", "moved", "progress"} <= ann.latest.keys()
    for message in ann.heard:
        assert json.loads(parse_reply(json.dumps(message)).encode()) == message


async def test_giving_up_at_a_dead_end_is_being_out_of_moves(site):
    ann, bob = await site.guests("Ann", "Bob")
    await start_race(ann, bob, game="sir-tommy-classic", deck=FALLING.replace("KS ", "") + " KS")
    for player, moves in (ann, 52), (bob, 51):
        await player.play(*["w>t1"] * moves)
        await player.ask("resign")
    assert [seat["ending"] for seat in bob.room["players"]] == ["stuck", "resigned"]
    await ann.ask("play_on", code=ann.room["code"], after=52)
    assert ann.board["dead_end"] and ann.board["can_undo"]


async def test_a_players_own_count_of_buried_cards_comes_with_each_move(lite):
    ann = await lite.guest()
    await start_race(ann, game="sir-tommy", deck=RISING)
    assert (ann.board["buried"], (await ann.play("w>f"))["buried"]) == (51, 50)


async def test_the_wait_before_time_can_be_called_grows_with_the_time_limit(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await start_race(ann, bob, seed="friday", time_limit=86_400)
    assert (ann.room["call_after"], ann.room["call_warning"]) == (8_640_000, 4_320_000)
    await ann.ask("resign")
    await lite.advance(8_600)
    assert (await ann.refusal("call_time", player=bob.id))["code"] == "too_soon"
    assert "idle_at" not in str(ann.heard)
    await lite.advance(40)
    await ann.ask("call_time", player=bob.id)
    await lite.advance(4_320)
    await ann.catch_up()
    assert ann.room["phase"] == "racing"
    await lite.advance(2)
    assert (await ann.until_room(phase="finished"))["players"][1]["ending"] == "called"


async def test_live_places_are_those_that_the_standings_would_give(site):
    players = ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    code = await start_race(*players, game="sir-tommy", deck=RISING, undo="free")
    places = {seat["id"]: seat["place"] for seat in cat.room["players"]}
    cat.heard.clear()

    async def after(player, *moves):
        await site.advance(1)
        await player.play(*moves)
        await site.advance(1)
        await cat.catch_up()
        places.update({row["id"]: row["place"] for news in cat.heard for row in news.get("players", ())})
        return [places[each.id] for each in players]

    assert await after(bob, "w>f") == [2, 1, 2]
    assert await after(cat, "w>f") == [3, 1, 2]
    assert await after(ann, "w>f", "w>f") == [1, 2, 3]
    assert await after(ann, "undo") == [3, 1, 2]
    assert await after(bob, "undo", "w>f") == [2, 3, 1]
    for player in players:
        await player.ask("resign")
    await cat.ask("join_room", code=code)
    final = {row["player"]["id"]: row["rank"] for row in cat.room["standings"]}
    assert final == places == {seat["id"]: seat["place"] for seat in cat.room["players"]}


async def test_one_rooms_fault_does_not_stop_the_countdowns_of_the_others(lite, monkeypatch):
    hosts = await lite.guests(*"ABCDEFGH")
    for host in hosts:
        await gather_room(host, seed="friday", countdown=3)
        await host.ask("start")
    tick, broken = LiveRoom.tick, {host.room["code"] for host in hosts[1:]}
    monkeypatch.setattr(
        LiveRoom, "tick", lambda room, *a, **k: 1 / 0 if room.state.room.code in broken else tick(room, *a, **k)
    )
    await lite.advance(3)
    await hosts[0].expect("board")
