"""Firefox and WebKit, against `samedeal serve` under a sub-path."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from samedeal.engine import new_game
from tests.browser.tab import PATIENCE, Tab
from tests.browser.table import expected
from tests.support import browsers
from tests.support.deals import RISING, winnable
from tests.support.servers import Samedeal
from tests.support.wire import Guest, gather_room

OVERHEAR = """() => {
    const send = WebSocket.prototype.send;
    window.sent = [];
    WebSocket.prototype.send = function (text) {
        window.socket = this;
        sent.push(JSON.parse(text).type);
        send.call(this, text);
    };
}"""
# No page can ask for a collection. This makes litter until an old object, which only a full one frees, has gone.
COLLECT_GARBAGE = """async () => {
    const litter = async () => {
        window.litter = Array.from({ length: 200 }, () => new ArrayBuffer(100_000));
        await new Promise((resolve) => setTimeout(resolve, 10));
    };
    let freed = false;
    window.registry = new FinalizationRegistry(() => { freed = true; });
    registry.register(window.old = {}, "");
    for (let round = 0; round < 10; round++) await litter();
    window.old = null;
    while (!freed) await litter();
}"""


@pytest.fixture(scope="module")
def server():
    server = Samedeal(rate_limits="off")
    server.url += "/club"
    server.environment["SAMEDEAL_PUBLIC_URL"] = server.url
    with server:
        yield server


@pytest.fixture(scope="module", params=[browsers.firefox, browsers.webkit])
def browser(request):
    with request.param() as browser:
        yield browser


@pytest.fixture
async def tab(browser, server):
    """A newcomer's. An uncaught exception or a breach of the content policy fails the test."""
    if not server.running:
        server.start()
    tab = Tab(browser)
    yield tab
    thrown = await tab.run("() => { localStorage.clear(); return window.thrown; }")
    browser.get("about:blank")
    assert thrown == []


async def join_race(server, tab, **options):
    """By invitation. Returns the host."""
    host = await Guest.arrive(server.url, "Bea")
    await tab.open(f"{server.url}/r/{await gather_room(host, **options)}")
    await tab.give_name("Ann")
    await tab.click("I’m ready")
    await host.until_room(lambda room: room["players"][-1]["name"] == "Ann" and room["players"][-1]["ready"])
    await host.send("start")
    await host.expect("board")
    return host


@asynccontextmanager
async def bad_gateway(port):
    """A proxy whose server is down. Yields a queue of the paths that it is asked for."""
    paths = asyncio.Queue()

    async def answer(reader, writer):
        try:
            paths.put_nowait((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
            writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        except asyncio.IncompleteReadError:
            pass  # browsers open spare connections
        finally:
            writer.close()

    proxy = await asyncio.start_server(answer, "127.0.0.1", port)
    try:
        yield paths
    finally:
        proxy.close()


async def test_a_race_is_won_and_replayed(server, tab):
    *others, king = RISING.split()
    bea = await join_race(server, tab, game="sir-tommy", deck=" ".join([king, *others]), countdown=1)
    await tab.play("w>t2")
    assert (await tab.cards())["t2"] == [king]
    await bea.ask("resign")
    await tab.click("Options")
    await tab.click("Auto-play")
    for seq in range(10, 51, 10):  # in steps, since a busy machine may take longer than one wait over them all
        await tab.until("(seq) => !(document.querySelector('[data-seq]')?.dataset.seq < seq)", seq)
    await tab.says("You won the race")
    winner = (await bea.until_room(phase="finished"))["standings"][0]
    assert (winner["player"]["name"], winner["cards"]) == ("Ann", 52)
    await tab.click("Replay")
    await tab.until("() => document.querySelector('.scrubber')")
    await bea.close()


async def test_the_daily_is_begun_resumed_and_ranked(server, tab):
    await tab.open(f"{server.url}/")
    await tab.click("Play the daily")
    await tab.give_name("Dee")
    await tab.play("d")
    seen = await tab.cards()
    assert await tab.run("() => thrown") == []
    await tab.open(f"{server.url}/")
    await tab.click("Resume the daily")
    await tab.ready(1)
    assert await tab.cards() == seen
    await tab.resign()
    await tab.click("See the leaderboard")
    await tab.until("() => document.querySelector('.mine')?.innerText.includes('Dee')")


async def test_a_race_goes_on_after_a_restart_and_no_handshake_is_tried_meanwhile(server, tab):
    seed, line = winnable()
    bea = await join_race(server, tab, seed=seed)
    await tab.play(line[:6])
    await bea.close()
    await asyncio.to_thread(server.stop)
    async with bad_gateway(server.port) as paths, asyncio.timeout(PATIENCE):
        assert [await paths.get(), await paths.get()] == ["/club/healthz"] * 2
    await tab.says("Reconnecting…")
    await tab.press("d")
    await asyncio.to_thread(server.start)
    await tab.stops_saying("Reconnecting…")
    assert await tab.ready(7) == 7
    assert await tab.cards() == expected(new_game("klondike-1", seed=seed), " ".join([*line[:6], "d"]))


async def test_a_cancelled_quick_match_stays_cancelled_through_garbage_collection_and_a_reconnect(server, tab):
    await tab.open(f"{server.url}/")
    await tab.run(OVERHEAR)
    await tab.click("Find a match")
    await tab.give_name("Ann")
    await tab.says("Looking for players…")
    await tab.run(COLLECT_GARBAGE)
    await tab.click("Stop looking")
    await tab.says("Race a friend")
    await tab.run(COLLECT_GARBAGE)
    await tab.run("() => { sent.length = 0; socket.close(); }")
    await tab.until("() => sent.includes('dailies')")  # whatever else follows a reconnect is sent in the same turn
    assert "quick_match" not in await tab.run("() => sent")
    bea = await Guest.arrive(server.url, "Bea")
    assert (await bea.ask("quick_match", game="klondike-1"))["waiting"] == 1
    await bea.close()
