"""Where pointer paths are kept: beside a game's log, and never in it.

While a game runs, each player's batches are appended as they come. Soon after its end a job packs
them into one path, which moves to the database.
"""

import asyncio
from functools import partial

import msgpack

from _livemines_core.game import Game
from _livemines_core.pointer import Sample, Step, samples_of, unpack
from _livemines_core.protocol.games import Result
from _livemines_core.refusal import if_found

from .._games.logs import GameLogs, log_keys
from .._games.reader import read_log
from .._jobs.queue import enqueue
from .._jobs.runner import JobRunner
from .._jobs.solver_pool import Pool
from .._players.work import Addition
from .._redis.caller import Command
from .._redis.client import Redis
from .._redis.keys import tag_for, tagged
from .pointer_table import PointerTable
from .work import export_path, join_batches

PACK = "pointer"
_LAST_BATCH_MS = 2000  # A player sends it on hearing of the end.
_MOST_BYTES = 256 * 1024
_FREE_BYTES = 8192
_BYTES_PER_SECOND = 500  # Twice what a mouse that never rests takes.
_MOST_JOINED_HERE = 16_384  # More would hold up moves, and goes to a worker.
_MOST_IN_FLIGHT = 256
_BYTES_PER_MOVE = 20  # In an export, this much of a stored path takes the room of one move.


def _keys(game: str, player: str) -> tuple[str, str]:
    """Of the batches, and of the packed path."""
    tag = tag_for(game)
    return tagged(tag, f"pointer-batches:{game}:{player}"), tagged(tag, f"pointer:{game}:{player}")


class PointerStore:
    """An `EndingEffect` and a `GameAttachment`."""

    def __init__(
        self,
        redis: Redis,
        logs: GameLogs,
        jobs: JobRunner,
        pool: Pool,
        table: PointerTable,
    ) -> None:
        self._caller = redis.caller
        self._clock = redis.clock
        self._retention = redis.retention
        self._logs = logs
        self._pool = pool
        self._table = table
        self._in_flight = 0
        jobs.register(PACK, self._pack)

    async def path(self, game: Game, player: str) -> list[Sample]:
        """A player's path, or none. The caller decides who may see it."""
        return list(samples_of(await self.steps(game, player)))

    async def steps(self, game: Game, player: str) -> list[Step]:
        packed = await self.packed(game, player)
        return unpack(packed) if packed else []

    async def packed(self, game: Game, player: str) -> bytes:
        return await self._join(game, player, *await self._read(game.facts.header.id, player))

    def add(self, game: Game, player: str, batch: list[Step] | None, announcement: bytes) -> None:
        """Store a batch, announce one, or both. Either may be lost."""
        if self._in_flight >= _MOST_IN_FLIGHT:
            return
        identifier, now = game.facts.header.id, self._clock.now()
        keys = log_keys(identifier).log, _keys(identifier, player)[0]
        most = min(_MOST_BYTES, _FREE_BYTES + game.clock_at(now) * _BYTES_PER_SECOND // 1000)
        queueing = enqueue(PACK, identifier, now + _LAST_BATCH_MS) if game.ended else ()
        stored, lifetime = msgpack.packb(batch) if batch else b"", self._retention.unfinished_ms
        self._in_flight += 1
        self._caller.send(
            keys,
            ("add_pointer_batch", len(keys), announcement, stored, most, lifetime, queueing),
            self._answered,
        )

    def _answered(self, reply: object) -> None:
        self._in_flight -= 1

    def storing(self, game: str, player: str, packed: bytes) -> tuple[Command, ...]:
        """Commands that store a whole path, to be run together with those that store its game."""
        keep = "SET", _keys(game, player)[1], packed, "PX", self._retention.unfinished_ms
        return keep, *enqueue(PACK, game, self._clock.now())

    async def record(self, game: Game, result: Result) -> None:
        identifier = game.facts.header.id
        queueing = enqueue(PACK, identifier, self._clock.now() + _LAST_BATCH_MS)
        for player in game.facts.players:
            batches = _keys(identifier, player)[0]
            await self._caller.run_if_exists(batches, *queueing, even_when_full=True)

    async def export(self, games: list[str], player: str) -> dict[str, Addition]:
        # Redis comes first, since a path leaves it only once the database has it.
        recent = await asyncio.gather(*(self._read(game, player) for game in games))
        archived, additions = await self._table.read(games, player), {}
        for game, (batches, packed) in zip(games, recent, strict=True):
            packed = packed or archived.get(game, b"")
            if size := len(batches) + len(packed):
                add = partial(export_path, player, batches, packed, self._clock.now())
                additions[game] = Addition(add, size // _BYTES_PER_MOVE)
        return additions

    async def erase(self, game: str, player: str) -> None:
        await self._caller.run(*(("DEL", key) for key in _keys(game, player)))

    async def _read(self, game: str, player: str) -> tuple[bytes, bytes]:
        reads = (("GET", key) for key in _keys(game, player))
        batches, packed = await self._caller.run(*reads)
        return batches or b"", packed or b""

    async def _join(self, game: Game, player: str, batches: bytes, packed: bytes) -> bytes:
        if game.ended and not packed:
            identifier = game.facts.header.id
            packed = (await self._table.read([identifier], player)).get(identifier, b"")
        if not batches:
            return packed
        width, height, _ = game.facts.header.size
        arguments = batches, packed, width, height, game.clock_at(self._clock.now())
        if len(batches) + 2 * len(packed) <= _MOST_JOINED_HERE:
            return join_batches(*arguments)
        return await self._pool.run(join_batches, *arguments)

    async def _pack(self, identifier: str) -> int | None:
        if not (log := await if_found(read_log(self._logs, identifier))):
            return None
        game = log.game
        done = await asyncio.gather(*(self._pack_path(game, it) for it in game.facts.players))
        return None if all(done) else self._clock.now() + _LAST_BATCH_MS

    async def _pack_path(self, game: Game, player: str) -> bool:
        """False if more batches have come meanwhile."""
        identifier = game.facts.header.id
        batches, packed = await self._read(identifier, player)
        if not (batches or packed):
            return True
        if packed := await self._join(game, player, batches, packed):
            await self._table.write(identifier, player, packed, game.at)
        keys = _keys(identifier, player)
        unchanged = ("STRLEN", keys[0]), len(batches)
        return await self._caller.run_if([unchanged], *(("DEL", key) for key in keys))
