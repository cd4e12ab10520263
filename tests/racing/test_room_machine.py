"""Whatever players do, in whatever order, a room stays sound and its result is a replay of what was acknowledged."""

import asyncio
import json
import tempfile
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from samedeal.engine import new_game, ranks, score
from tests.support.site import Site
from tests.support.wire import Refused, fetch, gather_room

someone = st.integers(0, 2)
PHASES = ["lobby", "countdown", "racing", "finished"]


class Rooms(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(["klondike-3", "colonel"]), started=st.booleans())
    def open_room(self, game, started):
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.run = self.runner.run
        self.site = self.run(Site(f"sqlite:///{self.folder.name}/site.db").__aenter__())
        *self.players, self.watcher = self.run(self.site.guests("Ann", "Bob", "Cat", "Watcher"))
        self.game, self.phase = game, 0
        self.code = self.run(gather_room(*self.players, game=game, seed="machine", countdown=1, time_limit=200))
        self.acknowledged = {player.id: [] for player in self.players}
        if started:
            self.run(self.players[0].ask("start"))
            self.wait(1)

    def try_to(self, who, kind, **fields):
        try:
            self.run(self.players[who].ask(kind, **fields))
        except Refused as refusal:
            assert refusal.code not in ("internal", "unavailable")

    @rule(who=someone, kind=st.sampled_from(["start", "ready", "leave_room", "resign"]))
    def act(self, who, kind):
        self.try_to(who, kind)

    @rule(who=someone, other=someone, kind=st.sampled_from(["remove_player", "call_time"]))
    def act_on(self, who, other, kind):
        self.try_to(who, kind, player=self.players[other].id)

    @rule(who=someone)
    def come_back(self, who):
        self.players[who] = self.run(self.site.guest(token=self.players[who].token))
        self.try_to(who, "join_room", code=self.code)
        if "board" in self.players[who].latest:
            assert self.players[who].board["seq"] == len(self.acknowledged[self.players[who].id])

    @rule(who=someone, picks=st.lists(st.integers(0, 20), min_size=1, max_size=12))
    def move(self, who, picks):
        player = self.players[who]
        log = self.acknowledged[player.id]
        for pick in picks:
            choices = [*sorted(self.replay(log).legal_moves(), key=lambda move: move[-1]), "undo", "t1>t1"]
            self.run(player.send("move", seq=len(log) + 1, move=choices[pick % len(choices)]))
            with suppress(Refused):
                log.append((self.site.clock.now(), self.run(player.expect("moved", seq=len(log) + 1))["move"]))

    @rule(seconds=st.sampled_from([1, 5, 40, 70]))
    def wait(self, seconds):
        self.run(self.site.advance(seconds))

    @rule()
    def restart(self):
        self.run(self.site.restart())
        self.watcher = self.run(self.site.guest(token=self.watcher.token))
        for who in range(len(self.players)):
            self.come_back(who)

    @invariant()
    def the_room_is_sound(self):
        for player in self.players:  # so that no unasked error is taken for the answer to a later request
            self.run(player.send("ping", ref=0))
            while self.run(player.receive()).get("ref") != 0:
                pass
        self.run(self.watcher.ask("join_room", code=self.code, spectate=True))
        room = self.watcher.room
        seated = [seat["id"] for seat in room["players"]]
        assert len(set(seated)) == len(seated)
        assert room.get("host") in (seated or [None])
        assert PHASES.index(room["phase"]) >= self.phase
        assert ("standings" in room) == ("seed" in room) == (room["phase"] == "finished")
        assert "board" not in self.watcher.latest
        self.phase = PHASES.index(room["phase"])

    def replay(self, log):
        game = new_game(self.game, seed="machine")
        for _, move in log:
            game.play(move)
        return game

    def check_the_result(self):
        self.wait(210)
        self.the_room_is_sound()
        room = self.watcher.room
        if room["phase"] == "lobby":
            return
        records = self.run(fetch(f"{self.site.url}/races/{self.code}/record")).body.splitlines()
        scores = []
        for standing, record in zip(room["standings"], map(json.loads, records), strict=True):
            log = self.acknowledged[standing["player"]["id"]]
            assert record["moves"].split() == [move for _, move in log]
            timeline = [
                (at - room["starts_at"], self.replay(log[: index + 1]).cards) for index, (at, _) in enumerate(log)
            ]
            scores.append(score(timeline))
            assert (standing["cards"], standing["time"]) == scores[-1]
        assert [standing["rank"] for standing in room["standings"]] == ranks(scores)

    def teardown(self):
        if hasattr(self, "site"):
            try:
                self.check_the_result()
            finally:
                self.run(self.site.__aexit__())
                self.runner.close()
                self.folder.cleanup()


TestRooms = Rooms.TestCase
TestRooms.settings = settings(max_examples=15, stateful_step_count=20)
