"""How quick the page is in Chromium: `python benchmarks/browser.py`.

It starts a server on loopback, opens a game of Klondike with an empty cache, and wins it by clicks.

- Playable: from the start of navigation until the dealt table takes input.
- Input to paint: from the event's time stamp until the frame that shows the move has been painted.
- Frames: the gaps between animation frames while cards are moving. Chromium draws without a GPU here.
"""

import argparse
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright
from websockets.sync.client import connect

from samedeal.engine import CARDS, RANK, new_game

RISING = sorted(CARDS, key=RANK.__getitem__)
DECK = " ".join(RISING[27::-1] + RISING[28:])
"""Every column top goes up in turn."""
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PACE = 400
"""Milliseconds between clicks: a quick player, but not a double click."""

PROBE = """
const probe = (window.probe = { playable: 0, paints: [], frames: {}, phase: "deal" });
const picture = () => [...document.querySelectorAll(".sd-card")].map((card) => card.dataset.pile).join();

new MutationObserver(() => {
    if (!probe.playable && document.querySelector(".sd-playing")) probe.playable = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-seq"] });

for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, (event) => {
        if (!event.target.closest(".sd-board")) return;
        const before = picture();
        addEventListener(type, () => {
            if (picture() === before) return;
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => probe.paints.push(performance.now() - event.timeStamp);
            requestAnimationFrame(() => port2.postMessage(null));
        }, { once: true });
    }, true);
}

let last = 0;
requestAnimationFrame(function frame(now) {
    const phase = document.querySelector(".sd-won") ? "win" : probe.phase;
    if (last) (probe.frames[phase] ??= []).push(now - last);
    const moving = document.getAnimations().some(
        ({ playState, effect }) => playState === "running" && effect.target?.closest(".sd-card"),
    );
    last = moving ? now : 0;
    requestAnimationFrame(frame);
});
"""


@dataclass(frozen=True)
class Device:
    name: str
    screen: ViewportSize
    pixel_ratio: int
    slowdown: int
    round_trip: int
    """Milliseconds."""
    megabits: int


DEVICES = [
    Device("desktop, loopback", {"width": 1280, "height": 800}, 1, slowdown=1, round_trip=0, megabits=1000),
    Device("phone, CPU / 4, 100 ms", {"width": 360, "height": 640}, 2, slowdown=4, round_trip=100, megabits=10),
]


@contextmanager
def serving() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [str(Path(sys.executable).with_name("samedeal")), "serve", "--port", str(port)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
    environment |= {"SAMEDEAL_DEAL_POOL": "0", "SAMEDEAL_RATE_LIMITS": "off"}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as server,
    ):
        try:
            while not listening(port):
                if server.poll() is not None:
                    raise SystemExit("the server did not start")
                time.sleep(0.1)
            yield f"127.0.0.1:{port}"
        finally:
            server.terminate()


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def start_game(address: str) -> tuple[str, str]:
    """The player's token and the room's code."""
    heard: dict[str, Any] = {}
    with connect(f"ws://{address}/ws", proxy=None) as line:
        line.send(json.dumps({"type": "hello", "name": "Benchmark"}))
        line.send(json.dumps({"type": "create_room", "game": "klondike-1", "deck": DECK, "countdown": 0}))
        line.send(json.dumps({"type": "start"}))
        while "board" not in heard:
            message = json.loads(line.recv(30))
            heard[message["type"]] = message
    return heard["welcome"]["token"], heard["board"]["code"]


@contextmanager
def visit(browser: Browser, address: str, device: Device) -> Iterator[tuple[Page, list[int]]]:
    """A new profile at a dealt table, and the bytes of each response, headers included."""
    token, code = start_game(address)
    with browser.new_context(viewport=device.screen, device_scale_factor=device.pixel_ratio) as context:
        context.add_init_script(f"localStorage.setItem('samedeal.token', {json.dumps(token)});{PROBE}")
        page = context.new_page()
        sizes: list[int] = []
        tools = context.new_cdp_session(page)
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        tools.send("Network.enable")
        speed = device.megabits * 125_000
        network = {"latency": device.round_trip, "downloadThroughput": speed, "uploadThroughput": speed}
        tools.send("Network.emulateNetworkConditions", {"offline": False, **network})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": device.slowdown})
        page.goto(f"http://{address}/r/{code}")
        page.wait_for_selector(".sd-playing")
        page.wait_for_timeout(1500)
        yield page, sizes


def win(page: Page) -> int:
    """Returns the number of clicks on cards."""
    game = new_game("klondike-1", deck=DECK)
    page.evaluate("probe.phase = 'moves'")
    while not game.can_finish:
        legal = game.legal_moves()
        move = next((move for move in legal if move[0] == "t" and move[-1] == "f"), "d")
        selector = "[data-slot=s]" if move == "d" else f"[data-card='{game.piles()[move[:2]].cards[-1]}']"
        box = page.locator(selector).bounding_box()
        assert box
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        game.play(move)
        page.wait_for_timeout(PACE)
        page.wait_for_selector(f"[data-seq='{len(game.moves)}']")
    page.evaluate("probe.phase = 'finish'")
    page.get_by_role("button", name="Finish").click()
    page.wait_for_selector(".sd-won")
    page.wait_for_timeout(2500)
    return len(game.moves)


def percentile(values: list[float], share: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


def measure(browser: Browser, address: str, device: Device, loads: int) -> dict[str, str]:
    playable = []
    for load in range(1, loads + 1):
        with visit(browser, address, device) as (page, sizes):
            first_load = f"{sum(sizes) / 1000:.0f} KB in {len(sizes)} requests"
            clicks = win(page) if load == loads else 0
            probe = page.evaluate("probe")
        playable.append(probe["playable"])
    paints = probe["paints"]
    figures = {
        "First load": first_load,
        "Navigation to a playable board, median": f"{statistics.median(playable):.0f} ms",
        "Clicks shown without waiting for the server": f"{len(paints)} of {clicks}",
        "Input to paint, median and 95th percentile": f"{percentile(paints, 50):.0f}, {percentile(paints, 95):.0f} ms",
    }
    for phase in "deal", "moves", "finish", "win":
        gaps = probe["frames"][phase]
        figures[f"Frames a second and longest gap: {phase}"] = f"{1000 / statistics.mean(gaps):.0f}, {max(gaps):.0f} ms"
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--loads", type=int, default=5, help="page loads per device (default: 5)")
    loads = max(1, parser.parse_args().loads)
    program = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("Chromium is not on PATH")
    with serving() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        columns = [measure(browser, address, device, loads) for device in DEVICES]
    rows = [["", *(device.name for device in DEVICES)], ["---"] * (len(DEVICES) + 1)]
    rows += [[name, *(column[name] for column in columns)] for name in columns[0]]
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
