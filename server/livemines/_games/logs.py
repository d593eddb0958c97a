"""Each game's log: a list that holds its header and then its events."""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple

from pydantic import ValidationError

from _livemines_core.events import Header
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._jobs.queue import Job, enqueue, enqueue_claimed, queue_key
from .._redis.batcher import Answer, Operation
from .._redis.caller import Caller, Command
from .._redis.keys import spread, tag_for
from .._redis.pubsub import PubSub
from .._redis.retention import Retention
from .log_packing import unpack_log
from .log_table import LogTable

ENDING, ARCHIVING = "ending", "archive"  # The kinds of job that a log has, in their order.
_PORTION = 1000


class LogKeys(NamedTuple):
    """A node listens on `players` while it holds one of the game's players, else on the other.

    So Redis itself knows whether anyone is still at the board, and forgets a node that dies.
    """

    log: str
    players: str
    spectators: str


def log_keys(game: str) -> LogKeys:
    key = spread("game", game)
    return LogKeys(key, f"{key}:players", f"{key}:spectators")


def storing_log(game: str, records: list[bytes]) -> list[Command]:
    """Commands that write a whole log, in place of any other."""
    key, starts = log_keys(game).log, range(0, len(records), _PORTION)  # Lua's stack is small.
    return [("DEL", key), *(("RPUSH", key, *records[it : it + _PORTION]) for it in starts)]


def read_header(game: str, records: list[bytes]) -> Header:
    if not records:
        raise Refusal(
            "not_found",
            Text("games.missing", "There is no game '{game}'. It may have expired.", game=game),
        )
    try:
        return Header.model_validate_json(records[0])
    except ValidationError:
        raise Refusal(
            "not_found",
            Text(
                "games.unknown_format",
                "Game '{game}' is in a format unknown to this server.",
                game=game,
            ),
        ) from None


class GameLogs:
    """An ended game's log has no lifetime: only `drop_archived` ends its stay."""

    def __init__(
        self, caller: Caller, pubsub: PubSub, retention: Retention, table: LogTable
    ) -> None:
        self.table = table
        self._caller = caller
        self._pubsub = pubsub
        self._retention = retention
        self._one_portion = asyncio.Lock()

    def create(self, header: Header) -> asyncio.Future[bool]:
        """Start a log, unless it exists. Gives whether it was started."""
        key = log_keys(header.id).log
        return self._caller.call("create", [key], header.pack(), self._retention.unfinished_ms)

    def append(
        self,
        keys: LogKeys,
        log: list[bytes],
        records: list[bytes],
        ending: Job | None,
        answer: Answer,
    ) -> None:
        """Append, but only if the stored log is as long as `log` and ends with the same record.

        Answers True if so. Otherwise it answers with the index of the first record that the
        caller has to read, and the records from there. With no records, this only checks.
        An `ending` is queued in the same step.
        """
        pubsub, retention = self._pubsub, self._retention
        listening = (
            1 if keys.players in pubsub.confirmed or keys.spectators in pubsub.confirmed else 0
        )
        operation: Operation = (
            "append",
            1,
            len(log),
            log[-1],
            records,
            retention.unfinished_ms,
            pubsub.node,
            listening,
        )
        if ending:
            queueing = enqueue_claimed(ending)
            operation = "append_ending", 2, queueing, *operation[2:]
            self._caller.send((keys.log, queueing[1]), operation, answer)
        else:
            self._caller.send((keys.log,), operation, answer)

    async def read(self, game: str, last: int = -1) -> list[bytes]:
        """From Redis, or else from the archive. Play must not wait for this."""
        if records := await self.read_recent(game, last):
            return records
        return (await self.table.read(game))[: last + 1 or None]

    async def read_each(self, games: list[str]) -> AsyncIterator[tuple[str, list[bytes]]]:
        """Like `read`, with one query for all that are in the archive already."""
        archived = await self.table.read_packed(games)
        for game in games:
            if packed := archived.get(game):
                yield game, await self.read_recent(game) or unpack_log(packed)
            else:
                yield game, await self.read(game)

    async def read_recent(self, game: str, last: int = -1) -> list[bytes]:
        key = log_keys(game).log
        first = _PORTION - 1 if last < 0 else last
        length, records = await self._caller.run(("LLEN", key), ("LRANGE", key, 0, first))
        # A long log comes in portions, one at a time on this node, since moves share the batches.
        while last < 0 and len(records) < length:
            async with self._one_portion:
                more = await self._caller.get("LRANGE", key, len(records), len(records) + first)
            if not more:  # It has been deleted, or moved to the archive.
                return []
            records += more
        return list(records)

    async def is_recent(self, game: str) -> bool:
        """Whether Redis has it."""
        return bool(await self._caller.get("EXISTS", log_keys(game).log))

    async def queue_for_archive(self, game: str, now: int) -> None:
        key = log_keys(game).log
        commands = ("PERSIST", key), *enqueue(ARCHIVING, game, now)
        await self._caller.run_if_exists(key, *commands, even_when_full=True)

    async def drop_archived(self, game: str, length: int) -> bool:
        """Take a log out of Redis, unless it has grown or another job still needs it."""
        queues = (queue_key(kind, tag_for(game)) for kind in (ENDING, ARCHIVING))
        keys = log_keys(game).log, *queues
        return bool(await self._caller.call("drop_archived_log", keys, game, length))

    async def played_elsewhere(self, keys: LogKeys) -> bool:
        """Whether another node holds a connection of one of the game's players."""
        ours = keys.players in self._pubsub.confirmed
        nodes: int = await self._caller.call("listeners", [keys.players])
        return nodes > ours

    async def count_spectators(self, game: str, ours: int, now: int, fresh_ms: int) -> None:
        """Add this node's spectators to the others', and send the players the sum."""
        keys = spread("tally", game), log_keys(game).players
        await self._caller.call("tally", keys, self._pubsub.node, ours, now, fresh_ms)

    async def delete(self, game: str) -> None:
        keys = log_keys(game)
        await self._caller.run(
            ("DEL", keys.log), ("SPUBLISH", keys.players, ""), ("SPUBLISH", keys.spectators, "")
        )
