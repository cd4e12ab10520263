import doctest
import re
from pathlib import Path
from typing import get_args

import pytest

from samedeal.engine import GAMES
from samedeal.protocol.base import Reply, Request
from samedeal.protocol.errors import ErrorCode
from samedeal.protocol.wire import message_types

TOP = Path(__file__).parent.parent


def test_the_engine_example_runs():
    failed, tried = doctest.testfile(str(TOP / "docs/engine.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize(
    ("page", "names"),
    [("games", GAMES), ("protocol", [*message_types(Request), *message_types(Reply), *get_args(ErrorCode)])],
)
def test_the_reference_pages_leave_nothing_out(page, names):
    text = (TOP / f"docs/{page}.md").read_text()
    assert [name for name in names if f"`{name}`" not in text] == []


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    pages = sorted(TOP.glob("docs/*.md"))
    for page in TOP / "README.md", *pages:
        links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name
    assert [page.name for page in pages if f"docs/{page.name}" not in (TOP / "README.md").read_text()] == []
