"""Games read back from their logs, in slices so that long ones hold up no move."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import NamedTuple

from _livemines_core.events import CHORD, Event, unpack_event
from _livemines_core.game import Facts, Game, apply, begin, fold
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


def facts_of(identifier: str, records: list[bytes]) -> Facts:
    """Who played, and whether it is sealed. Moves change neither, and are most of a fold's cost."""
    others = (unpack_event(record) for record in records[1:] if record[0] >> 4 > CHORD)
    return fold(begin(read_header(identifier, records)), others).facts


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


async def build_replay(log: Log, people: list[Person]) -> Replay | None:
    """None until the board is no longer a secret."""
    builder = ReplayBuilder(log.game.facts.header)
    async with _one_long_replay if len(log.records) > _LONG else nullcontext():
        async for some in in_slices(log.records[1:], _REPLAY_SLICE):
            builder.extend(map(unpack_event, some))
    return builder.replay(people)
