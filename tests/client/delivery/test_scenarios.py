"""One set of scenarios for the SDK's move queue and the browser's, checked against the real server.

Each is a game of Sir Tommy, kings first. One with a `start` is dealt aces first, and has that many cards up already.
A step has one happening:

    play        the player makes these moves
    hear        the client hears these messages; `done` or `refused CODE` answers its request for the board
    line        it goes `down`, losing any answers on their way, or is `up` again: in the room, unless `outside`
    pause       the pause after a failure is over
    elsewhere   these moves are stored by way of another server, of which the client's own has not heard
    storage     it goes `down` or comes `up`
    backup      the database goes back to when it had this many moves

and all that the client does then: what it `sends` (which may be `lost`), and which moves it calls `stored` or
`dropped`. `1..3` stands for three entries.
"""

import asyncio
import json
import re
import subprocess
from functools import partial
from pathlib import Path

import pytest

from samedeal.engine import parse_move
from samedeal.protocol.errors import Error
from samedeal.protocol.play import Board, Moved
from samedeal_client import SamedealError
from samedeal_client.moves import MoveQueue
from tests.client.helpers import database_of
from tests.support.deals import FALLING, RISING
from tests.support.servers import find_program
from tests.support.site import Site
from tests.support.wire import start_race

HERE = Path(__file__).parent
SCENARIOS = json.loads((HERE / "scenarios.json").read_text())
every_scenario = pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])


def spelled_out(step, kind):
    lines = []
    for line in step.get(kind, []):
        span = re.search(r"(\d+)\.\.(\d+)", line)
        lines += [line.replace(span[0], str(n)) for n in range(int(span[1]), int(span[2]) + 1)] if span else [line]
    return lines


def test_the_browsers_queue():
    command = [find_program("node"), "--test", "--test-reporter=tap", HERE / "browser.test.mjs"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"# pass {len(SCENARIOS)}\n" in result.stdout


class Script:
    """Stands where the SDK's wire would, and notes what the queue does."""

    def __init__(self):
        self.seen = {"sends": [], "stored": [], "dropped": []}
        self.pause = asyncio.Event()

    def send(self, play):
        self.seen["sends"].append(f"move {play.seq} {play.move}")

    def ask(self, request):
        self.seen["sends"].append(request.type)
        self.answer = asyncio.Future()
        return self.answer

    def answered(self, seq, answer):
        if error := answer.exception():
            self.seen["dropped"].append(f"{seq} {error.code}")
        else:
            self.seen["stored"].append(str(answer.result().seq))

    def tell(self, queue, message):
        match message.split():
            case ["done"]:
                self.answer.set_result(None)
            case ["refused", code]:
                self.answer.set_exception(SamedealError(code, ""))
            case ["board", seq]:
                queue.hear(Board.model_construct(seq=int(seq)))
            case ["moved", seq, move]:
                queue.hear(Moved.model_construct(seq=int(seq), move=move))
            case ["error", seq, code]:
                queue.hear(Error(seq=int(seq), code=code, message=""))


@every_scenario
async def test_the_sdks_queue(scenario, monkeypatch):
    queue, script = MoveQueue(), Script()
    monkeypatch.setattr("samedeal_client.moves.back_off", lambda _: script.pause.wait())
    queue.connect(script)
    script.tell(queue, f"board {scenario.get('start', 0)}")
    for step in scenario["steps"]:
        for move in step.get("play", "").split():
            answer = queue.add(parse_move(move))
            answer.add_done_callback(partial(script.answered, queue._queue[-1].seq))
        if "line" in step:
            queue.connect(script) if step["line"] == "up" else queue.disconnect()
        if "pause" in step:
            script.pause.set()
            script.pause.clear()
        for message in spelled_out(step, "hear"):
            script.tell(queue, message)
        for _ in range(3):
            await asyncio.sleep(0)
        script.seen["dropped"].sort()
        assert script.seen == {kind: spelled_out(step, kind) for kind in script.seen}, step
        script.seen = {kind: [] for kind in script.seen}
    assert not queue


def in_short(message):
    """A message as the scenarios write it, or None if it is nothing to a move queue."""
    match message:
        case {"type": "done", "ref": 0}:
            return "done"
        case {"type": "error", "ref": 0}:
            return f"refused {message['code']}"
        case {"type": "board" | "moved" | "error", "seq": seq}:
            detail = {"board": "", "moved": message.get("move"), "error": message.get("code")}[message["type"]]
            return f"{message['type']} {seq} {detail}".strip()
    return None


async def next_answer(guest):
    while not (answer := in_short(await guest.receive())):
        pass
    return answer


async def remaining_answers(guest):
    answers = []
    await guest.send("ping")
    while (message := await guest.receive())["type"] != "pong":
        answers += filter(None, [in_short(message)])
    return answers


@every_scenario
async def test_the_server_says_what_the_scenario_hears(scenario, lite, sqlite_url):
    ann = await lite.guest()
    token, code = ann.token, await start_race(ann, game="sir-tommy", deck=RISING if "start" in scenario else FALLING)
    for _ in range(scenario.get("start", 0)):
        await ann.play("w>f")
    for step in scenario["steps"]:
        if step.get("line") == "down":
            await remaining_answers(ann)
            await ann.close()
        if step.get("line") == "up":
            ann = await lite.guest(token=token)
            if not step.get("outside"):
                await ann.ask("join_room", code=code)
        if "elsewhere" in step:
            async with Site(sqlite_url, clock=lite.clock) as other:
                device = await other.guest(token=token)
                await device.ask("join_room", code=code)
                await device.play(*step["elsewhere"].split())
        with database_of(lite) as database:
            if "storage" in step:
                names = ("journal", "away") if step["storage"] == "down" else ("away", "journal")
                database.execute("ALTER TABLE {} RENAME TO {}".format(*names))
            if "backup" in step:
                database.execute("DELETE FROM journal WHERE seq > ?", [step["backup"]])
        for message in spelled_out(step, "hear"):
            assert await next_answer(ann) == message, step
        for kind, *fields in map(str.split, [] if step.get("lost") else spelled_out(step, "sends")):
            await (ann.send(kind, seq=int(fields[0]), move=fields[1]) if fields else ann.send(kind, ref=0))
    assert await remaining_answers(ann) == []
