import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from websockets.exceptions import ConnectionClosedError

from samedeal.protocol.base import Request
from samedeal.protocol.wire import adapter, explain, message_types
from samedeal.transport.handlers import HANDLERS
from tests.oversight.staff import appoint
from tests.support.wire import Guest, start_race

REQUESTS = message_types(Request)
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2**31,
    2**53,
    2**80,
    1.5,
    "",
    " ",
    "\0",
    "'; --",
    "х" * 90,
    "9999-12-31",
    [],
    ["easy"],
    {},
]


@pytest.mark.parametrize(
    ("frame", "code", "cause"),
    [
        ("", "bad_message", "one JSON object"),
        ("[1]", "bad_message", "one JSON object"),
        ('{"type": "move"', "bad_message", "one JSON object"),
        ("[" * 4000, "bad_message", "one JSON object"),
        ('{"type": "chat", "text": "\\ud800"}', "bad_message", "lone surrogate"),
        ('{"type": "dance"}', "unknown_type", "'dance'"),
        ('{"type": "move", "move": "d"}', "bad_message", "seq"),
        ('{"type": "move", "seq": true, "move": "d"}', "bad_message", "seq"),
        ('{"type": "move", "seq": 1, "move": "up"}', "malformed_move", "'up' is not a move"),
        ('{"type": "move", "seq": 1, "move": "w>f"}', "illegal_move", "the waste has no card"),
        ('{"type": "create_room", "game": "spider"}', "unknown_game", "klondike-1"),
        ('{"type": "create_room", "game": "colonel", "deck": "AC AC"}', "bad_deck", "repeats AC"),
        ('{"type": "create_room", "game": "colonel", "time_limit": 9}', "bad_message", "time_limit"),
        ('{"type": "create_room", "game": "colonel", "seed": "a", "deal": "easy"}', "bad_message", "only one of"),
        ('{"type": "hello", "name": "Eve"}', "already_greeted", "Ann"),
        ('{"type": "start"}', "wrong_phase", "already started"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_bad_message_gets_a_coded_error_and_changes_nothing(lite, frame, code, cause):
    ann = await lite.guest()
    await start_race(ann, seed="friday")
    await ann.connection.send(frame)
    assert cause in (await ann.expect("error", code=code))["message"]
    assert (await ann.play("d"))["seq"] == 1


@pytest.mark.parametrize(
    ("fields", "repeated", "cause"),
    [
        (rb'"type": "chat", "text": "\ud83d", "ref": 7', {"ref": 7}, "lone surrogate"),
        (rb'"ref": 7, "type": "rename", "name": "\udc00 Ann"', {"ref": 7}, "lone surrogate"),
        (rb'"ref": 7, "type": "ping", "\ud83d\u0041": 1', {"ref": 7}, "lone surrogate"),
        (rb'"type": "move", "seq": 1, "move": "\ud83d"', {"seq": 1}, "lone surrogate"),
        (b'"ref": 7, "type": "chat", "text": "caf\xe9"', {"ref": 7}, "unicode"),
        (b'"ref": 7, "type": "chat", "text": "two\nlines"', {"ref": 7}, "control character"),
        (b'"ref": 7, "type": "chat", "text": ' + b"[" * 300 + b"]" * 300, {"ref": 7}, "recursion"),
        (b'"ref": 7, "type": "move", "seq": "next", "move": "d"', {"ref": 7}, "seq"),
        (b'"ref": "mine", "type": "move", "seq": 1, "move": "d"', {"seq": 1}, "ref"),
    ],
    ids=range(9),
)
async def test_a_refusal_repeats_whichever_of_ref_and_seq_can_be_read(lite, fields, repeated, cause):
    ann = await lite.guest()
    await ann.connection.send(b"{%b}" % fields, text=True)
    refusal = await ann.expect("error", code="bad_message")
    assert {name: refusal[name] for name in ("ref", "seq") if name in refusal} == repeated
    assert cause in refusal["message"]


@pytest.mark.parametrize(
    ("frame", "close_code"), [("x" * 9000, 1009), (b"{}", 1003), (["x" * 5000] * 2, 1009)], ids=range(3)
)
async def test_a_frame_that_cannot_be_a_message_closes_only_that_socket(lite, frame, close_code):
    ann, bob = await lite.guests("Ann", "Bob")
    await start_race(ann, bob, seed="friday")
    with pytest.raises(ConnectionClosedError) as closed:
        await ann.connection.send(frame)
        await ann.expect("never")
    assert closed.value.rcvd.code == close_code
    assert (await bob.play("d"))["seq"] == 1


async def test_a_message_may_come_in_fragments(lite):
    guest = await Guest.connect(lite.url)
    await guest.connection.send(['{"type": "hel', 'lo", "name"', ': "Ann"}'])
    assert (await guest.expect("welcome"))["player"]["name"] == "Ann"


async def test_a_visitor_may_read_but_not_play(lite):
    visitor = await Guest.connect(lite.url)
    assert (await visitor.refusal("leaderboard", board="wins", game="colonel"))["code"] == "hello_first"
    assert len((await visitor.ask("visit"))["games"]) == 11
    assert (await visitor.ask("leaderboard", board="wins", game="colonel"))["rows"] == []
    assert (await visitor.refusal("create_room", game="colonel"))["code"] == "hello_first"
    await visitor.send("move", seq=1, move="d")
    await visitor.expect("error", code="hello_first")


async def test_what_is_not_http_is_told_so_and_hung_up_on(lite):
    reader, writer = await asyncio.open_connection("127.0.0.1", lite.ports[0])
    writer.write(b"\x16\x03\x01 not a request\r\n\r\n")
    assert (await reader.read()).startswith(b"HTTP/1.1 400 ")
    writer.close()
    await lite.guest()


def test_every_request_has_a_handler():
    assert {name for name, model in REQUESTS.items() if model not in HANDLERS} == {"move"}


async def test_no_odd_value_in_any_field_of_any_request_breaks_the_server(site):
    ann, bob = await appoint(site, "Ann"), await site.guest("Bob")  # so that no request is closed to her
    code = await start_race(ann, bob, seed="friday")
    await asyncio.gather(ann.ask("resign"), bob.ask("resign"))
    sound = {"game": "strategy", "code": code, "player": bob.id, "board": "daily", "day": "2027-03-09", "after": 0}
    sound |= {"name": "Ann", "password": "x", "text": "hi", "group": 1, "invite": "x", "about": "name", "case": 1}
    await ann.ask("create_room", game="strategy")
    for kind, model in REQUESTS.items():
        if kind in ("move", "sign_out", "delete_account", "sign_in", "set_password"):
            continue  # answered without a ref, ending the session, or as slow as a password hash
        needed = {name: sound[name] for name, field in model.model_fields.items() if field.is_required()}
        for name in model.model_fields.keys() - {"type", "ref"}:
            for value in ODD_VALUES:
                await ann.send(kind, ref=7, **needed | {name: value})
                while (answer := await ann.receive()).get("ref") != 7:
                    pass
                assert answer.get("code") not in ("internal", "unavailable"), (kind, name, value)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)
FIELDS = sorted({name for model in REQUESTS.values() for name in model.model_fields} - {"type"})
messages = st.builds(
    lambda kind, fields: json.dumps(fields | {"type": kind}).encode(),
    st.sampled_from(sorted(REQUESTS)) | json_values,
    st.dictionaries(st.sampled_from(FIELDS), json_values, max_size=6),
)


@settings(max_examples=500)
@given(messages | st.binary(max_size=50))
def test_any_frame_is_a_request_or_a_refusal_that_can_be_sent(frame):
    try:
        assert isinstance(adapter(Request).validate_json(frame), Request)
    except ValidationError as invalid:
        assert json.loads(explain(invalid).as_error().encode())["message"]
