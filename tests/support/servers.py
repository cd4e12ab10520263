"""Real servers on loopback, each started by the tests and stopped by its own process id."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

SAMEDEAL = str(Path(sys.executable).with_name("samedeal"))
_ports = itertools.count(os.getpid() % 100 * 200)


def free_port():
    """From below the range that outgoing connections use, so that it is still free after a restart."""
    while True:
        port = 10_000 + next(_ports) % 20_000
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


def find_program(*names, also=()):
    path = os.pathsep.join([*map(str, also), os.environ["PATH"]])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


class Server:
    """A program that listens on `port`, in a folder of its own that outlives restarts."""

    stop_signal = signal.SIGTERM
    user = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="samedeal-test-"))
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, env=self.environment, stdout=log, stderr=log, user=self.user
            )
        deadline = time.monotonic() + 60
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.command()[0]} did not start:\n{self.log}")
            time.sleep(0.02)
        return self

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(self.stop_signal)
            self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Samedeal(Server):
    """`samedeal serve`. Keywords are settings; unless they say otherwise there is no deal pool."""

    def __init__(self, *arguments, **settings):
        super().__init__()
        self.arguments = arguments
        self.database_url = settings.setdefault("database_url", f"sqlite:///{self.folder}/samedeal.db")
        self.environment |= {f"SAMEDEAL_{name.upper()}": str(v) for name, v in ({"deal_pool": 0} | settings).items()}
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [SAMEDEAL, "serve", "--port", str(self.port), *self.arguments]


class Redis(Server):
    def __init__(self):
        self.program = find_program("redis-server", "valkey-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._numbers = itertools.count()

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--databases", "1000"]

    def new_bus(self):
        return f"{self.url}/{next(self._numbers)}"


class Postgres(Server):
    stop_signal = signal.SIGINT  # its fast shutdown
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def __init__(self, *options):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = Path(find_program("initdb", also=debian)).resolve().parent
        super().__init__()
        self.options = options or ("fsync=off",)
        self._numbers = itertools.count()
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--no-sync", "-A", "trust", "-E", "UTF8", "--no-locale", "-U", "samedeal", "data")

    def command(self):
        options = [f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories=", *self.options]
        return [str(self.programs / "postgres"), "-D", "data", *(f"--{option}" for option in options)]

    def answers(self):
        return self._run("pg_isready", *self._address, check=False).returncode == 0

    def new_database(self):
        name = f"site{next(self._numbers)}"
        self._run("createdb", *self._address, name)
        return f"postgresql://samedeal@127.0.0.1:{self.port}/{name}"

    @property
    def _address(self):
        return "-h", "127.0.0.1", "-p", str(self.port), "-U", "samedeal"

    def _run(self, program, *arguments, check=True):
        command = [self.programs / program, *arguments]
        return subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, check=check)
