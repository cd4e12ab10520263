"""No test runs iOS 16.0, so the linter stands in for it. Anything older is told so."""

import json
import shutil
import subprocess

import pytest
from playwright.async_api import expect

from tests.browser.pages import become, sees
from tests.support.servers import ROOT

WEB = ROOT / "clients/web"
TOO_NEW = {
    "js": [
        "AbortSignal.any([]);",
        "document.body.showPopover();",
        "requestIdleCallback(() => {});",
        "Object.groupBy([], String);",
        "Promise.withResolvers();",
        "/(?<=a)b/.test('');",
        "/[a]/v.test('');",
        "class Eager { static {} }",
        "import 'bare';",
    ],
    "css": [
        "a { color: color-mix(in srgb, red, blue) }",
        "a { --ink: light-dark(red, blue) }",
        "a { color: rgb(from red r g b) }",
        "a { b { color: red } }",
        "a { height: 2lh }",
        "a { user-select: none }",
        "a:popover-open { color: red }",
        "@media (width > 30px) { a { color: red } }",
    ],
}
OLD_ENOUGH = {"js": "[1].toSorted().at(0);", "css": "a:has(b) { height: 100dvh }"}


def test_the_linter_refuses_what_ios_16_lacks_and_nothing_else(tmp_path):
    if not (WEB / "node_modules/.bin/eslint").exists():
        pytest.skip("ESLint is missing: `make test` installs it where there is npm")
    for name in "package.json", "tsconfig.json":
        shutil.copy(WEB / name, tmp_path)
    (tmp_path / "site").mkdir()
    for kind, lines in TOO_NEW.items():
        (tmp_path / f"site/sample.{kind}").write_text("\n".join([*lines, OLD_ENOUGH[kind]]))
    command = [WEB / "node_modules/.bin/eslint", "--config", WEB / "eslint.config.js", "--format", "json", "site"]
    refused = {}
    for file in json.loads(subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE).stdout):
        lines = file["source"].splitlines()
        refused[file["filePath"].rpartition(".")[2]] = {lines[each["line"] - 1] for each in file["messages"]}
    assert refused == {kind: set(lines) for kind, lines in TOO_NEW.items()}


@pytest.mark.parametrize("ageing", ["delete Array.prototype.toSorted", "CSS.supports = () => false"])
async def test_a_browser_that_is_too_old_is_told_so_and_can_begin_no_daily(lite, page, ageing):
    await page.add_init_script(f"{ageing}; window.WebSocket = class {{ constructor() {{ throw 'opened'; }} }}")
    await become(lite, page, await lite.guest(), "daily")
    await sees(page, "This browser is too old")
    await expect(page.get_by_role("button")).to_have_count(0)
