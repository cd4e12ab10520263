from samedeal.community import moderation
from samedeal.protocol.errors import Refused
from samedeal.transport import topics, watchers
from tests.community.racing import DAY, GAME, WIN, beat, race, visiting
from tests.support.site import Site
from tests.support.wire import gather_room, start_race


async def news(site, watcher, kind, seconds=1):
    """The messages of one type that arrive unasked."""
    already = len(watcher.heard)
    await site.advance(seconds)
    await watcher.catch_up()
    return [message for message in watcher.heard[already:] if message["type"] == kind and "ref" not in message]


async def after(site, watcher, kind, change):
    """What a change tells the watcher, once every earlier change is too old to have caused it."""
    for _ in range(2):
        await news(site, watcher, kind, 20)
    already = len(watcher.heard)
    await change
    await news(site, watcher, kind)
    return [message for message in watcher.heard[already:] if message["type"] == kind][-1]


async def pushed(site, watcher):
    """The names on each page that arrives unasked."""
    pages = await news(site, watcher, "leaderboard")
    return [[row["player"]["name"] for row in page["rows"]] for page in pages]


async def test_a_watched_page_is_pushed_when_another_process_changes_it(database_url):
    async with Site(database_url, nodes=2) as site:
        ann, bob, watcher = await site.guest("Ann"), await site.guest("Bob"), await visiting(site, node=1)
        await watcher.ask("leaderboard", board="wins", game=GAME, watch=True)
        await site.advance(60)
        await beat(site, ann, bob)
        assert await pushed(site, watcher) == [["Ann"]]
        await race(site, {ann: (3, 1000), bob: (4, 1000)})
        assert await pushed(site, watcher) == []

        await site.advance(60)
        await ann.ask("rename", name="Annie")
        assert await pushed(site, watcher) == [["Annie"]]
        await site.advance(60)
        await site.database.write(moderation.ban, "Annie")
        assert await pushed(site, watcher) == [[]]

        await watcher.ask("unwatch")
        await beat(site, bob, ann)
        assert await pushed(site, watcher) == []


async def test_a_crowd_on_one_page_costs_one_query_and_a_quiet_board_none(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    crowd = await lite.guests(*(f"Fan {number}" for number in range(20)))
    for fan in crowd:
        await fan.ask("leaderboard", board="rating", game=GAME, watch=True)
    node = lite.nodes[0].services
    await lite.advance(60)
    assert node.watchers.reads == 0

    await beat(lite, ann, bob)
    await lite.advance(60)
    for fan in crowd:
        assert len((await fan.expect("leaderboard"))["rows"]) == 2
    await lite.advance(60)
    assert node.watchers.reads == 1


async def test_todays_board_moves_on_at_midnight(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await race(lite, {ann: WIN}, kind="daily")
    await ann.ask("leaderboard", board="daily", game=GAME, watch=True)
    await bob.ask("leaderboard", board="daily", game=GAME, day="2027-03-10", watch=True)
    await lite.advance(DAY)
    page = await ann.expect("leaderboard")
    assert (page["day"], page["rows"]) == ("2027-03-11", [])
    assert await pushed(lite, bob) == []


async def test_a_groups_page_follows_its_members_and_stops_for_one_who_is_removed(site):
    ann, bob = await site.guests("Ann", "Bob")
    await beat(site, bob, ann)
    group = await ann.ask("create_group", name="Family")
    await site.advance(60)
    await ann.ask("leaderboard", board="rating", game=GAME, group=group["id"], watch=True)
    await bob.ask("join_group", invite=group["invite"])
    assert await pushed(site, ann) == [["Bob", "Ann"]]

    await bob.ask("leaderboard", board="rating", game=GAME, group=group["id"], watch=True)
    await ann.ask("remove_member", group=group["id"], player=bob.id)
    await beat(site, ann, bob)
    assert await pushed(site, bob) == []
    assert bob.latest["unwatched"] == {
        "type": "unwatched",
        "request": "leaderboard",
        "code": "not_found",
        "message": "you are not in that group",
    }


async def test_a_group_is_followed_from_another_process_until_one_is_removed(database_url):
    async with Site(database_url, nodes=2) as site:
        ann, bob, cy = await site.guests("Ann", "Bob", "Cy")
        made = await ann.ask("create_group", name="Family")
        await bob.ask("join_group", invite=made["invite"])
        await bob.ask("group", group=made["id"], watch=True)

        group = await after(site, bob, "group", cy.ask("join_group", invite=made["invite"]))
        assert group["size"] == 3
        group = await after(site, bob, "group", cy.ask("rename", name="Cyril"))
        assert group["members"][2] == {"id": cy.id, "name": "Cyril", "kind": "human", "registered": False}
        group = await after(site, bob, "group", site.database.write(moderation.ban, "Cyril"))
        assert group["members"][2]["gone"] is True
        group = await after(site, bob, "group", ann.ask("renew_invite", group=made["id"]))
        assert group["invite"] == ann.latest["group"]["invite"] != made["invite"]
        ended = await after(site, bob, "unwatched", ann.ask("remove_member", group=made["id"], player=bob.id))
        assert (ended["request"], ended["code"]) == ("group", "not_found")


async def test_my_groups_follow_joining_removal_and_a_group_that_closes(site):
    ann, bob = await site.guests("Ann", "Bob")
    phone = await site.guest(token=bob.token)
    await phone.ask("groups", watch=True)

    async def names_after(change):
        return [group["name"] for group in (await after(site, phone, "groups", change))["groups"]]

    family = await ann.ask("create_group", name="Family")
    assert await names_after(bob.ask("join_group", invite=family["invite"])) == ["Family"]
    assert await names_after(ann.ask("remove_member", group=family["id"], player=bob.id)) == []
    assert await names_after(bob.ask("create_group", name="Alone")) == ["Alone"]
    assert await names_after(bob.ask("leave_group", group=bob.latest["group"]["id"])) == []


async def test_a_rename_reaches_the_players_other_sockets_and_its_asker_once(database_url):
    async with Site(database_url, nodes=2) as site:
        ann = await site.guest("Ann")
        devices = [await site.guest(token=ann.token, node=node) for node in (0, 1)]
        await ann.ask("rename", name="Annie")
        for device in devices:
            assert [message["player"]["name"] for message in await news(site, device, "account")] == ["Annie"]
        assert await news(site, ann, "account") == []
        assert [message["type"] for message in ann.heard].count("account") == 1


async def test_the_dailies_the_calendar_and_a_profile_follow_play_and_midnight(site):
    ann = await site.guest("Ann")
    phone = await site.guest(token=ann.token)
    for kind, fields in ("dailies", {}), ("calendar", {"game": GAME}), ("profile", {}), ("history", {}):
        await phone.ask(kind, watch=True, **fields)

    def daily():
        return next(each for each in phone.latest["dailies"]["games"] if each["game"] == GAME)

    await site.stock()
    await after(site, phone, "dailies", ann.ask("play_daily", game=GAME))
    assert (daily()["status"], daily()["began"]) == ("playing", "2027-03-10")
    await after(site, phone, "dailies", ann.ask("resign"))
    assert (daily()["status"], daily()["players"]) == ("played", 1)
    assert [record["played"] for record in phone.latest["profile"]["games"]] == [1]
    assert [row["day"] for row in phone.latest["history"]["rows"]] == ["2027-03-10"]
    await after(site, phone, "dailies", site.advance(DAY))
    assert (phone.latest["dailies"]["day"], daily()["status"]) == ("2027-03-11", "new")
    assert (phone.latest["calendar"]["today"], phone.latest["calendar"]["days"][0]["closed"]) == ("2027-03-11", True)


async def test_my_open_rooms_follow_a_seat_from_the_lobby_to_the_end(site):
    ann, bob = await site.guests("Ann", "Bob")
    phone = await site.guest(token=bob.token)
    assert (await phone.ask("open_rooms", watch=True))["rooms"] == []

    async def phases_after(change):
        return [room["phase"] for room in (await after(site, phone, "open_rooms", change))["rooms"]]

    assert await phases_after(gather_room(ann, bob)) == ["lobby"]
    assert await phases_after(ann.ask("remove_player", player=bob.id)) == []
    await bob.expect("error", code="removed")
    assert await phases_after(gather_room(bob, seed="friday", countdown=30)) == ["lobby"]
    assert await phases_after(bob.ask("start")) == ["countdown"]
    await news(site, phone, "open_rooms", 30)
    await bob.expect("board")
    await news(site, phone, "open_rooms")
    assert [(room["phase"], room["absent"]) for room in phone.latest["open_rooms"]["rooms"]] == [("racing", False)]
    assert await phases_after(bob.ask("resign")) == []


async def test_a_lobby_that_expires_leaves_my_open_rooms(lite):
    ann = await lite.guest()
    await gather_room(ann)
    await ann.close()
    phone = await lite.guest(token=ann.token)
    assert len((await phone.ask("open_rooms", watch=True))["rooms"]) == 1
    await lite.until(phone, "open_rooms", rooms=[], step=1200)
    assert phone.latest["open_rooms"]["rooms"] == []


async def test_one_watch_can_be_ended_and_all_end_when_the_socket_becomes_someone_else(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await bob.ask("set_password", password="three of clubs")
    phone = await lite.guest(token=ann.token)
    for kind in "groups", "open_rooms":
        await phone.ask(kind, watch=True)
    await phone.ask("unwatch", request="open_rooms")
    await gather_room(ann)
    assert await news(lite, phone, "open_rooms") == []
    assert await after(lite, phone, "groups", ann.ask("create_group", name="One"))
    await phone.ask("sign_in", name="Bob", password="three of clubs")
    await ann.ask("create_group", name="Two")
    assert await news(lite, phone, "groups") == []


async def test_a_change_is_not_missed_because_storage_was_down_when_it_was_due(lite, monkeypatch):
    def down(*_):
        raise Refused("unavailable", "storage is down")

    ann = await lite.guest()
    await ann.ask("groups", watch=True)
    with monkeypatch.context() as outage:
        outage.setattr(topics.MyGroups, "read", down)
        await ann.ask("create_group", name="Family")
        for _ in range(2):
            assert await news(lite, ann, "groups", 60) == []
    assert len(await news(lite, ann, "groups")) == 1


async def test_a_crowd_on_one_type_of_page_is_served_in_turn_and_holds_up_no_other(lite, monkeypatch):
    monkeypatch.setattr(watchers, "READS_PER_SWEEP", 1)
    ann, *crowd = await lite.guests("Ann", *(f"Fan {number}" for number in range(8)))
    for fan in crowd:
        await fan.ask("dailies", watch=True)
    await ann.ask("groups", watch=True)
    await lite.advance(DAY)
    await ann.ask("create_group", name="Family")
    assert len(await news(lite, ann, "groups")) == 1
    for fan in crowd:
        assert (await lite.until(fan, "dailies"))["day"] == "2027-03-11"


async def test_everything_about_a_daily_hears_when_its_last_attempt_unseals_it(site):
    ann, late = await site.guests("Ann", "Late")
    await site.advance(DAY / 2 - 60)
    line = await site.stock()
    for player in ann, late:
        await player.send("play_daily", game=GAME)
        await player.expect("board")
    await ann.play(*line)
    code = (await ann.until_room(phase="finished"))["code"]
    await site.advance(120)
    by_day = await visiting(site)
    await by_day.ask("seal", game=GAME, day="2027-03-10", watch=True)
    await ann.ask("seal", code=code, watch=True)
    await ann.ask("leaderboard", board="daily", game=GAME, day="2027-03-10", watch=True)
    await ann.ask("calendar", game=GAME, watch=True)
    await ann.ask("history", watch=True)

    def seals():
        rows = ann.latest["leaderboard"]["rows"][0], ann.latest["history"]["rows"][0]
        told = (*rows, ann.latest["seal"], by_day.latest["seal"])
        return {each.get("sealed", False) for each in told} | {not ann.latest["calendar"]["days"][0]["closed"]}

    assert seals() == {True}
    await after(site, ann, "seal", late.ask("resign"))
    await by_day.catch_up()
    assert seals() == {False}
    assert (await by_day.refusal("seal", game=GAME, day="2027-03-09"))["code"] == "not_found"


async def test_a_race_is_unsealed_as_it_closes_and_its_ghost_hears_of_challengers(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await start_race(ann, seed="friday")
    assert (await bob.ask("seal", code=code, watch=True))["sealed"]
    await ann.play("d")
    assert not (await after(site, bob, "seal", ann.ask("resign")))["sealed"]
    await ann.ask("challenges", watch=True)
    await bob.ask("race_ghost", code=code, player=ann.id)
    await site.until(bob, "board")
    assert len((await after(site, ann, "challenges", bob.ask("resign")))["rows"]) == 1
