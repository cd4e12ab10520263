"""How quick the page is in Chromium: `python -m benchmarks.browser`.

It starts a server on loopback, opens a game of Klondike with an empty cache, and wins it by clicks.

- Playable: from the start of navigation until the dealt table takes input. The second visit is in a new tab.
- Input to paint: from the event's time stamp until the frame that shows the move has been painted.
- Frames: the gaps between animation frames while cards are moving. Chromium draws without a GPU here.
"""

import argparse
import asyncio
import json
import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from playwright.sync_api import Browser, BrowserContext, Page, ViewportSize, sync_playwright

from benchmarks.harness import Racer, serving, start_race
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


class Seat(NamedTuple):
    link: str
    token: str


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


async def start_game(url: str) -> Seat:
    racer = await Racer.arrive(url)
    room = await start_race([racer], deck=DECK, time_limit=3600)
    await racer.close()
    return Seat(f"{url}/r/{room['code']}", racer.token)


@contextmanager
def profile(browser: Browser, seat: Seat, device: Device) -> Iterator[BrowserContext]:
    with browser.new_context(viewport=device.screen, device_scale_factor=device.pixel_ratio) as context:
        context.add_init_script(f"localStorage.setItem('samedeal.token', {json.dumps(seat.token)});{PROBE}")
        yield context


@contextmanager
def visit(context: BrowserContext, seat: Seat, device: Device) -> Iterator[tuple[Page, list[int]]]:
    """A new tab at a dealt table, and the bytes of each response from the network, headers included."""
    with context.new_page() as page:
        sizes: list[int] = []
        tools = context.new_cdp_session(page)
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        tools.send("Network.enable")
        speed = device.megabits * 125_000
        network = {"latency": device.round_trip, "downloadThroughput": speed, "uploadThroughput": speed}
        tools.send("Network.emulateNetworkConditions", {"offline": False, **network})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": device.slowdown})
        page.goto(seat.link)
        page.wait_for_selector(".sd-playing")
        page.wait_for_timeout(1500)
        yield page, [size for size in sizes if size]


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


def measure(browser: Browser, seats: list[Seat], device: Device) -> dict[str, str]:
    playable: dict[str, list[float]] = {"First": [], "Second": []}
    figures = {}
    for seat in seats:
        with profile(browser, seat, device) as context:
            for which, times in playable.items():
                with visit(context, seat, device) as (page, sizes):
                    clicks = win(page) if (seat, which) == (seats[-1], "Second") else 0
                    probe = page.evaluate("probe")
                times.append(probe["playable"])
                figures[f"{which} visit: load"] = f"{sum(sizes) / 1000:.0f} KB, requests: {len(sizes)}"
                figures[f"{which} visit: to a playable board, median"] = f"{statistics.median(times):.0f} ms"
    paints = probe["paints"]
    figures |= {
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
    with serving() as server:
        seats = {device.name: [asyncio.run(start_game(server.url)) for _ in range(loads)] for device in DEVICES}
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=QUIET)
            columns = [measure(browser, seats[device.name], device) for device in DEVICES]
    rows = [["", *(device.name for device in DEVICES)], ["---"] * (len(DEVICES) + 1)]
    rows += [[name, *(column[name] for column in columns)] for name in columns[0]]
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
