from tests.community.racing import GAME, visiting
from tests.support.site import Site


def names(group):
    return [member["name"] for member in group["members"]]


async def test_people_join_by_the_link_however_it_is_typed(site):
    ann, bob, cy = await site.guests("Ann", "Bob", "Cy")
    assert (await ann.refusal("create_group", name=" \u200b"))["code"] == "bad_name"
    group = await ann.ask("create_group", name="  The \u202e Lees 🃏\n")
    assert (group["name"], group["owner"], names(group)) == ("The Lees 🃏", ann.id, ["Ann"])
    invite = group["invite"]
    for kind, fields in ("group", {}), ("leave_group", {}), ("leaderboard", {"board": "wins", "game": GAME}):
        assert (await bob.refusal(kind, group=group["id"], **fields))["code"] == "not_found"
    for wrong in "", "\0", invite[:-1]:
        assert (await bob.refusal("join_group", invite=wrong))["code"] == "not_found"

    await cy.ask("join_group", invite=f"https://cards.example/g/g/{invite}/?from=chat")
    for typed in invite, f" {invite[:5].upper()} {invite[5:]}\r\n":
        assert names(await bob.ask("join_group", invite=typed)) == ["Ann", "Cy", "Bob"]
    assert (await bob.ask("groups"))["groups"] == [
        {"id": group["id"], "name": "The Lees 🃏", "owner": ann.id, "size": 3}
    ]


async def test_the_owner_removes_members_and_renews_the_link(site):
    ann, bob, cy = await site.guests("Ann", "Bob", "Cy")
    group = await ann.ask("create_group", name="Family")
    which = {"group": group["id"]}
    await bob.ask("join_group", invite=group["invite"])
    assert (await bob.refusal("remove_member", player=ann.id, **which))["code"] == "not_allowed"
    assert (await bob.refusal("renew_invite", **which))["code"] == "not_allowed"
    assert (await ann.refusal("remove_member", player=ann.id, **which))["code"] == "not_allowed"
    assert (await ann.refusal("remove_member", player=cy.id, **which))["code"] == "not_found"

    assert names(await ann.ask("remove_member", player=bob.id, **which)) == ["Ann"]
    assert (await bob.refusal("join_group", invite=group["invite"]))["code"] == "not_allowed"
    renewed = await ann.ask("renew_invite", **which)
    assert (await cy.refusal("join_group", invite=group["invite"]))["code"] == "not_found"
    assert names(await bob.ask("join_group", invite=renewed["invite"])) == ["Ann", "Bob"]


async def test_a_group_passes_to_its_oldest_member_and_ends_with_its_last(site):
    ann, bob, cy, di = await site.guests("Ann", "Bob", "Cy", "Di")
    group = await ann.ask("create_group", name="Family")
    for member in cy, bob, di:
        await member.ask("join_group", invite=group["invite"])
    await ann.ask("remove_member", group=group["id"], player=di.id)
    assert (await ann.ask("leave_group", group=group["id"]))["groups"] == []
    assert (await bob.ask("group", group=group["id"]))["owner"] == cy.id
    for member in cy, bob:
        await member.ask("leave_group", group=group["id"])
    assert (await ann.refusal("join_group", invite=group["invite"]))["code"] == "not_found"


async def test_groups_are_limited_in_number_and_size(sqlite_url):
    async with Site(sqlite_url, rate_limits=True, groups_per_player=1, group_members=2) as site:
        ann, bob, cy = await site.guests("Ann", "Bob", "Cy")
        invite = (await ann.ask("create_group", name="One"))["invite"]
        await bob.ask("join_group", invite=invite)
        assert "full" in (await cy.refusal("join_group", invite=invite))["message"]
        assert (await ann.refusal("create_group", name="Two"))["code"] == "limit_reached"
        other = await cy.ask("create_group", name="Two")
        assert (await ann.refusal("join_group", invite=other["invite"]))["code"] == "limit_reached"


async def test_asking_again_for_a_group_that_is_still_just_mine_makes_no_second(database_url):
    async with Site(database_url, rate_limits=True, groups_per_player=2) as site:
        ann, bob = await site.guests("Ann", "Bob")
        family = await ann.ask("create_group", name="Family")
        assert (await bob.ask("create_group", name="Family"))["id"] != family["id"]
        await ann.ask("create_group", name="Office")
        assert (await ann.ask("create_group", name=" Family "))["invite"] == family["invite"]
        await bob.ask("join_group", invite=family["invite"])
        assert (await ann.refusal("create_group", name="Family"))["code"] == "limit_reached"


async def test_an_invitation_names_its_group_and_is_refused_as_joining_would_be(database_url):
    async with Site(database_url, rate_limits=True, group_members=2) as site:
        ann, bob, visitor = *await site.guests("Ann", "Bob"), await visiting(site)
        group = await ann.ask("create_group", name="Family")
        link = {"invite": f"Join us: https://cards.example/g/{group['invite']}. Bring tea"}
        seen = await visitor.ask("peek_group", **link)
        assert (seen["name"], seen["size"], seen["member"], seen["invite"]) == ("Family", 1, False, group["invite"])
        await bob.ask("join_group", **link)
        assert (await bob.ask("peek_group", **link))["member"]
        assert (await visitor.refusal("peek_group", **link))["code"] == "limit_reached"
        await ann.ask("remove_member", group=group["id"], player=bob.id)
        assert (await bob.refusal("peek_group", **link))["code"] == "not_allowed"
        await ann.ask("renew_invite", group=group["id"])
        assert (await visitor.refusal("peek_group", **link))["code"] == "not_found"
        await visitor.close()
