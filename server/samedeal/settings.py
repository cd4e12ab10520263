"""Everything a host can set, each as an environment variable `SAMEDEAL_NAME`."""

from zoneinfo import ZoneInfo

from pydantic import Field, HttpUrl, IPvAnyNetwork, NonNegativeInt, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SAMEDEAL_", env_ignore_empty=True, use_attribute_docstrings=True, hide_input_in_errors=True
    )

    database_url: str = Field("sqlite:///samedeal.db", repr=False)
    redis_url: str | None = Field(None, repr=False)
    public_url: HttpUrl | None = None
    """Where players reach the site, with its sub-path if it has one."""
    trusted_proxies: list[IPvAnyNetwork] = Field(default_factory=list)
    time_zone: ZoneInfo = ZoneInfo("UTC")
    """The day turns at midnight here."""
    deal_pool: NonNegativeInt = 10
    """Proven deals kept ready per game."""
    solver_workers: PositiveInt = 2
    """Processes for the deals, bots and hints that someone is waiting for."""

    max_frame_bytes: PositiveInt = 8192
    write_buffer_bytes: PositiveInt = 2**20
    hello_seconds: PositiveFloat = 10
    chat_length: PositiveInt = 300
    reviews_waiting: PositiveInt = 20

    rate_limits: bool = True
    """`off` lifts every limit below, for load tests."""
    messages_per_second: PositiveFloat = 50
    requests_per_second: PositiveFloat = 10
    chats_per_minute: PositiveFloat = 30
    sockets_per_address: PositiveInt = 1000
    guests_per_hour: PositiveFloat = 600
    rooms_per_player: PositiveInt = 20
    spectators: PositiveInt = 250
    moves_per_attempt: PositiveInt = 5000
    solver_jobs_per_minute: PositiveFloat = 30

    def cap(self, limit: int) -> int:
        """A count limit, or no limit when they are off."""
        return limit if self.rate_limits else 2**31

    @property
    def base_path(self) -> str:
        """`/`, or the sub-path between slashes."""
        return f"{(self.public_url.path or '').rstrip('/')}/" if self.public_url else "/"
