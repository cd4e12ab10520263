from samedeal.community import moderation
from tests.community.racing import DAY, GAME, WIN, beat, race, visiting
from tests.support.site import Site


async def pushed(site, watcher):
    """The names on each page that arrives unasked."""
    already = len(watcher.heard)
    await site.advance(1)
    await watcher.catch_up()
    pages = [message for message in watcher.heard[already:] if message["type"] == "leaderboard"]
    assert not any("ref" in page for page in pages)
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
    watchers = lite.nodes[0].services.watchers
    await lite.advance(60)
    assert watchers.pages_read == 0

    await beat(lite, ann, bob)
    await lite.advance(60)
    for fan in crowd:
        assert len((await fan.expect("leaderboard"))["rows"]) == 2
    await lite.advance(60)
    assert watchers.pages_read == 1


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
