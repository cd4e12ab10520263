import re

import pytest

from samedeal.cli.environment import BadSetting, read_settings
from samedeal.settings import Settings
from tests.faults.crowd import until
from tests.ops.command import command
from tests.support.servers import ROOT, Samedeal
from tests.support.wire import Guest, gather_room


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("deal_pool", "lots", "SAMEDEAL_DEAL_POOL is wrong: it should be a valid integer"),
        ("spectators", "0", "SAMEDEAL_SPECTATORS is wrong: it should be greater than 0"),
        ("messages_per_second", "inf", "SAMEDEAL_MESSAGES_PER_SECOND is wrong"),
        ("rate_limits", "perhaps", "SAMEDEAL_RATE_LIMITS is wrong"),
        ("time_zone", "Mars/Olympus", "SAMEDEAL_TIME_ZONE is wrong"),
        ("time_zone", "Europe", "SAMEDEAL_TIME_ZONE is wrong"),
        ("trusted_proxies", "10.0.0.1, the-proxy", "SAMEDEAL_TRUSTED_PROXIES is wrong"),
        ("public_url", "example.org", "SAMEDEAL_PUBLIC_URL is wrong"),
        ("public_url", "https://ann:hunter2@example.org", "SAMEDEAL_PUBLIC_URL is wrong: give only a scheme"),
        ("redis_url", "127.0.0.1:6379", "SAMEDEAL_REDIS_URL is wrong"),
        ("redis_url", "redis://:hunter2/x@127.0.0.1", "SAMEDEAL_REDIS_URL is wrong"),
        ("database_url", "hunter2", "SAMEDEAL_DATABASE_URL is wrong: it is not a URL"),
        (
            "database_url",
            "mysql://ann:hunter2@127.0.0.1/site",
            "SAMEDEAL_DATABASE_URL is wrong: mysql is not supported",
        ),
        ("database_url", "postgres://ann:a@hunter2@127.0.0.1/site", "SAMEDEAL_DATABASE_URL is wrong: write an @"),
        ("database_url", "sqlite://samedeal.db", "SAMEDEAL_DATABASE_URL is wrong: SQLite needs a file"),
        ("databse_url", "hunter2", "SAMEDEAL_DATABSE_URL is not a setting: did you mean SAMEDEAL_DATABASE_URL?"),
        ("colour", "green", "SAMEDEAL_COLOUR is not a setting"),
        ("port", "9000", "SAMEDEAL_PORT is not a setting: use samedeal serve --port"),
    ],
)
async def test_a_wrong_setting_stops_the_start_with_its_name(name, value, cause):
    code, output = await command("serve", "--port", 0, **{name: value})
    [line] = output.splitlines()
    assert code == 1
    assert line.startswith(f"samedeal: {cause}")
    assert "hunter2" not in line


def test_settings_are_read_as_people_type_them(monkeypatch):
    monkeypatch.setenv("SAMEDEAL_TRUSTED_PROXIES", " 10.0.0.0/8, ::1,127.0.0.1,\r")
    monkeypatch.setenv("samedeal_rate_limits", "OFF\r")
    monkeypatch.setenv("SAMEDEAL_TIME_ZONE", "Europe/London ")
    monkeypatch.setenv("SAMEDEAL_REDIS_URL", "")
    settings = read_settings()
    assert list(map(str, settings.trusted_proxies)) == ["10.0.0.0/8", "::1/128", "127.0.0.1/32"]
    assert (settings.rate_limits, settings.time_zone.key, settings.redis_url) == (False, "Europe/London", None)


@pytest.mark.parametrize(
    ("name", "typed", "clean"),
    [
        ("time_zone", "europe/london", "Europe/London"),
        ("time_zone", "AMERICA / New York", "America/New_York"),
        ("time_zone", "utc", "UTC"),
        ("time_zone", '"Europe/London"\r', "Europe/London"),
        ("rate_limits", "' No '", "off"),
        ("rate_limits", "“0”", "off"),
        ("rate_limits", "Yes", "on"),
        ("deal_pool", " \r", "10"),
        ("deal_pool", '""', "10"),
        ("trusted_proxies", '"10.0.0.1"; "[::1]"', "10.0.0.1,::1"),
        ("public_url", "HTTPS://Example.org/Cards", "https://example.org/Cards"),
        ("redis_url", "Redis://:Secret@127.0.0.1", "redis://:Secret@127.0.0.1"),
        ("database_url", "'SQLite:///Site.db'", "sqlite:///Site.db"),
    ],
)
def test_a_value_as_typed_means_the_same_as_a_clean_one(monkeypatch, name, typed, clean):
    monkeypatch.setenv(f"SAMEDEAL_{name.upper()}", typed)
    assert read_settings() == Settings(**{name: clean})


@pytest.mark.parametrize("service", ["SAMEDEAL", "SAMEDEAL_REDIS", "SAMEDEAL_METRICS"])
def test_what_kubernetes_adds_for_a_service_is_passed_over(monkeypatch, service):
    host, link = "127.0.0.1", "tcp://127.0.0.1:80"
    added = {"SERVICE_HOST": host, "SERVICE_PORT": "80", "SERVICE_PORT_HTTP": "80", "PORT": link, "PORT_80_TCP": link}
    added |= {"PORT_80_TCP_PROTO": "tcp", "PORT_80_TCP_PORT": "80", "PORT_80_TCP_ADDR": host, "PORT_443_UDP": link}
    for name, value in added.items():
        monkeypatch.setenv(f"{service}_{name}", value)
    assert read_settings() == Settings()


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.setattr("samedeal.cli.environment.DOTENV", tmp_path / ".env")
    return tmp_path / ".env"


def test_a_dotenv_is_read_as_notepad_saves_it_and_the_environment_wins(dotenv, monkeypatch):
    lines = [
        "SAMEDEAL_TIME_ZONE = europe/london  # home",
        *(ROOT / "deploy/example.env").read_text().splitlines(),
        "SITE_PATH=/cards",
        'export samedeal_public_url="https://example.org${SITE_PATH}"',
        "SAMEDEAL_SPECTATORS=1",
    ]
    dotenv.write_text("\n".join(lines), encoding="utf-8-sig", newline="\r\n")
    monkeypatch.setenv("SAMEDEAL_SPECTATORS", "2")
    assert read_settings() == Settings(time_zone="Europe/London", public_url="https://example.org/cards", spectators=2)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"SAMEDEAL_DEAL_POOL=lots", r"SAMEDEAL_DEAL_POOL in .*\.env is wrong"),
        (b"SAMEDEAL_TIMEZONE=UTC", r"in .*\.env is not a setting: did you mean SAMEDEAL_TIME_ZONE"),
        (b"A=1\n\nSAMEDEAL_DEAL_POOL: 3", r"line 3 of .*\.env is not NAME=value"),
        (b'SAMEDEAL_REDIS_URL="redis://:hunter2@127.0.0.1', r"line 1 of .*\.env is not NAME=value"),
        ("SAMEDEAL_DEAL_POOL=3".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_nothing_in_a_dotenv_is_silently_ignored(dotenv, saved, cause):
    dotenv.write_bytes(saved)
    with pytest.raises(BadSetting, match=cause) as refused:
        read_settings()
    assert "hunter2" not in str(refused.value)


def test_a_virtual_environment_named_dotenv_is_left_alone(dotenv):
    dotenv.mkdir()
    assert read_settings() == Settings()


async def test_the_server_uses_the_dotenv_beside_it_and_says_so():
    server = Samedeal(port="tcp://127.0.0.1:80")
    (server.folder / ".env").write_text("SAMEDEAL_ROOMS_PER_PLAYER=1")
    with server:
        await until(lambda: f"Settings were read from {server.folder.resolve() / '.env'}" in server.log)
        ann = await Guest.arrive(server.url)
        await gather_room(ann, deal="random")
        await ann.send("start")
        await ann.expect("board")
        assert (await ann.refusal("create_room", game="klondike-1"))["code"] == "limit_reached"
        await ann.close()


def test_the_manual_has_every_setting_with_its_default():
    manual = (ROOT / "docs/settings.md").read_text()
    rows = re.findall(r"^\| `SAMEDEAL_(\w+)` \| (?:`(.+?)`|none) \| \S", manual, re.MULTILINE)
    assert sorted(name.lower() for name, _ in rows) == sorted(Settings.model_fields)
    documented = Settings(**{name.lower(): default for name, default in rows if default})
    assert dict(documented) == dict(Settings())
