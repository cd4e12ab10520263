import json
import os
import pty
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from samedeal.cli import app
from tests.support.deals import RISING

WINNABLE = json.dumps({"game": "klondike-1", "seed": "friday", "moves": "d d d"})
LOST = json.dumps({"game": "auld-lang-syne-classic", "seed": "friday"})


def run(*arguments, text=None):
    return CliRunner().invoke(app, arguments, input=text, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_record_is_answered_in_order_from_its_deal_with_a_line_that_verifies():
    result = run("solve", text=f"\ufeff{WINNABLE}\r\n\r\n{LOST}\r\n")
    assert (result.exit_code, result.stderr) == (0, "")
    found = [(answer["line"], answer["verdict"], answer.get("won")) for answer in answers(result)]
    assert found == [(1, "winnable", True), (3, "unwinnable", None)]
    assert run("verify", text=result.stdout).stdout == "2 records verified.\n"


@pytest.mark.parametrize("deal", [("--seed", "friday"), ("--deck", RISING.lower())])
def test_one_deal(deal):
    result = run("solve", "--game", "Sir Tommy", *deal)
    assert [answer["verdict"] for answer in answers(result)] == ["winnable"]
    assert run("verify", text=result.stdout).exit_code == 0


def test_out_of_time_is_unknown():
    [answer] = answers(run("solve", "--game", "strategy", "--seed", "friday", "--seconds", "0.01"))
    assert (answer["verdict"], answer["moves"]) == ("unknown", "")


def test_a_bad_line_is_named_and_the_rest_are_solved():
    two_deals = json.dumps({"game": "sir-tommy", "seed": "friday", "deck": RISING})
    result = run("solve", "-", text=f'{{"seed": "a"}}\n{two_deals}\n{LOST}')
    assert result.exit_code == 1
    assert result.stderr == "line 1: the record has no game\nline 2: the deck is not the one that the seed gives\n"
    assert [answer.get("verdict") for answer in answers(result)] == [None, None, "unwinnable"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--game sir-tommy", "give either a file"),
        ("--seed a", "give either a file"),
        ("file --game sir-tommy --seed a", "give either a file"),
        ("--game poker --seed a", "--game: there is no game 'poker'"),
        ("--game sir-tommy --deck XX", "--deck: 'XX' is not a card"),
        ("--seconds 0", "above 0"),
        ("--seconds nan", "above 0"),
    ],
)
def test_bad_options(arguments, cause):
    result = run("solve", *arguments.split())
    assert result.exit_code == 2
    assert cause in result.stderr


def test_progress_shows_on_a_terminal_and_stays_out_of_the_answers(tmp_path):
    file = tmp_path / "deals.jsonl"
    file.write_text(f"{LOST}\n" * 3)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", "from samedeal.cli import app; app()", "solve", file]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    while b"3/3" not in shown:
        shown += os.read(screen, 65536)  # raises once there is no more
    os.close(screen)
    assert [answer["verdict"] for answer in answers(result)] == ["unwinnable"] * 3
