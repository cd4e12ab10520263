import re

import pytest

from samedeal.settings import Settings, read_settings
from tests.ops.command import command
from tests.support.servers import ROOT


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


def test_the_manual_has_every_setting_with_its_default():
    manual = (ROOT / "docs/settings.md").read_text()
    rows = re.findall(r"^\| `SAMEDEAL_(\w+)` \| (?:`(.+?)`|none) \| \S", manual, re.MULTILINE)
    assert sorted(name.lower() for name, _ in rows) == sorted(Settings.model_fields)
    documented = Settings(**{name.lower(): default for name, default in rows if default})
    assert dict(documented) == dict(Settings())
