import stat
import subprocess
import sys
from pathlib import Path

from samedeal.engine import GAMES, new_game
from samedeal.protocol.rooms import Seat
from samedeal_client import Address
from samedeal_client.terminal.felt import face
from samedeal_client.terminal.tokens import Tokens
from samedeal_client.terminal.track import track
from samedeal_client.terminal.words import plain
from tests.client.helpers import database_of, eventually, race
from tests.client.terminal import keys, mouse, terminal
from tests.support.deals import FALLING, RISING
from tests.support.servers import free_port

OPENING = (
    "4S KC 6D TC 2C TD JH 8D 4C 6S JS 5C 7H 9C 2H QD 6C 7D AH 5H 8H 7S 7C 8C 4D 3D "
    "QS TH 6H AC 9D KH 4H QC 8S 5S JD QH 3S 2S 3H 2D KD 3C AS AD JC TS KS 9H 5D 9S"
)


async def test_a_host_wins_by_keys_and_asks_for_the_rematch(lite, connect):
    line, bob = await lite.stock(), await connect("Bob")
    async with terminal(lite.url) as ann:
        await ann.see("What is your name?")
        await ann.press(*"Ann", "enter")
        await ann.see("New race with friends", "Ann#2")
        await ann.press("n")
        await ann.see("Invite", "Unranked")
        await bob.join_room(next(row.split()[1] for row in ann.lines if "Invite" in row))
        await bob.ready()
        await ann.see("Bob#1", "1 of 1 ready", "Ranked")
        await ann.press("t", *"go", "enter", "s")
        await ann.see("Get ready")
        assert [said.text for said in bob.chat] == ["go"]
        await lite.advance(3)
        await ann.at_table()
        await ann.play(line, keys)
        await ann.see("You won in", "Waiting for the others")
        await bob.resign()
        await ann.see("You came 1st of 2", "resigned", "Seed")
        await ann.press("r")
        await ann.see("round 2", "Invite")


async def test_an_invited_friend_wins_by_mouse(lite, connect):
    line, ann = await lite.stock("klondike-3"), await connect("Ann")
    await ann.create_room("klondike-3", countdown=0)
    async with terminal(ann.invite_link, "Bob") as bob:
        await bob.click_on("Ready")
        await ann.until(lambda: ann.room.players[-1].name == "Bob" and ann.room.players[-1].ready)
        await ann.start()
        await bob.at_table()
        await ann.resign()
        await bob.play(line, mouse)
        await bob.see("You came 1st of 2")
        await bob.click_on("Leaderboards")
        await bob.see("Most wins", "Klondike, draw three", "1  Bob#2")


async def test_every_game_can_be_played_by_keys_and_by_mouse(lite):
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        for name in GAMES:
            game = new_game(name, seed="friday")
            line = [game.play((legal := game.legal_moves())[-turn % len(legal)]) for turn in range(10)]
            await race(ann.client, game=name, seed="friday")
            await ann.see(ann.client.room.code)
            await ann.at_table()
            await ann.play(line[:5], keys)
            await ann.play(line[5:], mouse)


async def test_clicks_typing_ahead_refusals_and_hints(lite):
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        client = ann.client
        await race(client, deck=OPENING, hints=True)
        await ann.at_table()
        ace = ann.place_of("t4")
        ann.click(ace)
        await client.until(lambda: client.table.cards == 1)
        ann.type_ahead(["1", "2"])
        await ann.see("black 4")
        ann.type_ahead("f23535452")
        ann.type_ahead("52721464")
        await client.until(lambda: client.table.seq == 10)
        assert sorted(client.table.legal) == ["d", "t2>t1:4", "t3>t2:3", "t5>t4"]
        ann.click(ann.place_of("t2", 4), button=3)
        await ann.see("[1]")
        ann.click(ann.place_of("t1", 0))
        await client.until(lambda: len(client.table.piles["t1"].cards) == 4)
        await ann.press("h")
        await eventually(lambda: ann.app.screen.felt.hint in client.table.legal)


async def test_a_double_click_plays_one_card(lite):
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await race(ann.client, game="sir-tommy", deck=RISING)
        await ann.at_table()
        ann.app.CLICK_CHAIN_TIME_THRESHOLD = 60
        for place in [ann.place_of("w")] * 2:
            ann.click(place)
            await ann.client.until(lambda: ann.client.table.seq)
            await ann.pilot.pause()
        await ann.press("r", "enter")
        await ann.see("You ended with 1 of 52")


async def test_eight_columns_nineteen_cards_and_a_full_room_fit(lite, connect):
    rivals = [await connect(f"Rival number {number}") for number in range(31)]
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await race(ann.client, *rivals, game="strategy-classic", deck=FALLING)
        table = await ann.client.play(*["w>t8"] * 19, *["w>t1"] * 25)
        await ann.see(*map(face, table.piles["t8"].cards), face(table.piles["t1"].cards[-1]), "+7", "▸Ann", "more")


def test_the_track_keeps_the_player_in_sight_among_32():
    seats = [Seat(id=n, name=f"P{n}", cards=40 - n, place=n, online=True, ready=True) for n in range(1, 33)]
    for seat in seats:
        lines = track(seats, seat.id, 16, 20).plain.splitlines()
        assert len(lines) == 20
        assert lines[0].startswith(" 1") and any(line.startswith(f"{seat.id:>2}▸") for line in lines)
        assert sum(int(line.split()[1]) if "more" in line else 1 for line in lines) == 32


async def test_a_registered_name_asks_for_its_password(lite, connect):
    await (await connect("Ann")).set_password("long enough 42")
    async with terminal(lite.url, "ann") as ann:
        await ann.see("The password of ann")
        ann.type_ahead([*"long enough 42", "enter"])
        await ann.see("New race")
        assert ann.client.player.registered


async def test_a_server_in_trouble_does_not_cost_the_token(lite, connect, tmp_path, monkeypatch):
    monkeypatch.setattr("samedeal_client.connection.REQUEST_TRIES", 1)
    tokens, ann = Tokens(tmp_path / "config"), await connect("Ann")
    tokens.remember(ann.address.url, ann.token)
    with database_of(lite) as database:
        database.execute("ALTER TABLE tokens RENAME TO away")
    async with terminal(lite.url, tokens=tokens) as user:
        await eventually(lambda: user.app.return_code == 1)
    assert tokens.get(ann.address.url) == ann.token


async def test_other_peoples_text_is_only_text(lite, connect):
    bob = await connect("[red]Bob[/]")
    await bob.create_room("klondike-1", seed="[b]seed[/i]", countdown=0)
    await bob.say("[@click=app.quit]hi[/] [/x]")
    async with terminal(bob.invite_link, "Ann") as ann:
        await ann.see("· [red]Bob[/]", "[@click=app.quit]hi[/]")
        await bob.start()
        await ann.at_table()
        await bob.say("[/][b]")
        await ann.see("[red]Bob[/]#1 [/][b]")
        await bob.resign()
        await ann.client.resign()
        await ann.see("You came", "[red]Bob[/]", "[b]seed[/i]")
    assert plain("a\x1b]0;title\x07\x9b31m\u202eb").plain == "a]0;title31mb"


async def test_the_daily_its_board_and_being_remembered(lite, tmp_path):
    await lite.stock()
    tokens, url = Tokens(tmp_path / "config"), Address.parse(lite.url).url
    tokens.remember(url, "stale")
    async with terminal(lite.url, tokens=tokens) as ann:
        await ann.see("What is your name?")
        await ann.press(*"Ann", "enter")
        await ann.see("not played yet")
        await ann.press("d")
        await ann.see("one attempt")
        await ann.press("enter")
        await ann.at_table()
        await ann.play(["d"], keys)
    [file] = tokens.folder.iterdir()
    assert (stat.S_IMODE(file.stat().st_mode), tokens.last_server()) == (0o600, url)

    async with terminal(lite.url, tokens=tokens) as ann:
        await ann.click_on("Resume your race")
        await ann.at_table()
        assert ann.client.table.seq == 1
        await ann.press("r", "enter")
        await ann.see("1st of 1 so far", "Sealed")
        await ann.press("l")
        await ann.see("Today's daily", "1  Ann#1")
        await ann.press("b")
        await ann.see("Rating", "Nobody is on this board yet")


async def test_no_server_a_dropped_line_and_another_tab(lite, relay, connect):
    async with terminal(f"127.0.0.1:{free_port()}", "Ann") as ann:
        await ann.see("Cannot reach", "no server")
        ann.type_ahead([*relay.url, "enter"])
        await ann.see("New race")
        code = await race(ann.client, seed="friday")
        await ann.at_table()
        relay.port = free_port()
        relay.cut()
        await ann.see("Reconnecting", "Your seat and your moves are kept")
        relay.port = lite.ports[0]
        await ann.see("Click or drag")
        await ann.play(["d"], keys)

        await (await connect(token=ann.client.token)).join_room(code)
        await ann.click_on("Play here")
        await ann.at_table()
        await ann.play(["d"], keys)


async def test_giving_up_on_a_match_options_and_a_bot(lite):
    async with terminal(lite.url, "Ann") as ann:
        await ann.click_on("Sir Tommy")
        await ann.press("m")
        await ann.see("others who want Sir Tommy", "You are in the queue")
        await lite.advance(16)
        await ann.see("There is nobody to match you with")
        await ann.press("escape", "n")
        await ann.click_on("b Bot")
        await ann.click_on("Hard")
        await ann.see("Hard bot")
        await ann.click_on("Options")
        await ann.click_on("Off")
        await ann.click_on("On (unranked)")
        await ann.click_on("Apply")
        await ann.see("fair undo · hints")
        await ann.press("down", "x", "enter")
        await ann.see("Players (1)")
        await ann.press("escape")
        await ann.see("New race")


def test_the_command_names_a_bad_address():
    result = subprocess.run(
        [Path(sys.executable).with_name("samedeal-play"), "ftp://x"], capture_output=True, text=True
    )
    assert result.returncode == 2
    assert "'ftp://x' is not an address" in result.stderr
