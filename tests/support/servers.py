"""Real servers on loopback, each started by the tests and stopped by its own process id."""

import itertools
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import pytest

SAMEDEAL = str(Path(sys.executable).with_name("samedeal"))
ROOT = Path(__file__).parents[2]
_BLOCK = 1000


def _own_ports() -> Iterator[int]:
    """Each process holds the first port of a block, so that no other picks one whose server is still starting."""
    for first in range(10_000, 30_000, _BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", first)):
            yield from itertools.cycle(range(first + 1, first + _BLOCK))


_ports = _own_ports()


def free_port() -> int:
    """From below the range that outgoing connections use, so that it is still free after a restart."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_ports))):
            return port


def find_program(*names: str, also: Iterable[Path] = ()) -> str:
    path = os.pathsep.join([*map(str, also), os.environ["PATH"]])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


def environment(**settings: object) -> dict[str, str]:
    """This process's own, with no settings but these."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
    return inherited | {f"SAMEDEAL_{name.upper()}": str(value) for name, value in settings.items()}


class Server:
    """A program that listens on `port`, in a folder of its own that outlives restarts."""

    stop_signal = signal.SIGTERM
    user: str | None = None
    process: subprocess.Popen[bytes]

    def __init__(self) -> None:
        self.host = "127.0.0.1"
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="samedeal-test-"))
        self.environment = environment()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder)

    def command(self) -> list[str]:
        raise NotImplementedError

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    @property
    def running(self) -> bool:
        return hasattr(self, "process") and self.process.poll() is None

    def start(self) -> Self:
        return self.launch().wait_until_up()

    def launch(self) -> Self:
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, env=self.environment, stdout=log, stderr=log, user=self.user
            )
        return self

    def wait_until_up(self) -> Self:
        deadline = time.monotonic() + 60
        while not self.answers():
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.command()[0]} did not start:\n{self.log}")
            time.sleep(0.02)
        return self

    def answers(self) -> bool:
        try:
            socket.create_connection((self.host, self.port)).close()
        except OSError:
            return False
        return True

    def stop(self, how: signal.Signals | None = None) -> None:
        if self.running:
            self.thaw()
            self.process.send_signal(how or self.stop_signal)
            self.process.wait(30)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)


class Samedeal(Server):
    """`samedeal serve`. Keywords are settings; unless they say otherwise there is no deal pool or rule on pace."""

    def __init__(self, *arguments: str, **settings: object) -> None:
        super().__init__()
        self.arguments = arguments
        self.database_url = str(settings.setdefault("database_url", f"sqlite:///{self.folder}/samedeal.db"))
        self.environment = environment(**{"deal_pool": 0, "fair_play": "off"} | settings)
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        return [SAMEDEAL, "serve", "--port", str(self.port), *self.arguments]


class Redis(Server):
    programs = "redis-server", "valkey-server"

    def __init__(self) -> None:
        self.program = find_program(*self.programs)
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._numbers = itertools.count()

    def command(self) -> list[str]:
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--databases", "1000"]

    def new_bus(self) -> str:
        return f"{self.url}/{next(self._numbers)}"


class Valkey(Redis):
    """Redis stands in where Valkey is not installed."""

    programs = "valkey-server", "redis-server"


THROWAWAY = "fsync=off", "full_page_writes=off", "autovacuum=off", "jit=off", "wal_level=minimal", "max_wal_senders=0"
"""Each test leaves a database behind, and looking after hundreds of them would cost more than the tests."""


class Postgres(Server):
    stop_signal = signal.SIGINT  # its fast shutdown
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def __init__(self, *options: str) -> None:
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(find_program("initdb", also=debian)).resolve().parent
        super().__init__()
        self.options = options or THROWAWAY
        self._numbers = itertools.count()
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--no-sync", "-A", "trust", "-E", "UTF8", "--no-locale", "-U", "samedeal", "data")

    def command(self) -> list[str]:
        options = [f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories=", *self.options]
        return [str(self.programs / "postgres"), "-D", "data", *(f"--{option}" for option in options)]

    def answers(self) -> bool:
        return self._run("pg_isready", *self._address, check=False).returncode == 0

    def crash(self) -> None:
        """With no checkpoint, so that the next start has to recover."""
        self.stop(signal.SIGQUIT)

    def new_database(self, template: str = "template1") -> str:
        name = f"site{next(self._numbers)}"
        self._run("createdb", *self._address, "--template", template, name)
        return f"postgresql://samedeal@127.0.0.1:{self.port}/{name}"

    @property
    def _address(self) -> tuple[str, ...]:
        return "-h", "127.0.0.1", "-p", str(self.port), "-U", "samedeal"

    def _run(self, program: str, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[bytes]:
        command = [str(self.programs / program), *arguments]
        return subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, check=check)


class Caddy(Server):
    """The Caddyfile that is deployed, with a certificate from an authority that lives in the server's own folder."""

    def __init__(self, path: str = "") -> None:
        self.program = find_program("caddy")
        super().__init__()
        self.origin = f"https://localhost:{self.port}"
        self.url = f"{self.origin}{path}"
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        options = "default_bind 127.0.0.1", "local_certs", "auto_https disable_redirects"
        self.environment |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        self.environment |= {"SITE_ORIGIN": self.origin, "SITE_PATH": path, "CADDY_OPTIONS": "\n".join(options)}

    def before(self, *servers: Server) -> Self:
        self.environment["SERVERS"] = " ".join(f"127.0.0.1:{server.port}" for server in servers)
        return self

    def command(self) -> list[str]:
        return [self.program, "run", "--config", str(ROOT / "deploy/Caddyfile")]

    def answers(self) -> bool:
        try:
            ssl.get_server_certificate(("localhost", self.port), ca_certs=str(self.authority))
        except OSError:
            return False
        return True
