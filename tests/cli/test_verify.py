import json

import pytest
from typer.testing import CliRunner

from samedeal.cli import app
from samedeal.cli.records import MAX_LINE
from samedeal.engine import commitment, shuffled
from tests.support.deals import RISING, winnable


@pytest.fixture
def race():
    """A winner, and a rival who turned two cards and stopped."""
    seed, line = winnable()
    deal = {"game": "klondike-1", "seed": seed, "deck": " ".join(shuffled(seed)), "commitment": commitment(seed)}
    deal |= {"race": "BCD234", "players": 2}
    times = list(range(1, len(line) + 1))
    return [
        deal | {"moves": " ".join(line), "times": times, "won": True, "cards": 52, "time": times[-1], "rank": 1},
        deal | {"moves": "d d", "times": [5, 9], "won": False, "cards": 0, "time": 0, "rank": 2},
    ]


def verify(content):
    text = "".join(json.dumps(record) + "\n" for record in content) if isinstance(content, list) else content
    return CliRunner().invoke(app, ["verify", "-"], input=text, catch_exceptions=False)


def test_a_true_race_passes_and_shows_its_commitment(race, tmp_path):
    file = tmp_path / "race.jsonl"
    file.write_text("\n".join(map(json.dumps, race)))
    result = CliRunner().invoke(app, ["verify", str(file)])
    summary = f"Race 'BCD234': 2 records, one deal, commitment {race[0]['commitment']}, ranks right."
    assert (result.exit_code, result.stdout.splitlines()) == (0, [summary, "2 records verified."])


OTHER_DEAL = {"seed": "other", "deck": None, "commitment": commitment("other")}


@pytest.mark.parametrize(
    ("forgery", "cause"),
    [
        ({"moves": "d fH>t1"}, "move 2, 'fH>t1': the foundation fH has no card"),
        ({"moves": "d jump"}, "move 2, 'jump': 'jump' is not a move"),
        ({"moves": "d undo"}, "move 2, 'undo': a move that showed a new card cannot be taken back"),
        ({"seed": "other"}, "the commitment does not match the seed"),
        ({"seed": None}, "there is a commitment, but no seed"),
        ({"deck": RISING}, "the deck is not the one that the seed gives"),
        ({"won": True}, "it claims won true, but the moves give false"),
        ({"cards": 3}, "it claims cards 3, but the moves give 0"),
        ({"time": 9}, "it claims time 9, but the moves give 0"),
        ({"times": None}, "it claims a time, but has no times"),
        ({"times": [5]}, "the number of times, 1, is not the number of moves, 2"),
        ({"times": [9, 5]}, "move 2 is timed before move 1"),
        ({"rank": 1}, "it claims rank 1, but the race's records give 2"),
        (OTHER_DEAL, "its deal differs from that of line 1"),
        ({"game": "klondike-3"}, "its game differs"),
        ({"undo": "free"}, "its undo rule differs"),
        ({"players": 3}, "its number of players differs"),
    ],
)
def test_a_forgery_is_refused_by_line_and_cause(race, forgery, cause):
    result = verify([race[0], race[1] | forgery])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"line 2: {cause}")
    assert result.stdout == ""


def test_part_of_a_race_says_that_ranks_went_unchecked(race):
    result = verify(race[1:])
    assert result.exit_code == 0
    assert "ranks not checked" in result.stdout


def test_races_follow_each_other(race):
    assert verify(race + race + [record | {"race": "XYZ789"} for record in race]).stdout.count("ranks right") == 3


def test_free_undo_may_take_back_a_draw():
    assert verify([{"game": "klondike-1", "seed": "friday", "moves": "d undo", "undo": "Free"}]).exit_code == 0


def test_a_file_as_people_save_it():
    deck = RISING.lower().replace("th", "10♥").replace("ts", "10S")
    record = {"game": "Sir Tommy", "deck": deck, "moves": "W > F, w>f", "cards": 2, "note": ["kept"]}
    line = "\ufeff" + json.dumps(record, ensure_ascii=False) + " \r\n"
    result = verify((line + "\r\n  \r\n" + line + line.replace('"cards": 2', '"cards": 1')).encode())
    assert result.stderr == "line 5: it claims cards 1, but the moves give 2\n1 of 3 records failed.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "a record is one JSON object on one line"),
        (b"[]", "a record is one JSON object on one line"),
        (b'{"a":' + b"[" * 9_999, "a record is one JSON object on one line"),
        (b'{"seed": "a"}', "the record has no game"),
        (b'{"game": "sir-tommy"}', "a record needs a seed or a deck"),
        (b'{"game": "poker", "seed": "a"}', "game: there is no game 'poker'"),
        (b'{"game": "sir-tommy", "deck": "AS AS"}', "deck: a deck has the 52 cards once each"),
        (b'{"game": "sir-tommy", "seed": "a", "times": [1, -1]}', "times entry 2: "),
        (b'{"game": "sir-tommy", "seed": "caf\xe9"}', "the line is not UTF-8 text"),
        (b'{"game": "klondike-1", "seed": "a", "moves": "%s"}' % (b"d " * 50_001), "it has more than 50,000 moves"),
        (b" " * MAX_LINE + b"{}", "the line is longer than 1,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_its_number_and_cause(line, cause):
    result = verify(b"\n" + line)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"line 2: {cause}")


@pytest.mark.parametrize("field", ["game", "seed", "deck", "moves", "commitment", "race", "player", "undo"])
def test_text_from_a_record_never_reaches_the_terminal_as_controls(field):
    output = verify([{"game": "sir-tommy", "seed": "a", field: "\x1b[2J\x9b\u202e[/red]"}]).output
    assert output
    assert output.replace("\n", "").isprintable()


def test_an_empty_file_verifies_nothing():
    result = verify("\n")
    assert (result.exit_code, result.stderr) == (1, "There is no record to verify.\n")


def test_a_missing_file(tmp_path):
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "absent")])
    assert result.exit_code == 2
    assert "No such file" in result.stderr
