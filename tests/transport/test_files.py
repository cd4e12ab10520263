import re
import shutil
import subprocess

import pytest

from samedeal.resources import SITE
from samedeal.transport.files import PAGE, load_site
from samedeal.transport.joining import join_modules, join_styles
from tests.support.servers import find_program

MODULES = {
    "main.js": """import "./deep/first.js";
import {
  add as plus,
  Tally,
} from "./deep/sums.js";
const name = "main";
/** @type {import("../types.js").Anything} */
console.log(name, plus(1, 2), new Tally().name);
import("./late.js").then(async (late) => console.log(await late.twice(4), Object.keys(late)));
console.log("main has run");
""",
    "deep/first.js": 'console.log("first", this);\nexport {};\n',
    "deep/sums.js": """import "./first.js";
const name = "sums";
export const add = (a, b) => a + b;
export class Tally { name = name; }
console.log(name); // with no line end""",
    "late.js": """import { add } from "./deep/sums.js";
console.log("late");
export async function twice(n) { return add(n, n); }
""",
}


@pytest.mark.parametrize("fetched_later", [[], ["late.js"]])
def test_joined_modules_run_as_separate_ones_do(tmp_path, fetched_later):
    scripts = join_modules(MODULES, "main.js", fetched_later)
    assert ("twice(n)" in scripts["main.js"]) == (not fetched_later)
    files = (
        MODULES | {f"joined/{path}": text for path, text in scripts.items()} | {"package.json": '{"type": "module"}'}
    )
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    node = find_program("node")
    apart, joined = (
        subprocess.check_output([node, tmp_path / path], text=True) for path in ("main.js", "joined/main.js")
    )
    assert joined == apart
    assert apart.endswith("main has run\nlate\n8 [ 'twice' ]\n")


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export { a };",
        "export const { a, b } = c;",
        'import * as all from "./late.js";',
        'import { a } from "a-package";',
        "const here = import.meta.url;",
    ],
)
def test_what_cannot_be_joined_is_named(line):
    with pytest.raises(ValueError, match=re.escape(f"main.js cannot be joined because of `{line}`")):
        join_modules({"main.js": f"{line}\n"}, "main.js")


def test_joined_styles_keep_their_order_and_their_pictures():
    sheets = {"b/b.css": 'b { background: url("back.svg"), url("data:,x"); }\n', "a.css": "a {}\n"}
    assert join_styles(sheets, sheets) == 'b { background: url("b/back.svg"), url("data:,x"); }\na {}\n'


@pytest.mark.parametrize("changed", ["pages/groups.js", "styles/race.css", "board/back.svg", "theme.js"])
def test_a_change_to_any_file_reaches_those_who_have_cached_it(tmp_path, changed):
    folder = shutil.copytree(SITE, tmp_path / "site")
    before = load_site("/", folder)
    assert before[PAGE].etag == load_site("/")[PAGE].etag  # so that every server of a release agrees
    with (folder / changed).open("a") as file:
        file.write("\n")
    after = load_site("/", folder)
    assert after[PAGE].etag != before[PAGE].etag
    assert not any(after[path].immutable for path in after.keys() & before.keys())
