"""Play on a livemines server from Python.

    async with connect("http://127.0.0.1:8000", name="Robin") as client:
        game = await client.new_game("beginner")
        await game.reveal(4, 4)

The client reconnects, sends unanswered requests again and waits out rate limits by itself.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import urlsplit

from . import _link

__all__ = ["Client", "Game", "Hint", "Race", "Racer", "ServerError", "connect"]

_UNSEEK_SECONDS = 1


class ServerError(Exception):
    """The server refused a request. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Hint:
    probability: list[list[float | None]]
    safe: list[tuple[int, int]]
    mines: list[tuple[int, int]]
    guess: tuple[int, int] | None
    pattern: str
    text: str


@dataclass(frozen=True)
class Racer:
    player: str
    name: str
    status: str
    progress: float
    game: str | None
    place: int | None
    points: int = 0
    rating: int | None = None


@dataclass(eq=False)
class Game:
    """One board, kept in step with the server. Get one from a `Client` or a `Race`.

    A move returns once it is stored. It gives False if it was not made, because the game had
    ended or the server's board had changed; either way, this object then shows that board.
    """

    client: "Client" = field(repr=False)
    id: str
    width: int = 0
    height: int = 0
    mines: int = 0
    mines_left: int = 0
    time_ms: int = 0
    status: Literal["ready", "playing", "paused", "won", "lost"] = "ready"
    rows: list[str] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        self._version = self._n = 0
        self._turn = asyncio.Lock()

    @property
    def over(self) -> bool:
        return self.status in ("won", "lost")

    def cells(self, characters: str = "#") -> list[tuple[int, int]]:
        """The (x, y) of every cell that shows one of these characters."""
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, character in enumerate(row)
            if character in characters
        ]

    def neighbours(self, x: int, y: int) -> Iterator[tuple[int, int]]:
        for row in range(max(y - 1, 0), min(y + 2, self.height)):
            for column in range(max(x - 1, 0), min(x + 2, self.width)):
                if (column, row) != (x, y):
                    yield column, row

    async def reveal(self, x: int, y: int) -> bool:
        return await self._move("reveal", x, y)

    async def flag(self, x: int, y: int) -> bool:
        return await self._move("flag", x, y)

    async def unflag(self, x: int, y: int) -> bool:
        return await self._move("unflag", x, y)

    async def chord(self, x: int, y: int) -> bool:
        return await self._move("chord", x, y)

    async def hint(self) -> Hint:
        """Ask the coach. The game is then no longer ranked."""
        answer = await self.client.request("hint", game=self.id)
        safe, mines = ([(x, y) for x, y in answer[kind]] for kind in ("safe", "mines"))
        guess = tuple(answer["guess"]["cell"]) if "guess" in answer else None
        return Hint(answer["probability"], safe, mines, guess, answer["pattern"], answer["text"])

    async def _move(self, action: str, x: int, y: int) -> bool:
        async with self._turn:
            if self.over:
                return False
            n = self._n + 1
            move = {"type": "move", "game": self.id, "n": n, "action": action, "x": x, "y": y}
            answer = await self.client._link.ask(move, met=lambda: self._n >= n)
            if answer.get("code") in ("out_of_order", "game_over"):
                self._take(await self.client.request("watch", game=self.id))
                return False
            _checked(answer)
            return True

    def _take(self, message: dict[str, Any]) -> None:
        if message["type"] == "game":
            self.width, self.height = message["width"], message["height"]
            self.mines, self.rows, self._n = message["mines"], message["rows"], message["n"]
        elif message["since"] > self._version:
            self.client._link.repeat(self.id)
            return
        elif message["version"] <= self._version:
            return
        else:
            rows = [list(row) for row in self.rows]
            for x, y, character in message["cells"]:
                rows[y][x] = character
            self.rows = ["".join(row) for row in rows]
            if message["player"] == self.client.player:
                self._n = message["n"]
        self.status, self._version = message["status"], message["version"]
        self.mines_left, self.time_ms = message["mines_left"], message["time_ms"]


@dataclass(eq=False)
class Race:
    """A race in which the client has a seat, kept in step with the server."""

    client: "Client" = field(repr=False)
    id: str
    status: Literal["lobby", "countdown", "running", "finished"] = "lobby"
    players: list[Racer] = field(default_factory=list)
    over: bool = False
    """Whether an event has had its last round."""
    rated: bool = False

    def __post_init__(self) -> None:
        self._played: set[str | None] = {None}
        self._is_match = False

    async def start(self) -> None:
        """As the host, start the countdown or a rematch. In a match, ask for a rematch."""
        await self.client.request("start_race", race=self.id)

    async def next_game(self) -> Game:
        """Wait for a round that this object has not handed out yet, and give its game."""

        def begun() -> bool:
            seat = self._seat()
            if seat is None or self.over:
                return True
            # A match that the opponent voids can be over before it is seen to run.
            return (self.status == "running" or self._is_match) and seat.game not in self._played

        await self.client._link.until(begun)
        if self.over:
            raise ServerError("game_over", "The event is over.")
        if (seat := self._seat()) is None or seat.game is None:
            raise ServerError("forbidden", "This player no longer has a seat in the race.")
        self._played.add(seat.game)
        return await self.client.watch(seat.game)

    async def finished(self) -> None:
        """Wait until the round that is running has ended."""
        await self.client._link.until(lambda: self.status != "running" or not self._seat())

    def _seat(self) -> Racer | None:
        return next((racer for racer in self.players if racer.player == self.client.player), None)

    def _take(self, message: dict[str, Any]) -> None:
        self.status, self.over = message["status"], message.get("over", False)
        self.rated, self._is_match = message.get("rated", False), message.get("match", False)
        self.players = [
            Racer(*(racer.get(name) for name in Racer.__match_args__))
            for racer in message["players"]
        ]


class Client:
    """One player's connection. Get one from `connect`."""

    def __init__(self, url: str, hello: dict[str, Any], patience: float) -> None:
        self._link = _link.Link(url, hello, patience)
        self._link.receive = self._receive
        self._games: dict[str, Game] = {}
        self._races: dict[str, Race] = {}
        self._seeking: dict[str, Any] = {}  # The latest `seeking`.

    @property
    def player(self) -> str:
        return str(self._link.welcome["player"]["id"])

    @property
    def name(self) -> str:
        return str(self._link.welcome["player"]["name"])

    @property
    def bot(self) -> bool:
        return bool(self._link.welcome["player"]["bot"])

    @property
    def token(self) -> str:
        """Give it to `connect` to be this player again. Keep it secret."""
        return str(self._link.welcome["token"])

    async def request(self, kind: str, /, **fields: object) -> dict[str, Any]:
        """Send any request of the protocol, and give its direct answer, or `{}` if it has none."""
        return _checked(await self._link.ask({"type": kind, **fields}))

    async def new_game(self, level: str = "intermediate", **options: object) -> Game:
        """The options are those of the `new_game` message, such as `no_guess=True`."""
        return self._game(await self.request("new_game", level=level, **options))

    async def watch(self, game: str) -> Game:
        """Follow anyone's game, or resume one's own, by its link or id."""
        return self._game(await self.request("watch", game=_id_in(game)))

    async def new_race(self, level: str = "intermediate", **options: object) -> Race:
        return self._races[(await self.request("new_race", level=level, **options))["race"]]

    async def join_race(self, race: str) -> Race:
        """Take a seat in a race, by its link or id."""
        return self._races[(await self.request("join_race", race=_id_in(race)))["race"]]

    async def seek(self, level: str = "intermediate") -> Race:
        """Wait for a quick match, which starts by itself. Cancelling this ends the search."""
        link, self._seeking = self._link, {}
        link.standing.pop("race", None)  # Seeking gives up the seat in a former match.
        link.standing["seek"] = request = {"type": "seek", "level": level}
        try:
            _checked(await link.ask(request))
            await link.until(
                lambda: self._seeking.get("race") in self._races or "replaced" in self._seeking
            )
        except asyncio.CancelledError:
            with suppress(ConnectionError, TimeoutError):  # A search ends with its socket.
                await asyncio.wait_for(link.ask({"type": "unseek"}), _UNSEEK_SECONDS)
            raise
        finally:
            if link.standing.get("seek") is request:  # Another search may have begun.
                del link.standing["seek"]
        if "replaced" in self._seeking:
            raise ServerError("forbidden", "This player is seeking on another connection.")
        return self._races[self._seeking["race"]]

    def _game(self, answer: dict[str, Any]) -> Game:
        if (game := self._games.get(answer["game"])) is None:
            game = Game(self, answer["game"])
            game._take(answer)
        return game

    def _receive(self, message: dict[str, Any]) -> None:
        kind, standing = message["type"], self._link.standing
        if kind == "game" and message["game"] not in self._games:
            self._games[message["game"]] = Game(self, message["game"])
            standing[message["game"]] = {"type": "watch", "game": message["game"]}
        if kind in ("game", "update") and (game := self._games.get(message["game"])):
            game._take(message)
            if game.over:  # A bot may play for weeks.
                del self._games[game.id], standing[game.id]
        elif kind == "seeking":
            self._seeking = message
        elif kind == "race":
            race = self._races.setdefault(message["race"], Race(self, message["race"]))
            race._take(message)
            # A connection follows one race, and only a seated player may ask for their seat.
            asking = "join_race" if race._seat() else "watch_race"
            if "seek" not in standing or race.id == self._seeking.get("race"):
                standing["race"] = {"type": asking, "race": race.id}


@asynccontextmanager
async def connect(
    url: str = "http://127.0.0.1:8000",
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = True,
    patience: float = 60,
) -> AsyncIterator[Client]:
    """Connect as the token's player, or else as a new one with this `name` and `bot` label.

    Raises `ConnectionError` if there is no server at first, or later for `patience` seconds.
    """
    given = {"name": name, "token": token}
    hello = {"type": "hello", "protocol": 1, "bot": bot} | {k: v for k, v in given.items() if v}
    client = Client(url, hello, patience)
    try:
        _checked(await client._link.open())
        yield client
    finally:
        await client._link.close()


def _id_in(link: str) -> str:
    """The last part of a link's path, which the first release's links hold after `#`."""
    parts = urlsplit(link.strip())
    path = urlsplit(parts.fragment).path if parts.fragment.startswith("/") else parts.path
    return path.rstrip("/").rpartition("/")[2]


def _checked(answer: dict[str, Any]) -> dict[str, Any]:
    if answer.get("type") == "error":
        raise ServerError(answer["code"], answer["message"])
    return answer
