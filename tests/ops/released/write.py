"""Wrote the other files here: one site's history in both databases, and what the server answered about it.

It runs against release 0.1.0 (commit 34cc0ff) and no other, from the top of a checkout of that commit:

    PYTHONPATH=. .venv/bin/python PATH/TO/write.py
"""

import asyncio
import json
import random
import re
import secrets
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from samedeal.community import moderation
from tests.support.deals import RISING, winnable
from tests.support.servers import Postgres
from tests.support.site import Site
from tests.support.wire import fetch, gather_room, start_race

HERE = Path(__file__).parent
GAME = "sir-tommy"
DAY = 24 * 60 * 60
UP = ["w>f"] * 52
PASSWORD = "correct horse"
BOARDS = "daily", "rating", "wins", "fastest"


class Story:
    """Eve is removed from a group and a series, Fay is banned, and Gus and Hal delete their accounts."""

    def __init__(self, site):
        self.site = site
        self.rooms = {}
        self.deals = 0

    async def tell(self):
        names = "Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"
        self.people = dict(zip(names, await self.site.guests(*names), strict=True))
        ann, bob, cat, dan, eve, fay, gus, hal = self.people.values()
        await self.accounts(ann, bob, cat, eve, gus)
        await self.series(ann, bob, cat, eve)
        await self.quick_match(ann, bob, cat, dan)
        await self.other_games(ann, bob)
        await self.first_daily(ann, bob, gus)
        await self.practice(ann, bob, cat)
        await self.cheat(ann, bob, fay)
        await self.leavers(ann, cat, gus, hal)
        await self.unfinished(ann, bob, cat, dan, eve)

    async def stock(self):
        self.deals += 1
        return await self.site.stock(GAME, self.deals)

    async def finish(self, label, *runs):
        """Each player in turn takes some seconds over their moves, and resigns unless they have won."""
        for player, seconds, moves in runs:
            await self.site.advance(seconds)
            if not moves or (await player.play(*moves))["cards"] < 52:
                await player.ask("resign")
        await self.closed(label, player)

    async def closed(self, label, player):
        self.rooms[label] = await player.until_room(phase="finished")

    def code(self, label):
        return self.rooms[label]["code"]

    async def accounts(self, ann, bob, cat, eve, gus):
        for player in ann, bob, gus:
            await player.ask("set_password", password=PASSWORD)
        self.group = await ann.ask("create_group", name="Thursday club")
        for player in bob, cat, eve, gus:
            await player.ask("join_group", invite=self.group["invite"])
        await ann.ask("remove_member", group=self.group["id"], player=eve.id)

    async def series(self, ann, bob, cat, eve):
        line = await self.stock()
        await gather_room(ann, bob, cat, eve, game=GAME)
        await ann.ask("remove_player", player=eve.id)
        await eve.expect("error", code="removed")
        await self.start(ann, bob, cat)
        await self.finish("series", (bob, 20, line[:30]), (cat, 5, line[:12]), (ann, 40, line))

        await self.rematch(bob)
        await self.start(bob)
        await self.finish("rematch alone", (bob, 2, []))

        await self.rematch(bob, ann)
        await self.start(bob, ann)
        await self.finish("tie on no cards", (ann, 2, []), (bob, 2, []))

        line = await self.rematch(ann, bob, cat)
        await ann.ask("add_bot", level="easy")
        await self.start(ann, bob, cat)
        await self.finish("with a bot", (ann, 10, line[:6]), (bob, 10, line[:20]), (cat, 70, line))

    async def rematch(self, host, *others):
        await host.ask("rematch")
        for player in others:
            await player.ask("join_room", code=host.room["code"])
        return await self.stock()

    async def start(self, host, *others):
        code = host.room["code"]
        await host.send("start")
        for player in host, *others:
            await player.expect("board", code=code)

    async def quick_match(self, *players):
        line = await self.stock()
        for player in players:
            await player.ask("quick_match", game=GAME)
        for player in players:
            await self.site.until(player, "room", phase="countdown", step=0)
        await self.site.advance(5)
        for player in players:
            await player.expect("board")
        await self.finish("quick match", *((player, 3, line[: 8 * n]) for n, player in enumerate(players, 1)))

    async def other_games(self, ann, bob):
        await start_race(ann, bob, game="auld-lang-syne", deck=RISING)
        await self.finish("aces start up", (bob, 1, []), (ann, 8, UP[:48]))

        line = await self.site.stock("klondike-1")
        await start_race(ann, bob, undo="free", hints=True, time_limit=60)
        await self.site.advance(4)
        await ann.play(*line[:3], "undo", *line[2:14])
        await bob.play(*line[:2])
        await self.site.advance(70)
        await self.closed("out of time", ann)

        await start_race(bob, game=GAME, deck=RISING)
        await self.finish("alone on a chosen deck", (bob, 6, UP))

    async def first_daily(self, ann, bob, gus):
        self.daily_line = line = await self.stock()
        for name, player, seconds, moves in (
            ("Ann", ann, 80, line),
            ("Bob", bob, 9, line[:15]),
            ("Gus", gus, 9, line[:9]),
        ):
            await player.ask("play_daily", game=GAME)
            await self.finish(f"closed daily of {name}", (player, seconds, moves))
        self.first_day = ann.room["day"]
        await self.site.advance(DAY)

    async def practice(self, ann, bob, cat):
        await ann.ask("practise_daily", game=GAME, day=self.first_day)
        await ann.ask("hint")
        await self.finish("practice won", (ann, 4, self.daily_line))
        await ann.ask("practise_daily", game=GAME, day=self.first_day)
        await self.finish("practice given up", (ann, 4, self.daily_line[:3]))

        line = winnable(GAME, 1)[1]
        await bob.ask("review", code=self.code("series"))
        await bob.expect("review", progress=1)
        await bob.ask("play_on", code=self.code("series"), after=10)
        await self.finish("play on", (bob, 7, line[10:25]))
        await bob.ask("play_on", code=self.code("play on"), after=18)
        await self.finish("play on again", (bob, 5, ["undo", *line[17:22]]))
        await self.ghost("ghost of a play on", cat, "play on", bob, line[10:16])
        await self.ghost("ghost", cat, "series", ann, line[:14])

    async def ghost(self, label, player, source, runner, moves):
        await player.ask("race_ghost", code=self.code(source), player=runner.id)
        await self.site.advance(3)
        await player.expect("board")
        await self.finish(label, (player, 6, moves))

    async def cheat(self, ann, bob, fay):
        line = await self.stock()
        await start_race(ann, bob, fay, game=GAME)
        await self.finish("voided for Fay", (fay, 1, line[:40]), (ann, 9, line[:10]), (bob, 9, line[:25]))
        await start_race(fay, game=GAME, deck=RISING)
        await self.finish("Fay alone", (fay, 2, UP[:3]))
        await self.site.database.write(moderation.void, self.code("voided for Fay"), "Fay")
        await self.site.database.write(moderation.ban, "Fay")

    async def leavers(self, ann, cat, gus, hal):
        line = await self.stock()
        await start_race(gus, ann, cat, game=GAME)
        await self.finish("with Gus", (gus, 5, line[:28]), (ann, 5, line[:18]), (cat, 5, line[:4]))
        for label in "Gus alone", "Gus raced as a ghost":
            await start_race(gus, game=GAME, deck=RISING)
            await self.finish(label, (gus, 3, UP[:5]))
        await gus.ask("review", code=self.code("Gus alone"))
        await gus.expect("review", progress=1)
        await gus.ask("play_on", code=self.code("Gus raced as a ghost"), after=2)
        await self.finish("Gus plays on", (gus, 2, UP[:2]))
        await self.ghost("ghost of Gus", ann, "Gus raced as a ghost", gus, UP[:7])
        await self.ghost("Gus races a ghost", gus, "with Gus", ann, line[:5])

        await start_race(hal, game=GAME, deck=RISING)
        await self.finish("Hal alone before a rematch", (hal, 2, UP[:2]))
        line = await self.rematch(hal, cat)
        await self.start(hal, cat)
        await self.finish("rematch with Hal", (hal, 2, line[:5]), (cat, 2, line[:16]))
        for player, password in (gus, PASSWORD), (hal, None):
            await player.send("delete_account", password=password)
            await player.expect("error", code="signed_out")

    async def unfinished(self, ann, bob, cat, dan, eve):
        line = await self.stock()
        await ann.ask("play_daily", game=GAME)
        await self.finish("sealed daily", (ann, 30, line[:20]))
        await bob.ask("play_daily", game=GAME)
        await bob.play(*line[:4])
        self.rooms["daily under way"] = bob.room

        await gather_room(ann, bob, game="klondike-3", time_limit=300)
        await bob.ask("ready")
        self.rooms["lobby"] = bob.room

        self.line_under_way = await self.stock()
        await start_race(cat, dan, game=GAME)
        await self.site.advance(5)
        await cat.play(*self.line_under_way[:12])
        self.rooms["under way"] = cat.room

        async def stopped_before_it_could(*_):
            pass

        self.site.nodes[0].services.starter.start = stopped_before_it_could
        for player in dan, eve:
            await player.ask("quick_match", game=GAME)
        await self.site.advance(8)
        self.rooms["matched"] = await self.site.until(eve, "room", lambda room: room["kind"] == "quick", step=0)

    def facts(self):
        return {
            "now": self.site.clock.now(),
            "password": PASSWORD,
            "invite": self.group["invite"],
            "players": {name: {"id": each.id, "token": each.token} for name, each in self.people.items()},
            "rooms": {label: room["code"] for label, room in self.rooms.items()},
            "line_under_way": " ".join(self.line_under_way),
            "sealed_seed": winnable(GAME, self.deals - 1)[0],
        }

    def questions(self):
        """Who asks, what it is about, and the request."""
        ids = {name: player.id for name, player in self.people.items()}
        for label, room in self.rooms.items():
            if room["phase"] == "finished":
                code = room["code"]
                yield "Ann", label, {"type": "record", "code": code}
                yield "Ann", label, {"type": "replay", "code": code}
                yield "Dan", label, {"type": "join_room", "code": code, "spectate": True, "follow": False}
                for seat in room["players"]:
                    yield "Ann", label, {"type": "run", "code": code, "player": seat["id"]}
        yield "Bob", "series", {"type": "review", "code": self.code("series")}
        yield "Ann", "closed daily", {"type": "replay", "game": GAME, "day": self.first_day}
        for group in {}, {"group": self.group["id"]}:
            for board in {"board": "daily", "day": self.first_day}, *({"board": kind} for kind in BOARDS):
                yield "Ann", board["board"], {"type": "leaderboard", "game": GAME, **board, **group}
        yield "Ann", "group", {"type": "group", "group": self.group["id"]}
        for name in ids:
            yield "Ann", name, {"type": "profile", "player": ids[name]}
        yield "Dan", "Bob", {"type": "history", "player": ids["Bob"], "limit": 100}
        for name in "Ann", "Bob", "Cat":
            yield name, name, {"type": "history", "limit": 100}
            yield name, name, {"type": "calendar", "game": GAME}
            for kind in "export_data", "challenges", "dailies":
                yield name, name, {"type": kind}

    async def answers(self):
        askers = {name: await self.site.guest(token=self.people[name].token) for name in ("Ann", "Bob", "Cat", "Dan")}
        for name, about, request in self.questions():
            yield {
                "asker": name,
                "about": about,
                "request": request,
                "answer": await self.answer(askers[name], request),
            }

    async def answer(self, asker, request):
        if request["type"] == "record":
            response = await fetch(f"{self.site.url}/races/{request['code']}/record")
            lines = response.body.splitlines() if response.status == 200 else []
            return {"status": response.status, "records": [json.loads(line) for line in lines]}
        await asker.connection.send(json.dumps(request | {"ref": 0}))
        answer = dict(await asker.expect(ref=0))
        del answer["ref"]
        return asker.room if answer["type"] == "done" else answer


async def play(url, dump):
    """Codes and tokens are drawn alike each time, so that one set of answers serves both databases."""
    chance = random.Random(0)
    secrets.choice, secrets.token_bytes = chance.choice, lambda size=None: chance.randbytes(size or 32)
    async with Site(url) as site:
        story = Story(site)
        await story.tell()
        dump()
        return story.facts(), [answer async for answer in story.answers()]


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        (HERE / "sqlite.sql").write_text(re.sub(r" +\n", "\n", "\n".join(connection.iterdump())) + "\n")


def dump_postgresql(server, url):
    dump = server._run("pg_dump", "--no-owner", "--rows-per-insert=10000", url).stdout.decode()
    statements = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\", "SET "))]
    (HERE / "postgresql.sql").write_text("\n".join(statements) + "\n")


async def main():
    with tempfile.TemporaryDirectory() as folder, Postgres() as server:
        path, url = f"{folder}/samedeal.db", server.new_database()
        facts, answers = await play(f"sqlite:///{path}", lambda: dump_sqlite(path))
        assert (facts, answers) == await play(url, lambda: dump_postgresql(server, url))
    (HERE / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
    (HERE / "answers.jsonl").write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in answers))


if __name__ == "__main__":
    asyncio.run(main())
