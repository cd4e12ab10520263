"""Everything a host can set, each as an environment variable `SAMEDEAL_NAME`."""

import re
from ipaddress import IPv4Address
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    IPvAnyAddress,
    IPvAnyNetwork,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    field_validator,
)

from samedeal.protocol.typed import one_line, plain_key


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)

    database_url: str = Field("sqlite:///samedeal.db", repr=False)
    redis_url: str | None = Field(None, repr=False)
    public_url: HttpUrl | None = None
    """Where players reach the site, with its sub-path if it has one."""
    site_name: str = Field("Samedeal", min_length=1, max_length=40)
    contact: str | None = Field(None, max_length=200)
    """How to reach the host, in words for a player."""
    refused_words: list[str] = Field(default_factory=list, repr=False)
    """The host's own, which no name may have."""
    site_key: SecretStr | None = Field(None, max_length=200)
    """Makes the site private."""
    trusted_proxies: list[IPvAnyNetwork] = Field(default_factory=list)
    time_zone: ZoneInfo = ZoneInfo("UTC")
    """The day turns at midnight here."""
    deal_pool: NonNegativeInt = 10
    """Proven deals kept ready per game."""
    solver_workers: PositiveInt = 2
    """Processes for the deals, bots and hints that someone is waiting for."""
    fair_play: bool = True
    """`off` lets a run count however fast it was, for tests and load."""
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: IPvAnyAddress = IPv4Address("127.0.0.1")

    max_frame_bytes: PositiveInt = 8192
    write_buffer_bytes: PositiveInt = 2**20
    hello_seconds: PositiveFloat = 10
    chat: bool = True
    chat_length: PositiveInt = 300
    reviews_waiting: PositiveInt = 20

    rate_limits: bool = True
    """`off` lifts every limit below, for load tests."""
    messages_per_second: PositiveFloat = 50
    requests_per_second: PositiveFloat = 10
    work_per_player: PositiveFloat = 50
    """Milliseconds of the server's time, each second."""
    work_per_address: PositiveFloat = 200
    chats_per_minute: PositiveFloat = 30
    sockets_per_address: PositiveInt = 1000
    guests_per_hour: PositiveFloat = 600
    reports_per_day: PositiveInt = 20
    """From one player."""
    reports_per_hour: PositiveFloat = 60
    """From one address."""
    rooms_per_player: PositiveInt = 20
    rooms_per_minute: PositiveFloat = 60
    spectators: PositiveInt = 250
    moves_per_attempt: PositiveInt = 5000
    solver_jobs_per_minute: PositiveFloat = 30
    sign_ins_per_hour: PositiveFloat = 600
    """From one address. Setting or confirming a password counts too."""
    guesses_per_minute: PositiveFloat = 5
    """At one account's password, from one address."""
    guesses_per_account: PositiveFloat = 30
    """At one account's password in a minute, from all addresses together."""
    key_guesses_per_minute: PositiveFloat = 10
    """Wrong site keys from one address."""
    groups_per_player: PositiveInt = 50
    group_members: PositiveInt = 500
    mutes_per_player: PositiveInt = 1000

    @field_validator("site_name", "contact", mode="before")
    @classmethod
    def _tidy(cls, typed: object) -> object:
        return one_line(typed) if isinstance(typed, str) else typed

    @field_validator("site_key")
    @classmethod
    def _check_site_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key is not None and not plain_key(key.get_secret_value()):
            raise ValueError("it needs more than spaces, dashes, quotes and full stops, which do not count")
        return key

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split(cls, typed: object) -> object:
        return re.findall(r"""[^\s,;"'\[\]]+""", typed) if isinstance(typed, str) else typed

    @field_validator("refused_words", mode="before")
    @classmethod
    def _split_words(cls, typed: object) -> object:
        if not isinstance(typed, str):
            return typed
        entries = [entry for entry in re.split(r"[,;\n，、；،]", typed) if entry.strip()]
        if not all(any(map(str.isalpha, entry)) for entry in entries):
            raise ValueError("each word needs a letter in it")
        return entries

    @field_validator("time_zone", mode="before")
    @classmethod
    def _spell_zone(cls, typed: object) -> object:
        if not isinstance(typed, str):
            return typed
        zones = {zone.lower(): zone for zone in available_timezones()}
        if zone := zones.get("/".join("_".join(part.split()) for part in typed.lower().split("/"))):
            return zone
        raise ValueError("it should be a region and a city, such as Europe/London, or UTC")

    @field_validator("database_url", "redis_url", mode="before")
    @classmethod
    def _lower_scheme(cls, typed: object) -> object:
        return re.sub(r"^[\w+]+://", lambda scheme: scheme[0].lower(), typed) if isinstance(typed, str) else typed

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.password or url.query is not None or url.fragment is not None):
            raise ValueError("give only a scheme, a host and a path, as in https://example.org/patience")
        return url

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None) -> str | None:
        if url is not None:
            from redis import ConnectionPool  # imported only where it is used, for a quicker start

            try:
                ConnectionPool.from_url(url).make_connection()  # which opens nothing yet
            except Exception:  # its own message can quote the password
                raise ValueError("it is not a URL such as redis://:password@host:6379/0") from None
        return url

    def cap(self, limit: int) -> int:
        """A count limit, or no limit when they are off."""
        return limit if self.rate_limits else 2**31

    @property
    def base_path(self) -> str:
        """`/`, or the sub-path between slashes."""
        return f"{(self.public_url.path or '').rstrip('/')}/" if self.public_url else "/"
