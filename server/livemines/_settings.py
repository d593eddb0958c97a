"""Every setting of `livemines serve`. Each is a flag, and a LIVEMINES_ variable."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, IPvAnyNetwork, SecretStr
from pydantic import NonNegativeInt as Count
from pydantic import PositiveInt as Limit

Amount = Annotated[float, Field(gt=0, le=1e6)]
_Commas = BeforeValidator(
    lambda text: text.replace(",", " ").split() if type(text) is str else text
)


class StoreSettings(BaseModel):
    """What `serve` and `admin` share."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    redis_url: SecretStr | None = None
    """Redis, Sentinel or any node of a Cluster. Without it, a private Redis is run."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("livemines"))
    """Where the private Redis keeps its data."""
    database_url: SecretStr | None = None
    """sqlite:///PATH or postgresql://…. A private Redis has a SQLite file in its folder."""
    redis_timeout_seconds: Amount = 2
    """How long Redis may take before clients are told `unavailable`."""
    redis_replicas: Count = 0
    """Replicas that must confirm each write before it is acknowledged."""
    keep_unfinished_days: Amount = 90
    """How long an unfinished game lasts after its last move."""
    keep_finished_days: Amount = 2
    """How long a finished game stays in Redis, as well as in the database."""
    keep_archived_days: Amount | None = None
    """How long a game's replay stays in the database. Without it, for good."""
    keep_guest_days: Amount = 90
    """How long an idle guest with no finished game or puzzle lasts."""

    @property
    def archive_url(self) -> str | None:
        """Nodes that share a Redis get none by default: a file for each would split the record."""
        if self.database_url:
            return self.database_url.get_secret_value()
        return None if self.redis_url else f"sqlite:///{self.data_dir / 'archive.sqlite3'}"


class Settings(StoreSettings):
    host: str = "127.0.0.1"
    """The address to listen on. 0.0.0.0 lets others on the network in."""
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    """The port to listen on. 0 takes any free one."""
    workers: Limit = 1
    """Server processes that share the port."""
    appendfsync: Literal["everysec", "always"] = "always"
    """When the private Redis syncs to disk. With `everysec`, a power cut loses about 2 s."""
    backup_dir: Path | None = None
    """A folder for a daily backup. The last seven are kept."""
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], _Commas] = ()
    """Addresses or networks whose X-Forwarded headers are believed, separated by commas."""
    metrics_networks: Annotated[tuple[IPvAnyNetwork, ...], _Commas] = ()
    """Addresses or networks besides loopback that may read `/metrics`, separated by commas."""
    allowed_origins: Annotated[tuple[str, ...], _Commas] = ()
    """Origins other than the server's own whose pages may connect, separated by commas."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least severe messages to log."""
    site_name: Annotated[str, Field(min_length=1, max_length=24)] = "livemines"
    """The name in the page's header and title. No player can take it."""
    contact: Annotated[str, Field(max_length=200)] | None = None
    """How to reach you, such as an email address. Banned players are shown it too."""
    notice: Annotated[str, Field(max_length=300)] | None = None
    """A line above every screen, which each visitor can close."""
    look_ahead: Literal["on", "off"] = "on"
    """Whether players who ask are sent the numbers under cells that are proved safe."""
    demo_bots: Count = 0
    """Bots that play in the lobby, so that there is something to watch."""

    rate_limits: Literal["on", "off"] = "on"
    """`off` lifts the limits on rates and on connections per address, for load tests."""
    moves_per_second: Amount = 30
    """Moves from one person's connection."""
    move_burst: Limit = 60
    """Moves that a person may send at once."""
    bot_moves_per_second: Amount = 200
    """Moves from one bot's connection, in bursts of twice as many."""
    requests_per_second: Amount = 20
    """Other messages from one connection, in bursts of ten times as many."""
    http_requests_per_second: Amount = 10
    """Requests for `/api` and previews from one address, in bursts of ten times as many."""
    games_per_minute: Amount = 300
    """New games and races for one player, in bursts of a fifth as many."""
    guests_per_hour: Amount = 200
    """New guests from one address, all at once if need be."""
    sign_in_attempts: Limit = 10
    """Wrong codes or keys from one address in ten minutes."""
    connections_per_address: Limit = 300
    """Open connections from one address."""
    games_per_connection: Limit = 32
    """Games that one connection follows. One more replaces the oldest."""
    events_per_game: Limit = 20_000
    """Moves and pauses in one game."""
    files_per_minute: Amount = 60
    """Replay files to or from one address, all at once if need be."""
    import_mb_per_player: Amount = 10
    """Room for one player's imported games. An expert game takes about 0.007."""
    import_mb_per_address: Amount = 30
    """What one address may import in 30 days."""
    import_mb_per_site: Amount = 200
    """Room for everyone's imported games."""
    frame_bytes: Limit = 65_536
    """The largest message from a client."""
    send_buffer_bytes: Limit = 524_288
    """Unread bytes after which a client is cut off."""
    hello_seconds: Amount = 10
    """Time to say `hello`, and to send an HTTP request's headers."""

    race_countdown_seconds: Amount = 3
    """The countdown before a race."""
    race_seconds: Amount = 900
    """The longest that a race runs."""
    race_idle_seconds: Amount = 90
    """How long a racer may go without a move."""
    race_away_seconds: Amount = 10
    """How long after disconnecting a racer counts as away, and a host hands over."""
    match_first_move_seconds: Amount = 15
    """How long a quick match waits for each racer's first move before it is void."""
    match_bot_seconds: Amount = 20
    """How long a seeker waits among others before being offered a bot."""

    analysis_workers: Limit = 2
    """Processes that deal no-guess boards and coach."""
    analysis_seconds: Amount = 10
    """The most CPU time that one deal, hint or review may take."""
    analysis_queue: Limit = 64
    """Deals, hints and reviews that may wait for a worker."""
