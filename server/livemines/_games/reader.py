"""Games read back from their logs, in slices so that long ones hold up no move."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import NamedTuple

from _livemines_core.events import Event, unpack_event
from _livemines_core.game import Game, apply, begin, fold
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.replays import Replay
from _livemines_core.replay import ReplayBuilder

from .._messaging.slices import in_slices
from .logs import GameLogs, read_header

_FOLD_SLICE = 200
_REPLAY_SLICE = 50

_LONG = 2000

_one_long_replay = asyncio.Lock()  # Many at once would be millions of objects to collect.


class Log(NamedTuple):
    game: Game
    records: list[bytes]


async def fold_records(game: Game, records: list[bytes]) -> Game:
    async for some in in_slices(records, _FOLD_SLICE):
        game = fold(game, map(unpack_event, some))
    return game


async def game_of(identifier: str, records: list[bytes]) -> Game:
    return await fold_records(begin(read_header(identifier, records)), records[1:])


async def steps_of(log: Log) -> AsyncIterator[tuple[Event, Game]]:
    """Each event, with the game as it left it."""
    game = begin(log.game.facts.header)
    async for some in in_slices(log.records[1:], _FOLD_SLICE):
        for event in map(unpack_event, some):
            game = apply(game, event)
            yield event, game


async def read_log(logs: GameLogs, identifier: str) -> Log:
    """A game, whoever may or may not see it."""
    records = await logs.read(identifier)
    return Log(await game_of(identifier, records), records)


async def replayed(identifier: str, records: list[bytes]) -> ReplayBuilder:
    builder = ReplayBuilder(read_header(identifier, records))
    async with _one_long_replay if len(records) > _LONG else nullcontext():
        async for some in in_slices(records[1:], _REPLAY_SLICE):
            builder.extend(map(unpack_event, some))
    return builder


async def build_replay(log: Log, people: list[Person]) -> Replay | None:
    """None until the board is no longer a secret."""
    return (await replayed(log.game.facts.header.id, log.records)).replay(people)
