"""Firefox and WebKit behind their WebDriver servers, since Playwright drives only its own builds of them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.servers import Server, find_program

PHONE = 390, 760  # the windows stop at about 450 to 500 pixels wide, which still gives a phone's layout
# Firefox calls home for these by default. With no names resolved, whatever this list misses finds no address.
STAY_ON_LOOPBACK = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Display(Server):
    """WebKitGTK has no headless mode."""

    def __init__(self) -> None:
        self.program = find_program("Xvfb")
        super().__init__()
        self.name = f":{self.port}"

    def command(self) -> list[str]:
        return [self.program, self.name, "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]

    def answers(self) -> bool:
        return Path(f"/tmp/.X11-unix/X{self.port}").exists()


class Driver(Server):
    """Its browser writes only into its folder, and uses no proxy."""

    def __init__(self, program: str, **variables: str) -> None:
        self.program = program
        super().__init__()
        homes = "HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"
        self.environment = {"PATH": os.environ["PATH"], **dict.fromkeys(homes, str(self.folder)), **variables}

    def command(self) -> list[str]:
        return [self.program, f"--port={self.port}"]

    def browse(self, options: ArgOptions) -> webdriver.Remote:
        client = ClientConfig(f"http://127.0.0.1:{self.port}", proxy=Proxy({"proxyType": "direct"}), timeout=120)
        return webdriver.Remote(RemoteConnection(client_config=client), options=options)


@contextmanager
def firefox() -> Iterator[webdriver.Remote]:
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.preferences.update(STAY_ON_LOOPBACK)
    with Driver(find_program("geckodriver")) as driver, driver.browse(options) as browser:
        browser.set_window_size(*PHONE)
        yield browser


@contextmanager
def webkit() -> Iterator[webdriver.Remote]:
    program = find_program("WebKitWebDriver")
    with (
        Display() as display,
        Driver(program, DISPLAY=display.name, WEBKIT_DISABLE_COMPOSITING_MODE="1") as driver,
        driver.browse(webdriver.WebKitGTKOptions()) as browser,
    ):
        browser.set_window_size(*PHONE)
        yield browser
