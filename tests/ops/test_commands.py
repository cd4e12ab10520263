"""The operator's commands, beside a running server."""

import asyncio
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from samedeal.clock import Clock
from samedeal.community import moderation
from samedeal.storage.schema import metadata
from tests.faults.ledger import open_database
from tests.ops.command import command
from tests.support.servers import Samedeal
from tests.support.site import Site
from tests.support.wire import fetch, start_race


@pytest.fixture
async def live(database_url):
    """On real time, which the commands keep too."""
    async with Site(database_url, clock=Clock(ZoneInfo("UTC"))) as running:
        yield running


async def win(site, winner, loser):
    line = await site.stock()
    code = await start_race(winner, loser)
    await winner.play(*line)
    await loser.ask("resign")
    await winner.until_room(phase="finished")
    return code


async def winners(guest):
    return [row["player"]["name"] for row in (await guest.ask("leaderboard", board="wins", game="klondike-1"))["rows"]]


async def test_moderation_reaches_sockets_and_boards(live, database_url):
    async def run(*arguments):
        return await command(*arguments, database_url=database_url)

    ann, bob = await live.guests("Ann", "Bob")
    code = await win(live, ann, bob)
    assert await run("rename", "ann", "Änne") == (0, f"The player is now Änne (#{ann.id}).\n")
    assert await winners(bob) == ["Änne"]

    assert await run("ban", f"#{ann.id}") == (0, f"Banned Änne (#{ann.id}).\n")
    await ann.expect("error", code="banned")
    assert await winners(bob) == []
    assert await run("unban", ann.id) == (0, f"Unbanned Änne (#{ann.id}).\n")
    ann = await live.guest(token=ann.token)
    assert await winners(bob) == ["Änne"]

    _, output = await run("reset-password", "Änne")
    await ann.expect("error", code="signed_out")
    assert (await ann.ask("sign_in", name="Änne", password=output.split()[-1]))["player"]["registered"]

    assert "set a password first" in (await run("promote", "Bob"))[1]
    assert (await run("promote", "Änne"))[0] == 0
    await ann.expect("duty", moderator=True)
    logged = [(row["deed"], "moderator" in row) for row in (await ann.ask("moderation_log"))["rows"]]
    assert logged == [(deed, False) for deed in ("promote", "reset_password", "unban", "ban", "rename")]

    assert await run("mark-program", "Bob") == (0, f"Bob (#{bob.id}) is now a program's account.\n")
    assert (await bob.expect("account"))["player"]["program"]
    assert (await ann.ask("moderation_log"))["rows"][0]["deed"] == "mark_program"
    assert await run("demote", "Änne") == (0, f"Änne (#{ann.id}) is no longer a moderator.\n")
    await ann.expect("duty", moderator=False)

    link = f"{live.url}/r/{code.lower()}"
    assert await run("void", link, "--player", "Änne") == (0, f"Voided the result of Änne (#{ann.id}).\n")
    assert await winners(bob) == []
    assert await run("ban", "Cy\x1b[2J") == (1, "samedeal: no player has the id or the name 'Cy\\x1b[2J'\n")


@pytest.mark.parametrize("arguments", [("ban", "Ann"), ("db", "backup", "backup.db")])
async def test_a_command_in_the_wrong_folder_makes_no_database(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    code, output = await command(*arguments)
    assert code == 1
    assert f"there is no database {tmp_path}/samedeal.db" in output
    assert not list(tmp_path.iterdir())


async def test_a_backup_taken_during_a_race_has_every_move_acknowledged_before_it(lite, sqlite_url, tmp_path):
    ann, file = await lite.guest(), tmp_path / "backup.db"
    code = await start_race(ann, game="klondike-3-unlimited", seed="backup")
    await ann.play(*"ddddd")
    backing_up = asyncio.create_task(command("db", "backup", file, database_url=sqlite_url))
    while not backing_up.done():
        await ann.play("d")
    assert backing_up.result()[0] == 0
    assert file.stat().st_mode & 0o077 == 0
    assert "exists already" in (await command("db", "backup", file, database_url=sqlite_url))[1]
    assert "cannot write" in (await command("db", "backup", tmp_path / "no/folder.db", database_url=sqlite_url))[1]

    async with Site(f"sqlite:///{file}") as restored:
        again = await restored.guest(token=ann.token)
        await again.ask("join_room", code=code)
        assert 5 <= again.board["seq"] <= ann.seq


async def contents(url):
    def read(connection):
        tables = metadata.sorted_tables
        return {table.name: sorted(map(tuple, connection.execute(select(table))), key=repr) for table in tables}

    async with open_database(url) as database:
        return await database.read(read)


async def test_a_site_moves_to_postgres_whole_and_goes_on(sqlite_url, tmp_path, postgres):
    async with Site(sqlite_url) as old:
        ann, bob = await old.guests("Ann 🂡", "Bob")
        finished = await win(old, ann, bob)
        await ann.ask("set_password", password="correct horse")
        await ann.ask("create_group", name="Tuesdays")
        await bob.ask("chat", text="Kept with the report")
        await ann.ask("report", player=bob.id, about="result", code=finished)
        await ann.ask("mute", player=bob.id)
        await old.database.write(moderation.promote, f"#{ann.id}")
        await old.advance(10)  # the win is screened
        await bob.ask("review", code=finished)
        await bob.expect("review", where=lambda review: "finding" in review)
        await ann.ask("race_ghost", code=finished, player=bob.id)
        await old.stock()
        await bob.ask("play_daily", game="klondike-1")
        await bob.play("d")
        record = (await fetch(f"{old.url}/races/{finished}/record")).body

    target = postgres.new_database()
    async with Site(target, site_key="heron") as unused:  # what a server leaves by itself is no obstacle
        await unused.advance(10)
    code, output = await command("db", "copy", tmp_path / "samedeal.db", target)
    assert (code, output[:26]) == (0, "Copied 2 players, 3 rooms ")
    assert await contents(target) == await contents(sqlite_url)
    code, output = await command("db", "copy", sqlite_url, database_url=target)
    assert code == 1
    assert f"{target}: it already holds a site" in output

    async with Site(target) as new:
        await new.advance(10)
        assert (await fetch(f"{new.url}/races/{finished}/record")).body == record
        bob = await new.guest(token=bob.token)
        await bob.ask("play_daily", game="klondike-1")
        assert bob.board["seq"] == 1
        cy, di = await new.guests("Cy", "Di")
        await win(new, cy, di)
        await cy.ask("create_group", name="Fridays")
        await cy.ask("report", player=bob.id, about="name")
        cases = (await (await new.guest(token=ann.token)).ask("cases"))["rows"]
        assert [len(case["chat"]) for case in cases] == [1, 0]
        assert sorted(await winners(cy)) == ["Ann 🂡", "Cy"]


async def test_a_site_that_is_being_served_is_not_copied(postgres):
    with Samedeal() as server:
        code, output = await command("db", "copy", server.database_url, postgres.new_database())
    assert code == 1
    assert output.endswith("samedeal.db: a server is running on it\n")
