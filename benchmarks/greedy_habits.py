"""What the greedy client repeats. Every request of the protocol is in some habit, at its dearest."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from samedeal.protocol.base import Request
from samedeal.protocol.wire import message_types

GAME = "klondike-3-unlimited"


class Past(NamedTuple):
    """A player, the long race that they were in, and their group."""

    token: str
    id: int
    code: str
    moves: int
    group: int
    invite: str


class Step(NamedTuple):
    kind: str
    """A request, or a path to fetch. `hello` is a new connection."""
    fields: dict[str, Any]


class Habit(NamedTuple):
    repeated: Sequence[Step]
    first: Sequence[Step] = ()
    alone: bool = False
    """It needs a seat, which only one socket can hold."""


def step(kind: str, **fields: object) -> Step:
    return Step(kind, fields)


def habits(me: Past) -> dict[str, Habit]:
    code, today, record = me.code, str(datetime.now(UTC).date()), f"/races/{me.code}/record"
    lobby = step("create_room", game=GAME, seed="greedy", countdown=0, hints=True)
    play_on, resign, start = step("play_on", code=code, after=me.moves), step("resign"), step("start")
    uncache, run = step("rename"), step("run", code=code, player=me.id)
    password = "a greedy password"
    reads = [
        *(step(kind) for kind in ("ping", "visit", "dailies", "profile", "history", "open_rooms", "groups", "unwatch")),
        step("calendar", game=GAME),
        step("leaderboard", board="wins", game=GAME, watch=True),
        step("challenges", code=code, player=me.id),
        *(step(kind, code=code) for kind in ("seal", "peek_room")),
        step("peek_group", invite=me.invite),
        step("group", group=me.group),
    ]
    in_a_lobby = [
        *(step(kind) for kind in ("ready", "agree_to_chat", "keep_hosting", "sit_out")),
        step("set_options", countdown=1),
        step("chat", text="é" * 300),
    ]
    found = {
        "record": Habit([step(record)]),
        "record, renaming": Habit([uncache, step(record)]),
        "record, hanging up": Habit([uncache, step(record, hang_up=True)]),
        "replay": Habit([step("replay", code=code)]),
        "replay, renaming": Habit([uncache, step("replay", code=code)]),
        "replay, reconnecting": Habit([step("replay", code=code), step("hello")]),
        "run": Habit([run]),
        "run, renaming": Habit([uncache, run]),
        "review": Habit([step("review", code=code)]),
        "review, renaming": Habit([uncache, step("review", code=code)]),
        "play_on": Habit([play_on, resign]),
        "race_ghost": Habit([step("race_ghost", code=code, player=me.id), step("leave_room")]),
        "join_room": Habit([step("join_room", code=code)], alone=True),
        "export_data": Habit([step("export_data")]),
        "hello": Habit([step("hello")]),
        "move": Habit([step("move")], [lobby, start], alone=True),
        "board": Habit([step("board")], [lobby, start]),
        "hint": Habit([step("hint")], [lobby, start]),
        "call_time": Habit([step("call_time", player=me.id)], [lobby, start]),
        "create_room": Habit([lobby]),
        "add_bot": Habit([step("add_bot"), step("remove_player", player=-1)], [lobby]),
        "start, with 31 bots": Habit([Step(lobby.kind, lobby.fields | {"bots": ["hard"] * 31}), start, resign]),
        "rematch": Habit([start, resign, step("rematch")], [lobby]),
        "quick_match": Habit([step("quick_match", game=GAME), step("leave_room")]),
        "play_daily": Habit([step("play_daily", game=GAME), step("practise_daily", game=GAME, day=today)]),
        "mute": Habit([step("mute", player=me.id + 1, block=True), step("mutes"), step("unmute", player=me.id + 1)]),
        "rename": Habit([uncache]),
        "create_group": Habit([step("create_group", name="Club"), step("leave_group", group=me.group)]),
        "join_group": Habit([step("join_group", invite=me.invite), step("remove_member", group=me.group, player=1)]),
        "renew_invite": Habit([step("renew_invite", group=me.group)]),
        "report": Habit([step("report", player=me.id + 1, about="name", note="bcd 234 " * 37)]),
        "the moderators' page, refused": Habit(
            [
                *(step(kind) for kind in ("cases", "moderation_log")),
                *(step(kind, player=me.id) for kind in ("player_file", "ban", "unban", "mark_program")),
                step("find_players", text="a"),
                step("rename_player", player=me.id, name="Other"),
                step("void_result", player=me.id, code=code),
                step("dismiss_case", case=1),
            ]
        ),
        "qr.svg": Habit([step(f"/qr.svg?text={'x' * 300}")]),
        "the page": Habit([step("/")]),
        "readyz": Habit([step("/readyz")]),
        **{each.kind: Habit([each]) for each in reads},
        **{each.kind: Habit([each], [lobby]) for each in in_a_lobby},
        "set_password": Habit(
            [step("set_password", password=password, current=password), step("delete_account", password="not it")],
            [uncache, step("set_password", password=password)],
        ),
        "sign_in": Habit([step("sign_in", name="Greedy 0", password=password), step("sign_out")]),
    }
    assert message_types(Request).keys() <= {each.kind for habit in found.values() for each in habit.repeated}
    return found
