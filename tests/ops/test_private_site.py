"""A private site through the command that a host runs: two workers, under a sub-path."""

from tests.ops.deployment import deploy
from tests.support.wire import fetch, start_race

KEY = "Blue Heron"


async def test_a_member_invites_a_friend_on_another_worker_and_the_log_keeps_no_secret(postgres, redis):
    settings = {"site_key": KEY, "public_url": "http://127.0.0.1/club"}
    async with deploy(postgres.new_database(), redis.new_bus(), **settings) as served:
        ann, bob, eve = [await served.visitor() for _ in range(3)]
        site_pass = (await ann.ask("hello", name="Ann", site_key="blue heron "))["site_pass"]
        await bob.ask("hello", name="Bob", site_key=site_pass)
        code = await start_race(ann, bob, seed="a seed")
        for player in ann, bob:
            await player.ask("resign")
        await ann.until_room(phase="finished")

        assert (await eve.refusal("hello", name="Eve", site_key="blue herons"))["code"] == "not_allowed"
        await eve.ask("visit")
        assert (await eve.refusal("replay", code=code))["code"] == "not_allowed"
        for root in served.server.url, f"{served.server.url}/club":
            assert (await fetch(f"{root}/races/{code}/record")).status == 401
            assert b"Ann" in (await fetch(f"{root}/races/{code}/record", Authorization=f"Bearer {bob.token}")).body
        page = (await fetch(f"{served.server.url}/club/r/{code}")).body.decode()

        log = served.server.log
        assert "The site is private" in log and f'"inviter": {ann.id}' in log
        assert "heron" not in f"{log}{page}{ann.heard}{bob.heard}{eve.heard}".lower()
        assert site_pass not in log
