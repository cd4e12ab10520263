"""Reserved and abusive names: at the door, already stored, and held by a ban."""

import pytest
from sqlalchemy import delete

from samedeal.community import moderation, screening
from samedeal.community.name_rules import NameRules
from samedeal.community.names import tidy
from samedeal.protocol.errors import Refused
from samedeal.settings import Settings
from samedeal.storage.community import players
from samedeal.storage.schema.civility import banned_names, name_screening
from tests.community.test_names import AS_TYPED
from tests.ops.deployment import deploy
from tests.support.wire import Guest, start_race

PASSWORD = "correct horse"
RULES = NameRules("Card Table", ["grub", "rotten egg", "scoundrel", "дурак", "笨蛋"])

REAL = [
    *("Scunthorpe", "Penistone", "Essex", "Sussex", "Middlesex", "Clitheroe", "Lightwater", "Cockermouth", "Arsenal"),
    *("Dick", "Dick Van Dyke", "Dickens", "Cockburn", "Hancock", "Peacock", "Cummings", "Titus", "Cassandra", "Fanny"),
    *("Analise", "Ana L.", "Badminton", "Modesty", "Stafford", "Flagstaff", "Padmini", "Nigel", "Nigeria", "Niger"),
    *("Yamashita", "Shitij", "ShiTing", "Fu Wei", "Fukuda", "Ngọc Bích", "Phúc", "Assunção", "Nazir", "Montenegro"),
    *("Семён", "Семен", "Сосо", "诗婷", "ふくだ", "Jeff Uckert", "Sam Hitchcock", "Therapist", "Grapes", "Grubb"),
    *("Host", "Team", "Player 455", "p155", "a55", "Sam Deal", "Card", "Table Tennis", "Smooth Operator", "J R R"),
    *("Nasser", "Phuc", "Kuntz", "Spicer", "Fager", "Sanal", "De Cock", "Bastardo", "Hooker", "Dikshit", "Supaporn"),
    *("Dildora", "Rangga", "Slutsky", "Hînceşti", "Bitche", "Chorlton-cum-Hardy", "FK Partizan", "Admiral", "Владимир"),
    "Бадминтон",
    *AS_TYPED,
]
STAFF = [
    *("Admin", "ADMIN", "admin_01", "A d m i n", "Ad Min", "4dm1n", "Adm1n99", "Аdmіn", "Admln", "Adrnin", "Ádmin"),
    *("ᴀᴅᴍɪɴ", "🅰🅳🅼🅸🅽", "TheAdmin", "Admin Bob", "adminbob", "Administrator", "xXmodXx", "M0derator", "[Mod]"),
    *("Samedeal", "Samedeal Staff", "Same Deal", "SamedeaI", "5amedeal news", "Staff", "St4ff", "Support Team"),
    *("System", "Official", "Card Table", "CardTable Staff", "card-table team", "C4rd T4ble", "Сard Table 2"),
    *(
        "Bob (mod)",
        "[MOD] Bob",
        "sysadmin",
        "Admiin",
        "Аdмin",
        "Tech Support",
        "Modérateur",
        "Админ",
        "МОДЕРАТОР",
        "管理员",
    ),
]
ABUSIVE = [
    *("fuck", "FUCK", "fUcK", "xxfuckyouxx", "f u c k", "F.U.C.K", "fu ck", "f*ck", "fuuuuck", "fück", "fuсk", "𝐟𝐮𝐜𝐤"),
    *("sh1t", "$hit", "shit99", "Sh1t99", "ShitLord", "bullshit", "a55hole", "Ass Hole", "Dickhead", "Big Dick"),
    *("cuntface", "b!tch", "n1gger", "Ann is a slut", "Wanker", "PenisMan", "Hitler88", "Nazi"),
    *("fvck", "shitty", "dipshit", "retarded", "tranny", "cumslut", "analsex", "asshat", "nlgger", "KKK", "neonazi"),
    *("Grub", "GRUB 7", "g r u b", "Rotten Egg", "rottenegg", "r0tten_egg", "oldscoundrels", "ДУРАК", "大笨蛋"),
]


def test_real_names_and_places_pass():
    assert [name for name in REAL if RULES.objection(tidy(name))] == []


@pytest.mark.parametrize(("names", "cause"), [(STAFF, "the staff"), (ABUSIVE, "does not allow")])
def test_staff_like_and_abusive_names_are_refused_in_any_disguise(names, cause):
    assert [name for name in names if cause not in (RULES.objection(tidy(name)) or "")] == []


@pytest.mark.parametrize("site_name", ["X", "XX", "A"])
def test_a_site_may_have_a_name_that_is_part_of_many_others(site_name):
    rules = NameRules(site_name, [])
    rules.check_group("x" * 39 + "q")
    assert not any(map(rules.objection, ["Max", "Anna"]))
    assert all(map(rules.objection, [site_name, f"{site_name} team", "Official"]))


def test_a_group_may_be_called_staff_but_not_the_sites_staff():
    for name in "Staff", "Admin team", "Samedeal on Fridays", "Scunthorpe United", "Card Table Juniors":
        RULES.check_group(name)
    for name in "Samedeal Staff", "Card Table moderators", "The Sh1t Club", "Grub Street":
        with pytest.raises(Refused):
            RULES.check_group(name)


@pytest.mark.parametrize(
    "typed", ["grub,rotten egg", " GRUB ; Rotten  Egg, ", '"grub", "rotten egg"', "grub\r\nrotten egg\n"]
)
def test_the_hosts_words_are_read_as_people_type_them(typed):
    clean = NameRules("Samedeal", ["grub", "rotten egg"])
    assert NameRules("Samedeal", Settings(refused_words=typed).refused_words).digest == clean.digest


async def test_every_way_to_take_a_name_is_guarded_on_a_real_server(sqlite_url):
    async with deploy(sqlite_url, None, site_name="Card Table", refused_words="grub") as served:
        (ann,), visitor = await served.guests("Ann"), await served.visitor()
        for name in "Admin", "Samedeal Staff", "Card Table", "Sh1t", "Grub":
            assert (await visitor.refusal("hello", name=name))["code"] == "bad_name"
            assert (await ann.refusal("rename", name=name))["code"] == "bad_name"
        assert (await ann.refusal("create_group", name="Grub club"))["code"] == "bad_name"
        await visitor.ask("hello", name="Dick from Scunthorpe")


async def refusal_of(site, name):
    visitor = await Guest.connect(site.url)
    try:
        return (await visitor.refusal("hello", name=name))["code"]
    finally:
        await visitor.close()


async def restart_with(site, **settings):
    site.settings = site.settings.model_copy(update=settings)
    await site.restart()
    await site.advance()


async def name_of(site, guest):
    return (await site.guest(token=guest.token)).latest["welcome"]["player"]["name"]


async def test_a_stored_name_leaves_the_boards_but_still_signs_in_and_returns_if_the_rules_relent(site, monkeypatch):
    monkeypatch.setattr(screening, "BATCH", 2)
    ann, grub, guest, mover, given = await site.guests("Ann", "Grub", "Old Grub", "Grub 2", "Cat")
    await grub.ask("set_password", password=PASSWORD)
    await site.database.write(moderation.rename, "Cat", "Admin")
    await site.stock()
    await start_race(ann, grub)
    for each in ann, grub:
        await each.ask("resign")

    await restart_with(site, refused_words=["grub"])
    reader, stand_in = await site.guest("Reader"), f"Renamed player {grub.id}"
    board = await reader.ask("leaderboard", board="rating", game="klondike-1")
    assert {row["player"]["name"] for row in board["rows"]} == {"Ann", stand_in}
    assert [await name_of(site, each) for each in (guest, given)] == [f"Renamed player {guest.id}", "Admin"]
    for name in "Grub", stand_in:
        assert (await reader.ask("sign_in", name=name, password=PASSWORD))["player"]["id"] == grub.id
    assert (await reader.ask("export_data"))["account"]["withheld_name"] == "Grub"
    assert await refusal_of(site, stand_in) == "bad_name"
    await (await site.guest(token=mover.token)).ask("rename", name="Bob")

    await restart_with(site, refused_words=[])
    assert [await name_of(site, each) for each in (grub, guest, mover)] == ["Grub", "Old Grub", "Bob"]


async def test_a_banned_guests_name_stays_taken_until_the_last_such_ban_is_lifted(site):
    first, second, namesake = await site.guests("Troll", "troll", "Troll")
    for each in first, second:
        await site.database.write(moderation.ban, f"#{each.id}")
    await site.database.write(moderation.unban, f"#{first.id}")
    assert [await refusal_of(site, name) for name in ("Troll", "T r o l l", "Tr0ll")] == ["name_taken"] * 3
    assert (await namesake.refusal("set_password", password=PASSWORD))["code"] == "name_taken"
    await site.database.write(moderation.unban, f"#{second.id}")
    await site.guest("Troll")


async def test_names_and_bans_from_before_the_rules_are_brought_under_them(lite):
    def as_an_earlier_release_left_it(connection, now):
        players.ban(connection, now, players.add(connection, now, "Troll", program=False).id)
        for table in banned_names, name_screening:
            connection.execute(delete(table))
        return players.add(connection, now, "Samedeal Staff", program=False).id

    await lite.advance()
    staff = await lite.database.write(as_an_earlier_release_left_it)
    await restart_with(lite)
    assert await refusal_of(lite, "Troll") == "name_taken"
    assert (await (await lite.guest()).ask("profile", player=staff))["player"]["name"] == f"Renamed player {staff}"
