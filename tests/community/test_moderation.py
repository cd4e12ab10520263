import pytest

from samedeal.community import moderation
from samedeal.community.passwords import hash_password
from samedeal.protocol.errors import Refused
from tests.community.racing import LOSS, WIN, beat, board, figures, race
from tests.support.wire import start_race


async def test_a_player_is_found_by_id_or_by_a_name_that_is_only_theirs(site):
    first, second, bob, _, owner = await site.guests("Ann", "ann", "Bob", "Иван", "Иван")
    await owner.ask("set_password", password="correct horse")
    for who, guest in (f"{first.id}", first), (f" #{second.id}\n", second), (" BOB ", bob), ("иван", owner):
        assert (await site.database.read(moderation.find_player, who)).id == guest.id
    with pytest.raises(Refused, match=f"2 guests .* #{second.id}, #{first.id}"):
        await site.database.read(moderation.find_player, "Ann")
    for nobody in "Cy", "#99":
        with pytest.raises(Refused, match="no player has"):
            await site.database.read(moderation.find_player, nobody)


async def test_a_ban_takes_a_player_off_the_boards_until_it_is_lifted(site):
    ann, bob = await site.guests("Ann", "Bob")
    await beat(site, ann, bob, times=11)
    await site.database.write(moderation.ban, "Ann")
    await race(site, {ann: (52, 61_000)}, kind="daily")  # as if it had been under way
    await site.advance()

    await ann.expect("error", code="banned")
    assert (await ann.refusal("hello", token=ann.token))["code"] == "banned"
    assert await board(bob, "wins", "wins") == await board(bob, "daily", "time") == []
    assert await board(bob, "rating", "provisional") == [(1, "Bob", False)]
    assert (await bob.refusal("profile", player=ann.id))["code"] == "not_found"

    await site.database.write(moderation.unban, "Ann")
    await ann.ask("hello", token=ann.token)
    assert await board(bob, "wins", "wins") == [(1, "Ann", 11)]
    assert await board(bob, "daily", "time") == [(1, "Ann", 61_000)]
    assert await board(bob, "fastest", "time") == [(1, "Ann", 90_000)]


async def test_an_operator_renames_a_player_and_resets_their_password(site):
    ann = await site.guest("Rude")
    await site.database.write(moderation.rename, "rude", " Polite ")
    await site.database.write(moderation.reset_password, "Polite", hash_password("battery staple"))
    await site.advance()
    await ann.expect("error", code="signed_out")
    welcome = await ann.ask("sign_in", name="Polite", password="battery staple")
    assert welcome["player"]["name"] == "Polite"


async def test_voiding_a_cheat_leaves_the_others_as_if_they_had_raced_alone(site):
    cheat, ann, bob, cy, di = await site.guests("Cheat", "Ann", "Bob", "Cy", "Di")
    code = await race(site, {cheat: (52, 5000), ann: WIN, bob: LOSS})
    await beat(site, cy, di)
    (struck,) = await site.database.write(moderation.void, f"https://cards.example/r/{code.lower()}", "Cheat")

    assert struck.id == cheat.id
    assert await figures(ann) == await figures(cy) and await figures(bob) == await figures(di)
    assert await board(ann, "fastest", "time") == [(1, "Ann", WIN[1]), (1, "Cy", WIN[1])]
    assert [name for _, name, _ in await board(ann, "rating", "rating")] == ["Ann", "Cy", "Bob", "Di"]
    profile = await ann.ask("profile", player=cheat.id)
    assert (profile["games"], profile["head_to_head"]) == ([], {"ahead": 0, "behind": 0, "tied": 0})
    assert (await ann.ask("profile", player=bob.id))["head_to_head"] == {"ahead": 1, "behind": 0, "tied": 0}
    (past,) = (await cheat.ask("history"))["rows"]
    assert past["voided"] and not past["ranked"] and "rating" not in past
    with pytest.raises(Refused, match="void already"):
        await site.database.write(moderation.void, code, "Cheat")


async def test_voiding_a_race_gives_back_what_it_gave_and_keeps_what_came_later(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await race(site, {ann: (52, 5000), bob: LOSS})
    await beat(site, ann, bob)
    later = (await ann.ask("history"))["rows"][0]["rating"]
    await site.database.write(moderation.void, code)

    gain, record = later["after"] - later["before"], await figures(ann)
    assert await board(ann, "rating", "rating") == [(1, "Ann", 1500 + gain), (2, "Bob", 1500 - gain)]
    assert [point["rating"] for point in record["ratings"]] == [1500 + gain]
    assert (record["played"], record["best_time"], record["median_time"]) == (1, WIN[1], WIN[1])
    assert await board(ann, "wins", "wins") == [(1, "Ann", 1)]


async def test_only_a_finished_race_can_be_voided(lite):
    code = await start_race(await lite.guest(), seed="friday")
    for typed, cause in (code, "not over"), ("nothing", "no race"):
        with pytest.raises(Refused, match=cause):
            await lite.database.write(moderation.void, typed)
