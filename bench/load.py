"""The load: players who win one dealt game after another, and their like for the echo."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterator, Sequence
from random import Random, random
from time import perf_counter
from typing import cast

from pydantic_core import from_json

from _livemines_core.events import unpack_event
from _livemines_core.grid import grid_of
from _livemines_core.layout import Layout
from _livemines_core.levels import LEVELS, RankedLevel
from livemines._games.logs import log_keys

from .figure import Spoiled
from .lab import Database, Lab, Server, until
from .mouse import batch
from .wire import Wire, many

MOVE = b'{"type":"move","game":"%s","n":%d,"action":"%s","x":%d,"y":%d}'
FIRST_CLICK = 3, 3
_STAGGER_AT_ONCE = 500
_WATCHED_POINTER_SECONDS, _UNSEEN_POINTER_SECONDS = 0.1, 4


class Client(ABC):
    """Keeps one message in flight: the next leaves on the answer, or at the set pace."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.times: list[float] = []  # The round trip of each answered move.
        self.fault: bytes | None = None
        self.resting = True
        self._left = 0.0
        self._interval = self._due = self._sent_at = 0.0
        self._call_later = asyncio.get_running_loop().call_later
        wire.hear = self._hear

    def start(self, moves: float = float("inf"), interval: float = 0, delay: float = 0) -> None:
        self.times, self.resting = [], False
        self._left, self._interval, self._due = moves, interval, perf_counter() + delay
        self._call_later(delay, self._go)

    def stop(self) -> None:
        self._left = 0

    def _go(self) -> None:
        if self._left > 0:
            self._left -= 1
            frame = self._next()
            self._sent_at = perf_counter()
            self.wire.send(frame)
        else:
            self.resting = True

    def _answered(self) -> None:
        now = perf_counter()
        self.times.append(now - self._sent_at)
        if self._interval:
            self._due += self._interval
            self._call_later(max(0, self._due - now), self._go)
        else:
            self._go()

    @abstractmethod
    def _next(self) -> bytes: ...

    @abstractmethod
    def _hear(self, frame: bytes) -> None: ...


class Echoer(Client):
    _FRAME = MOVE % (b"abcdefghijklm", 100, b"reveal", 10, 10)

    def _next(self) -> bytes:
        return self._FRAME

    def _hear(self, frame: bytes) -> None:
        self._answered()


class Player(Client):
    """After the first click it reads the mines from Redis: solving would outweigh the server.

    While it plays, it sends its pointer as often as a page does.
    """

    def __init__(self, wire: Wire, database: Database, level: RankedLevel, game: str) -> None:
        super().__init__(wire)
        self.wins = 0
        self._database = database
        self._level = level
        self._begin(game)
        self._pointing = self._call_later(_UNSEEN_POINTER_SECONDS * random(), self._point)

    def _begin(self, game: str) -> None:
        self.game, self.n = game, 0
        self._id = game.encode()
        self._plan = self._moves()
        self._won = False
        self.sent_at: list[float] = []  # Of each move in this game.
        self._watched = False
        self._pointed_ms = 0.0

    def _point(self) -> None:
        self._pointing.cancel()
        if self.wire.closed:
            return
        if self.sent_at:
            since, self._pointed_ms = self._pointed_ms, (perf_counter() - self.sent_at[0]) * 1000
            if not self.resting and (frame := batch(self.game, since, self._pointed_ms)):
                self.wire.send(frame)
        seconds = _WATCHED_POINTER_SECONDS if self._watched else _UNSEEN_POINTER_SECONDS
        self._pointing = self._call_later(seconds, self._point)

    def _moves(self) -> Iterator[tuple[bytes, int, int]]:
        yield b"reveal", *FIRST_CLICK
        dealt = cast(bytes, self._database.client.lindex(log_keys(self.game).log, 1))
        grid = grid_of(*LEVELS[self._level][:2])
        yield from sweep(Layout.from_bitmap(grid, unpack_event(dealt).payload))

    def _next(self) -> bytes:
        if self._won:
            self.wire.send(b'{"type":"unwatch","game":"%s"}' % self._id)
            return b'{"type":"new_game","level":"%s"}' % self._level.encode()
        self.n += 1
        self.sent_at.append(perf_counter())
        return MOVE % (self._id, self.n, *next(self._plan))

    def _hear(self, frame: bytes) -> None:
        if b'"status":"playing"' in frame and b'"type":"update"' in frame:
            self._answered()
            return
        message = from_json(frame)
        match message["type"], message.get("status"):
            case "update", "won":
                self.wins += 1
                self._won = True
                self._point()
                self._answered()
            case "game", "ready":
                self._begin(message["game"])
                self._left += 1
                self._go()
            case "watchers", _:
                self._watched = message["count"] > 0 and message["game"] == self.game
                self._point()
            case _:
                self.fault, self.resting = frame, True


def sweep(layout: Layout) -> Iterator[tuple[bytes, int, int]]:
    """Clear a board in reading order, with flags, reveals and chords. Every move changes it."""
    grid = layout.grid
    covered = grid.everything ^ layout.flood(grid.cell(*FIRST_CLICK), grid.everything)
    while covered:
        cell = covered & -covered
        y, x = divmod(cell.bit_length() - 1, grid.stride)
        if cell & layout.mines:
            covered ^= cell
            yield b"flag", x, y
        else:
            covered ^= layout.flood(cell, covered)
            # All else around the cell up and to the left is settled, so a chord opens this one.
            chord = x % 2 and y and cell >> grid.stride + 1 & layout.safe
            yield (b"chord", x - 1, y - 1) if chord else (b"reveal", x, y)


async def players(
    lab: Lab,
    node: Server,
    database: Database,
    count: int,
    level: RankedLevel = "expert",
) -> list[Player]:
    async def one() -> Player:
        wire = await lab.guest(node)
        return Player(wire, database, level, await wire.new_game(level))

    return await many(count, one)


async def echoers(lab: Lab, bare: Server, count: int, path: str = "/echo") -> list[Echoer]:
    return [Echoer(wire) for wire in await many(count, lambda: lab.connect(bare, path))]


async def drive(
    clients: Sequence[Client], during: float | Awaitable[object], per_second: float = 0
) -> list[float]:
    """Move for some seconds or beside some work, flat out or at a pace. Gives every round trip."""
    chance, interval = Random(0), per_second and 1 / per_second
    for client in clients:
        client.start(interval=interval, delay=interval * chance.random())
    await (during if isinstance(during, Awaitable) else asyncio.sleep(during))
    for client in clients:
        client.stop()
    return await finish(clients)


async def stagger(clients: Sequence[Client], most_moves: int) -> None:
    """Play each some way into a game, so that games do not all end together."""
    step = max(1, most_moves / len(clients))
    for first in range(0, len(clients), _STAGGER_AT_ONCE):
        group = clients[first : first + _STAGGER_AT_ONCE]
        for i, client in enumerate(group, first):
            client.start(moves=1 + int(i * step) % most_moves)
        await finish(group)


async def finish(clients: Sequence[Client]) -> list[float]:
    await until(lambda: all(client.resting or client.wire.closed for client in clients))
    for client in clients:
        if client.fault or client.wire.closed:
            raise Spoiled(f"A client expected an update, and got {client.fault or 'cut off'!r}.")
    return [time for client in clients for time in client.times]
