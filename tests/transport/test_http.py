import gzip
import json
import re

import pytest

from tests.support.wire import fetch


@pytest.mark.parametrize("path", ["/", "/r/BCD234", "/leaderboard?game=colonel", "/ghost/BCD234/7", "/daily/colonel/"])
async def test_every_page_is_the_client_under_a_strict_policy(lite, path):
    page = await fetch(lite.url + path)
    assert page.status == 200 and b'<base href="/">' in page.body
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("path", ["/nothing", "/r", "/../pyproject.toml", "/%2e%2e/samedeal.db", "/board/", "/metrics"])
async def test_unknown_paths_are_not_found(lite, path):
    assert (await fetch(lite.url + path)).status == 404


async def test_files_are_compressed_and_revalidated(lite):
    plain, packed = await fetch(lite.url), await fetch(lite.url, Accept_Encoding="gzip, br")
    assert gzip.decompress(packed.body) == plain.body
    again = await fetch(lite.url, If_None_Match=plain.headers["ETag"])
    assert (again.status, again.body) == (304, b"")


async def test_the_page_is_always_asked_for_and_the_files_it_names_never_again(lite):
    page = await fetch(lite.url)
    assert page.headers["Cache-Control"] == "no-cache"
    named = set(re.findall(r'(?:href|src)="([^"]+\.\w+)"', page.body.decode()))
    assert {path.rpartition("/")[2] for path in named} >= {"favicon.svg", "main.js", "styles.css", "theme.js"}
    for path in named:
        assert "immutable" in (await fetch(f"{lite.url}/{path}")).headers["Cache-Control"]
    other_release = await fetch(f"{lite.url}/static/0123456789ab/main.js")
    assert (other_release.status, other_release.headers["Cache-Control"]) == (404, "no-store")


async def test_health_is_never_cached(lite):
    for path in "healthz", "readyz":
        assert (await fetch(f"{lite.url}/{path}")).headers["Cache-Control"] == "no-store"


async def test_head_has_no_body_and_other_methods_are_refused(lite):
    head = await fetch(f"{lite.url}/healthz", "HEAD")
    assert (head.status, head.body) == (200, b"")
    assert (await fetch(f"{lite.url}/healthz", "DELETE")).status == 405


async def test_the_schema_and_qr_codes_are_served(lite):
    assert "ClientMessage" in json.loads((await fetch(f"{lite.url}/protocol.json")).body)["$defs"]
    assert b"<svg" in (await fetch(f"{lite.url}/qr.svg?text=http://192.0.2.1:8000/r/BCD234")).body
    assert (await fetch(f"{lite.url}/qr.svg?text={'x' * 301}")).status == 400
