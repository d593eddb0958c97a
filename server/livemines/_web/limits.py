"""How much one connection, player or address may ask of this node."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from time import monotonic

from fastapi import Request

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.handlers import Limit
from .._settings import Settings
from .peers import Peers

_MOVES = Text("limits.moves", "Too many moves. Slow down.")
_REQUESTS = Text("limits.requests", "Too many requests. Slow down.")
_GAMES = Text("limits.games", "Too many new games. Slow down.")
_FILES = Text("limits.files", "Too many replay files from your address. Slow down.")
_POINTER_BATCHES_PER_SECOND = 15
_GUESTS = Text("limits.guests", "Too many new guests from your address. Slow down.")
_UPLOADS = Text("limits.uploads", "Too many files are being sent at once. Try again shortly.")
_NODE_UPLOAD_BYTES = 16_000_000
_ADDRESS_UPLOAD_BYTES = 4_000_000


class Bucket:
    """A token bucket, kept as the one moment at which it will be full again."""

    __slots__ = ("_interval", "_slack", "_text", "full_at")

    def __init__(self, text: Text, per_second: float, burst: float) -> None:
        self._text = text
        self._interval = 1 / per_second
        self._slack = (max(1, burst) - 1) * self._interval + 1e-6
        self.full_at = 0.0

    def take(self) -> None:
        now = monotonic()
        if (early := self.full_at - self._slack - now) > 0:
            raise Refusal("rate_limited", self._text, ceil(early * 1000))
        self.full_at = max(self.full_at, now) + self._interval

    def give_back(self) -> None:
        self.full_at -= self._interval


class _Buckets:
    """One bucket for each name. A full one is as good as none, and is dropped."""

    def __init__(self, text: Text, per_second: float, burst: float) -> None:
        self._shape = text, per_second, burst
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def take(self, name: str) -> None:
        buckets, now = self._buckets, monotonic()
        while buckets and next(iter(buckets.values())).full_at < now:
            buckets.popitem(last=False)
        buckets.setdefault(name, Bucket(*self._shape)).take()
        buckets.move_to_end(name)

    def give_back(self, name: str) -> None:
        if bucket := self._buckets.get(name):
            bucket.give_back()


class Limits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._on = settings.rate_limits == "on"
        games, guests = settings.games_per_minute, settings.guests_per_hour
        self._by_player: dict[Limit, _Buckets] = {"games": _Buckets(_GAMES, games / 60, games / 5)}
        self._guests = _Buckets(_GUESTS, guests / 3600, guests)
        self._files = _Buckets(_FILES, settings.files_per_minute / 60, settings.files_per_minute)
        reads = settings.http_requests_per_second
        self._http = _Buckets(_REQUESTS, reads, 10 * reads)
        self._connections: Counter[str] = Counter()
        self._upload_bytes: Counter[str] = Counter()
        self.peers = Peers(settings)

    def for_moves(self, *, bot: bool) -> Bucket | None:
        settings = self._settings
        rate = settings.bot_moves_per_second if bot else settings.moves_per_second
        return Bucket(_MOVES, rate, 2 * rate if bot else settings.move_burst) if self._on else None

    def for_requests(self) -> Bucket | None:
        rate = self._settings.requests_per_second
        return Bucket(_REQUESTS, rate, 10 * rate) if self._on else None

    def for_pointer(self) -> Bucket | None:
        rate = _POINTER_BATCHES_PER_SECOND
        return Bucket(_REQUESTS, rate, 2 * rate) if self._on else None

    def replay_file(self, address: str) -> None:
        if self._on:
            self._files.take(address)

    def take(self, limit: Limit, player: str) -> None:
        if self._on:
            self._by_player[limit].take(player)

    def new_guest(self, address: str) -> None:
        if self._on:
            self._guests.take(address)

    def no_new_guest(self, address: str) -> None:
        """Undo `new_guest`, or newcomers who retry through an outage would use up the hour."""
        self._guests.give_back(address)

    def http_request(self, request: Request) -> None:
        if self._on:
            self._http.take(self.client_of(request))

    def client_of(self, request: Request) -> str:
        return self.peers.client_of(request).address

    @contextmanager
    def uploading(self, address: str, size: int) -> Iterator[None]:
        """Hold room for a file while it is in memory. One address cannot take all of it."""
        held = self._upload_bytes
        if held.total() + size > _NODE_UPLOAD_BYTES or (
            self._on and held[address] + size > _ADDRESS_UPLOAD_BYTES
        ):
            raise Refusal("rate_limited", _UPLOADS, 2000)
        held[address] += size
        try:
            yield
        finally:
            held -= Counter({address: size})  # This drops an address that has none left.

    def connect(self, address: str) -> None:
        most = self._settings.connections_per_address
        if self._on and self._connections[address] >= most:
            raise Refusal(
                "rate_limited",
                Text(
                    "limits.connections", "Your address already has {most} connections.", most=most
                ),
                5000,
            )
        self._connections[address] += 1

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]
