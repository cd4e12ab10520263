"""Programs' accounts: their label, their boards and their rivals."""

from tests.support.wire import Guest, start_race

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


async def test_a_room_labels_its_programs(site):
    ann, robo = await site.guest(), await site.guest("Robo", program=True)
    await start_race(ann, robo)
    assert [seat.get("program") for seat in ann.room["players"]] == [None, True]
