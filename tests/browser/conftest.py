"""Real Chromium. A console error, an uncaught exception or a breach of the content policy fails the test."""

import re
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.table import Line
from tests.support.servers import find_program

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"
PATIENCE = 30_000  # milliseconds: only a failing test waits this long

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
async def browser():
    # The shell is the same engine without the windows, and opens a page in a fraction of the time.
    program = find_program("chromium-headless-shell", "chromium", "chromium-browser")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=program, args=QUIET)
        yield chromium
        await chromium.close()


@pytest.fixture
def axe():
    """The source of axe-core, for a page to evaluate."""
    if not AXE.exists():
        pytest.skip("axe-core is missing: `make test` installs it where there is npm")
    return AXE.read_text()


@pytest.fixture
def complaints():
    """What the pages logged as errors. A test that provokes one takes it out of this list."""
    logged = []
    yield logged
    assert logged == []


@pytest.fixture
async def new_page(browser, complaints):
    """Opens a page in a browser profile of its own. Takes the options of Playwright's `new_context`."""

    def note(message):
        # Chromium logs every request to a server that a test has stopped, and a page cannot prevent it.
        stopped = re.search(r"^WebSocket connection to|ERR_CONNECTION_", message.text)
        if message.type == "error" and not stopped and not message.location["url"].endswith("/healthz"):
            complaints.append(message.text)

    async def new_page(**options):
        context = await browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options)
        stack.push_async_callback(context.close)
        context.set_default_timeout(PATIENCE)
        context.on("console", note)
        context.on("weberror", lambda thrown: complaints.append(f"{thrown.error}\n{thrown.error.stack}"))
        return await context.new_page()

    async with AsyncExitStack() as stack:
        yield new_page


@pytest.fixture
async def page(new_page):
    return await new_page()


@pytest.fixture
async def line(page):
    """Stands between the page and its server."""
    line = Line()
    await line.attach(page)
    yield line
    line.close()
