"""What people come for, through the command that a host runs."""

import time
from datetime import date, timedelta

import pytest
from sqlalchemy import insert, update

from samedeal.protocol.base import Request
from samedeal.protocol.wire import message_types
from samedeal.storage.schema import oversight, races
from tests.ops.deployment import deploy
from tests.support.wire import start_race

GAME = "sir-tommy"
PASSWORD = "correct horse"


@pytest.fixture
async def served(database_url, request):
    bus = request.getfixturevalue("redis").new_bus() if database_url.startswith("postgresql") else None
    async with deploy(database_url, bus) as deployment:
        yield deployment


async def win(line, winner, *others):
    """The others give up. Returns the room, which everyone must see end alike."""
    for other in others:
        await other.ask("resign")
    await winner.play(*line)
    rooms = [await player.until_room(phase="finished") for player in (winner, *others)]
    assert all(room["standings"] == rooms[0]["standings"] for room in rooms)
    assert (rooms[0]["standings"][0]["player"]["id"], rooms[0]["ranked"]) == (winner.id, True)
    return rooms[0]


async def board(guest, kind, figure):
    page = await guest.ask("leaderboard", board=kind, game=GAME)
    return {row["player"]["name"]: row[figure] for row in page["rows"]}


async def test_friends_race_and_rematch_then_meet_strangers_play_the_daily_and_read_the_boards(served):
    everyone = ann, bob, cat, dan = await served.guests("Ann", "Bob", "Cat", "Dan")
    line = await served.stock(GAME)
    await start_race(ann, bob, game=GAME)
    await win(line, ann, bob)

    line = await served.stock(GAME)
    await bob.ask("rematch")
    await bob.ask("chat", text="Again?")
    await ann.expect("chat", text="Again?")
    await ann.ask("rematch")
    assert (ann.room["code"], ann.room["host"]) == (bob.room["code"], ann.id)
    await ann.send("start")
    for player in ann, bob:
        await player.expect("board", code=ann.room["code"])
    room = await win(line, bob, ann)
    assert {each["player"]["name"]: each["firsts"] for each in room["tally"]} == {"Ann": 1, "Bob": 1}

    line = await served.stock(GAME)
    for player in everyone:
        await player.ask("quick_match", game=GAME)
    for player in everyone:
        await player.expect("board")
    room = await win(line, cat, ann, bob, dan)
    ratings = {each["player"]["name"]: each["rating"]["after"] for each in room["standings"]}
    assert (room["kind"], len(ratings)) == ("quick", 4)

    line = await served.stock(GAME)
    reader = await served.visitor()
    await reader.ask("visit")
    await reader.ask("leaderboard", board="daily", game=GAME, watch=True)
    for player in ann, dan:
        await player.send("play_daily", game=GAME)
        await player.expect("board")
    assert ann.board["piles"] == dan.board["piles"]
    assert (await win(line, ann))["sealed"]
    await dan.ask("resign")
    await reader.expect("leaderboard", lambda page: [row["cards"] for row in page["rows"]] == [52, 0])

    for player in cat, dan:
        assert await board(player, "rating", "rating") == ratings
        assert await board(player, "wins", "wins") == {"Ann": 2, "Bob": 1, "Cat": 1}
        assert (await board(player, "fastest", "time")).keys() == {"Ann", "Bob", "Cat"}


class Tour:
    """Sends requests, checks that each succeeds, and notes their types."""

    def __init__(self, served):
        self.served = served
        self.sent = set()

    async def ask(self, guest, kind, answer, **fields):
        """`answer` is the type of the reply, or of the news that comes before `done`."""
        self.sent.add(kind)
        start = len(guest.heard)
        await guest.ask(kind, **fields)
        assert answer in [message["type"] for message in guest.heard[start:]], kind
        return guest.latest[answer]

    async def tell(self, guest, kind, answer, /, expecting=None, **fields):
        """For a request whose answer has no `ref`."""
        self.sent.add(kind)
        await guest.send(kind, **fields)
        return await guest.expect(answer, **expecting or {})

    async def arrive(self):
        ann, bob = await self.served.visitor(), await self.served.visitor()
        await self.ask(ann, "visit", "catalogue")
        for guest, name in (ann, "Ann"), (bob, "Bob"):
            await self.ask(guest, "hello", "welcome", name=name)
        await self.ask(ann, "ping", "pong")
        return ann, bob

    async def lobby(self, ann, bob):
        code = (await self.ask(ann, "create_room", "room", game=GAME))["code"]
        await self.ask(bob, "peek_room", "invitation", code=code)
        await self.ask(bob, "join_room", "room", code=code)
        assert len((await self.ask(bob, "sit_out", "room"))["players"]) == 1
        await self.ask(bob, "join_room", "room", code=code)
        await self.ask(bob, "ready", "room")
        await self.ask(bob, "chat", "chat", text="Ready")
        await self.ask(ann, "keep_hosting", "done")
        bot = (await self.ask(ann, "add_bot", "room"))["players"][-1]
        assert len((await self.ask(ann, "remove_player", "room", player=bot["id"]))["players"]) == 2
        await self.ask(ann, "set_options", "room", countdown=0, hints=True)
        assert (await self.ask(bob, "open_rooms", "open_rooms"))["rooms"][0]["code"] == code

    async def race(self, ann, bob):
        line = await self.served.stock(GAME)
        code = (await self.tell(ann, "start", "board"))["code"]
        await bob.expect("board")
        await self.ask(ann, "hint", "hint")
        await self.tell(ann, "move", "moved", seq=1, move=line[0])
        assert (await self.ask(ann, "board", "board"))["seq"] == 1
        await ann.play(*line[1:])

        two_minutes_ago = races.rooms.c.starts_at - 120_000  # in place of waiting for Bob to be still for long enough
        await self.served.execute(update(races.rooms).filter_by(code=code).values(starts_at=two_minutes_ago))
        assert "called_until" in (await self.ask(ann, "call_time", "room", player=bob.id))["players"][1]
        assert (await self.ask(bob, "resign", "room"))["phase"] == "finished"
        await ann.until_room(phase="finished")
        return code

    async def afterwards(self, ann, bob, code):
        assert (await self.ask(ann, "rematch", "room"))["round"] == 2
        await self.ask(ann, "leave_room", "done")
        assert not (await self.ask(bob, "seal", "seal", code=code))["sealed"]
        await self.ask(bob, "replay", "replay", code=code)
        await self.ask(bob, "run", "run", code=code, player=ann.id)
        await self.tell(ann, "review", "review", {"finding": "won"}, code=code)
        assert (await self.tell(ann, "play_on", "board", code=code, after=5))["seq"] == 5
        await self.tell(bob, "race_ghost", "board", code=code, player=ann.id)
        await bob.ask("resign")
        assert len((await self.ask(ann, "challenges", "challenges"))["rows"]) == 1

    async def quick_match(self, *players):
        await self.served.stock(GAME)
        for player in players:
            await self.ask(player, "quick_match", "matching", game=GAME)
        for player in players:
            await player.until_room(lambda room: room["kind"] == "quick")

    async def strangers(self, ann, bob):
        assert (await ann.refusal("chat", text="Where are you from?"))["code"] == "not_allowed"
        for player in bob, ann:
            await self.ask(player, "agree_to_chat", "done")
        await ann.until("series", lambda series: len(series.get("agreed", ())) == 2)
        await ann.ask("chat", text="Where are you from?")
        await bob.until("chat", text="Where are you from?")
        await self.ask(bob, "mute", "mutes", player=ann.id, block=True)
        assert (await self.ask(bob, "mutes", "mutes"))["rows"][0]["blocked"]
        await self.ask(bob, "unmute", "mutes", player=ann.id)

    async def dailies(self, ann):
        yesterday = date.fromisoformat((await self.ask(ann, "dailies", "dailies"))["day"]) - timedelta(days=1)
        over = dict.fromkeys(("opens_at", "ends_at", "unsealed_at"), int(time.time() - 60) * 1000)
        await self.served.execute(insert(races.rounds).values(game=GAME, day=yesterday, seed="x", proven=False, **over))
        await self.tell(ann, "practise_daily", "board", game=GAME, day=str(yesterday))
        await ann.ask("resign")
        await self.tell(ann, "play_daily", "board", game=GAME)  # which has to find its own deal
        await ann.ask("resign")
        await self.ask(ann, "calendar", "calendar", game=GAME)
        assert (await self.ask(ann, "leaderboard", "leaderboard", board="daily", game=GAME, watch=True))["rows"]
        await self.ask(ann, "unwatch", "done")
        await self.ask(ann, "profile", "profile")
        await self.ask(ann, "history", "history")

    async def groups(self, ann, bob):
        group = (await self.ask(ann, "create_group", "group", name="Club"))["id"]
        invite = (await self.ask(ann, "renew_invite", "group", group=group))["invite"]
        await self.ask(bob, "peek_group", "group_invitation", invite=invite)
        await self.ask(bob, "join_group", "group", invite=invite)
        await self.ask(bob, "groups", "groups")
        await self.ask(ann, "group", "group", group=group)
        await self.ask(ann, "remove_member", "group", group=group, player=bob.id)
        await self.ask(ann, "leave_group", "groups", group=group)

    async def moderation(self, moderator, rival, code):
        await self.served.execute(insert(oversight.moderators).values(player_id=moderator.id))
        await self.ask(moderator, "report", "reported", player=rival.id, about="result", code=code)
        (case,) = (await self.ask(moderator, "cases", "cases"))["rows"]
        await self.ask(moderator, "dismiss_case", "done", case=case["id"])
        await self.ask(moderator, "void_result", "done", player=rival.id, code=code)
        other = (await self.served.guests("Eve"))[0]
        assert len((await self.ask(moderator, "find_players", "found_players", text="eve"))["rows"]) == 1
        await self.ask(moderator, "rename_player", "done", player=other.id, name="Evelyn")
        for deed in "mark_program", "ban", "unban":
            await self.ask(moderator, deed, "done", player=other.id)
        await self.ask(moderator, "player_file", "player_file", player=other.id)
        assert len((await self.ask(moderator, "moderation_log", "moderation_log"))["rows"]) == 6

    async def accounts(self, ann):
        await self.ask(ann, "rename", "account", name="Annie")
        await self.ask(ann, "set_password", "account", password=PASSWORD)
        await self.ask(ann, "export_data", "export")
        await self.tell(ann, "sign_out", "error", {"code": "signed_out"})
        await self.ask(ann, "sign_in", "welcome", name="Annie", password=PASSWORD)
        await self.tell(ann, "delete_account", "error", {"code": "signed_out"}, password=PASSWORD)


async def test_every_request_of_the_protocol_succeeds(served):
    tour = Tour(served)
    ann, bob = await tour.arrive()
    await tour.lobby(ann, bob)
    code = await tour.race(ann, bob)
    await tour.afterwards(ann, bob, code)
    await tour.moderation(ann, bob, code)
    await tour.dailies(ann)
    await tour.groups(ann, bob)
    await tour.quick_match(ann, bob, *await served.guests("Cat", "Dan"))
    await tour.strangers(ann, bob)
    await tour.accounts(ann)
    assert tour.sent == message_types(Request).keys()
