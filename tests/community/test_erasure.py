"""What goes with a deleted account, and what stays for other people."""

import pytest
from sqlalchemy import func, select, update

from samedeal.community import accounts, erasure, moderation
from samedeal.storage.community import erasures
from samedeal.storage.races import journal, rooms, seats
from samedeal.storage.schema import metadata
from samedeal.storage.schema.races import players
from tests.community.racing import DAY, LOSS, WIN, beat, board, race
from tests.support.deals import RISING
from tests.support.wire import gather_room, start_race

GAME = "sir-tommy"
NOBODYS_DATA = "server_time", "name_screening", "screened"


async def delete(player):
    await player.send("delete_account")
    await player.expect("error", code="signed_out")


async def give_up_after(player, moves):
    """Returns the room's code."""
    await player.play(*["w>f"] * moves)
    await player.ask("resign")
    return player.room["code"]


async def solo_run(player, moves=5, **options):
    await start_race(player, game=GAME, deck=RISING, **options)
    return await give_up_after(player, moves)


async def play_on(player, code, after, moves):
    await player.send("play_on", code=code, after=after)
    await player.expect("board")
    return await give_up_after(player, moves)


async def race_ghost(site, player, code, runner):
    await player.ask("race_ghost", code=code, player=runner.id)
    await site.until(player, "board")
    return await give_up_after(player, 1)


async def can_replay(asker, *codes):
    found = []
    for code in codes:
        await asker.send("replay", code=code, ref=0)
        found.append((await asker.expect(ref=0))["type"] == "replay")
    return found


async def tables_in_use(site):
    def count(connection):
        tables = [(name, table) for name, table in metadata.tables.items() if name not in NOBODYS_DATA]
        return {name for name, table in tables if connection.scalar(select(func.count()).select_from(table))}

    return await site.database.read(count)


async def test_a_player_who_only_ever_played_alone_leaves_nothing(site):
    ann, bob = await site.guests("Ann", "Bob")
    first = await solo_run(ann, bots=["easy"])
    await ann.send("review", code=first)
    await ann.expect("review", progress=1)
    again = await play_on(ann, first, 3, 2)
    ghost = await race_ghost(site, ann, again, ann)
    await ann.ask("rematch")
    await site.stock(GAME)
    await ann.ask("play_daily", game=GAME)
    await ann.ask("resign")
    await gather_room(bob, ann)
    await bob.ask("remove_player", player=ann.id)
    await ann.expect("error", code="removed")
    await start_race(ann, game=GAME, deck=RISING)
    await ann.play("w>f")

    await delete(ann)
    await site.advance()
    assert await can_replay(bob, first, ghost) == [False, False]
    await delete(bob)
    for seconds in 1, 1, DAY:
        await site.advance(seconds)
    assert await tables_in_use(site) == {"players", "rounds", "board_bands"}


async def test_races_with_others_and_runs_raced_as_ghosts_stay_until_those_others_go_too(site):
    ann, bob, visitor = await site.guests("Ann", "Bob", "Cy")
    await start_race(ann, bob, game=GAME, deck=RISING)
    await bob.ask("resign")
    together = await give_up_after(ann, 4)
    anns_ghost_race = await race_ghost(site, ann, together, bob)
    first = await solo_run(ann, 9)
    second = await play_on(ann, first, 4, 4)
    raced = await play_on(ann, second, 6, 3)
    bobs_ghost_race = await race_ghost(site, bob, raced, ann)
    runs = [(together, ann.id), (raced, ann.id), (bobs_ghost_race, -1), (bobs_ghost_race, bob.id)]
    before = [(await bob.ask("run", code=code, player=runner))["frames"] for code, runner in runs]

    await delete(ann)
    await site.advance(DAY)
    assert await can_replay(bob, anns_ghost_race, first, second) == [False] * 3
    assert [(await bob.ask("run", code=code, player=runner))["frames"] for code, runner in runs] == before
    assert (await bob.ask("challenges"))["rows"] == []
    assert (await bob.ask("replay", code=raced))["runners"][0]["player"]["name"] == "Deleted player"
    await race_ghost(site, visitor, together, ann)

    await delete(bob)
    await site.advance(DAY)
    assert await can_replay(visitor, together, raced, bobs_ghost_race) == [True, False, False]
    await delete(visitor)
    await site.advance(DAY)
    assert await tables_in_use(site) == {"players"}


async def test_a_series_that_began_alone_goes_on_for_the_others_by_the_same_link(site):
    ann, bob, cy = await site.guests("Ann", "Bob", "Cy")
    link = await solo_run(ann)
    await ann.ask("rematch")
    await bob.ask("join_room", code=link)
    await delete(ann)
    await site.advance(20)

    assert await can_replay(bob, link) == [False]
    await cy.ask("join_room", code=link)
    await site.until(bob, "room", lambda room: room["host"] == bob.id and len(room["players"]) == 2)
    await bob.ask("remove_player", player=cy.id)
    await cy.expect("error", code="removed")
    assert (await cy.refusal("join_room", code=link))["code"] == "removed"


async def test_a_process_that_missed_the_end_cannot_add_a_move_to_an_erased_run(site):
    ann = await site.guest("Ann")
    code = await solo_run(ann)
    (seat,) = await site.database.read(lambda db: seats.in_room(db, rooms.by_code(db, code).id))
    await delete(ann)
    await site.advance(60)
    late = seat.last._replace(move="w>f", ending=None)
    assert await site.database.write_urgently(lambda db: journal.append(db, [late])) == 0


async def test_a_long_history_is_erased_in_batches_that_go_on_after_a_restart(site, monkeypatch):
    monkeypatch.setattr(erasure, "BATCH", 2)
    ann = await site.guest("Ann")
    for _ in range(7):
        await race(site, {ann: WIN})
    await site.database.write(accounts.delete, ann.id, None)
    await site.restart()
    await site.advance(DAY)
    assert await tables_in_use(site) == {"players"}


async def test_a_deleted_players_figures_go_while_their_rivals_stay(site):
    before, ann, after = await site.guests("Before", "Ann", "After")
    code = await beat(site, ann, before, after)
    shown = [row["rating"] for row in (await after.ask("replay", code=code))["runners"]]
    await delete(ann)
    await site.advance()  # a sweep can sign her out just before her rooms are erased

    def mentions(connection):
        columns = [
            table.c[name] for table in metadata.tables.values() for name in ("player_id", "rival_id") if name in table.c
        ]
        return {column.table.name for column in columns if connection.scalar(select(column).where(column == ann.id))}

    assert await site.database.read(mentions) == {"attempts"}
    assert [row["rating"] for row in (await after.ask("replay", code=code))["runners"]] == shown
    assert (await after.ask("profile", player=before.id))["head_to_head"]["tied"] == 1


@pytest.mark.parametrize(("who", "ratings"), [("Cheat", [(1, "Bob", 1569), (2, "Cy", 1431)]), (None, [])])
async def test_a_race_with_a_deleted_player_can_be_voided(site, who, ratings):
    cheat, ann, bob, cy = await site.guests("Cheat", "Ann", "Bob", "Cy")
    code = await race(site, {cheat: (52, 5000), ann: WIN, bob: (20, 1000), cy: LOSS})
    await delete(ann)
    await site.database.write(moderation.void, code, who)
    assert await board(bob, "rating", "rating") == ratings


@pytest.mark.parametrize(
    ("asker", "kind", "fields", "transaction"),
    [
        ("Bob", "race_ghost", {"player": 1}, "race_ghost"),
        ("Ann", "play_on", {"after": 3}, "play_on"),
        ("Ann", "review", {}, "cache_review"),
    ],
)
async def test_a_request_that_is_overtaken_by_an_erasure_is_refused_clearly(
    site, monkeypatch, asker, kind, fields, transaction
):
    ann, bob = await site.guests("Ann", "Bob")
    code, write = await solo_run(ann), site.database.write

    def erase_the_run(connection, now):
        erasures.queue_player(connection, ann.id)
        connection.execute(update(players).filter_by(id=ann.id).values(deleted_at=now))  # her socket is yet to hear
        erasure.erase_batch(connection, now)

    async def write_too_late(change, *arguments, **keywords):
        if change.__name__ == transaction:
            await write(erase_the_run)
        return await write(change, *arguments, **keywords)

    monkeypatch.setattr(site.database, "write", write_too_late)
    asking = ann if asker == "Ann" else bob
    await asking.send(kind, code=code, **fields)
    refusal = await asking.expect("error")
    assert refusal["code"] == "not_found" and "just been erased" in refusal["message"]
