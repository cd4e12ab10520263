"""A lobby is its owner's, and no host can hold it up."""

from tests.support.wire import gather_room, start_race


async def test_a_host_who_steps_out_keeps_the_seat_and_the_room(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await gather_room(ann, bob)
    await ann.ask("leave_room", keep_seat=True)
    await site.advance(10)
    await ann.ask("join_room", code=code)
    assert (ann.room["host"], [seat["name"] for seat in ann.room["players"]]) == (ann.id, ["Ann", "Bob"])
    await bob.catch_up()
    assert {each["host"] for each in bob.heard if each["type"] == "room"} == {ann.id}


async def test_a_kept_seat_is_given_up_on_going_to_another_room(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await gather_room(ann, bob)
    await ann.ask("leave_room", keep_seat=True)
    await gather_room(ann)
    assert [seat["name"] for seat in (await bob.until_room(host=bob.id))["players"]] == ["Bob"]


async def test_the_owner_gets_the_room_back_and_cannot_be_kept_out(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await gather_room(ann, bob)
    await ann.ask("leave_room")
    await bob.until_room(host=bob.id)
    assert (await bob.refusal("remove_player", player=ann.id))["code"] == "not_allowed"
    await ann.ask("join_room", code=code)
    await bob.until_room(host=ann.id)
    assert (await bob.refusal("start"))["code"] == "not_host"


async def test_a_host_who_keeps_a_ready_player_waiting_is_replaced_after_a_warning(site):
    ann, bob = await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    await site.advance(300)
    await bob.ask("ready")
    assert bob.room["host"] == ann.id
    await ann.until("series", host_until=site.clock.now() + 60_000)
    await site.advance(59)
    await ann.ask("keep_hosting")
    due = site.clock.now() + 60_000
    await bob.until("series", host_until=due)
    assert due <= (await site.until(bob, "room", host=bob.id, step=4))["now"] < due + 60_000
    await bob.ask("set_options", time_limit=77)
    await ann.ask("add_bot")  # an owner who was only slow loses nothing
    assert ann.room["host"] == ann.id


async def test_a_host_who_stays_on_the_results_does_not_hold_up_the_rematch(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await start_race(ann, bob, deal="random")
    for player in ann, bob:
        await player.ask("resign")
    await bob.ask("rematch")
    await lite.until(bob, "room", host=bob.id, step=4)
    await bob.ask("start")
    assert bob.board["code"] == bob.room["code"]


async def test_a_host_whose_phone_drops_silently_is_replaced_within_half_a_minute(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await gather_room(ann, bob)
    ann.lose_signal()
    for _ in range(28):
        await lite.advance(1)
        await bob.catch_up()
    assert not (await bob.until_room(host=bob.id))["players"][0]["online"]
    ann.regain_signal()
    await bob.until("series", lambda series: series["host"]["id"] == bob.id and series["people"][0]["online"])
    await ann.ask("keep_hosting")
    await bob.until_room(host=ann.id)


async def test_a_host_can_sit_a_race_out(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    await gather_room(ann, deal="random")
    await ann.ask("sit_out")
    assert (await ann.refusal("start"))["code"] == "wrong_phase"
    assert (await bob.ask("peek_room", code=ann.room["code"]))["host"]["name"] == "Ann"
    for player in bob, cat:
        await player.ask("join_room", code=ann.room["code"])
    await site.advance(30)
    await ann.ask("start")
    for player in bob, cat:
        await player.expect("board")
    for player in bob, cat:
        await player.ask("resign")
    room = await ann.until_room(phase="finished")
    assert (room["host"], room["ranked"], len(room["standings"])) == (ann.id, True, 2) and "board" not in ann.latest


async def test_a_start_that_a_restart_cut_short_is_taken_up_again(site, monkeypatch):
    ann = await site.guest()
    code = await gather_room(ann, deal="random", bots=["easy"])
    monkeypatch.setattr(site.nodes[0].services.starter, "take_up", lambda state: None)
    await ann.ask("start")
    await site.restart()
    ann = await site.guest(token=ann.token)
    await ann.ask("join_room", code=code)
    assert ann.room["dealing"]
    await site.advance(5)
    await ann.expect("board")
