"""The pointer: what a 60 s expert game stores of it, and what it costs a player before a crowd.

The mouse is simulated: it never rests, shakes by a sixteenth of a cell, and clicks four times a
second. That is more than the recorded games do. The stored size is Redis's own, key included.

Before 5,000 spectators, the player sends ten moves and ten batches a second.
"""

import asyncio
from collections.abc import AsyncIterator
from random import Random
from typing import cast

from pydantic_core import to_json

from _livemines_core.pointer import LEFT, UNITS, Sample, steps_of
from tests.support.boards import plant_game, reveals_to_win, stored_game

from ..figure import Figure, Spoiled, at_most, duration, percentile
from ..lab import Lab, until
from ..load import finish, players
from ..spectators import gather_crowd
from .crowd import bare_crowd

_GAME_MS = 60_000
_SAMPLE_MS = 30
_SAMPLES_PER_CLICK = 8
_MOST_KB = 10
_SPECTATORS = 5000
_MOVES = 100
_INTERVAL = 0.1


def _mouse() -> list[Sample]:
    chance, path = Random(0), []
    x = y = aim_x = aim_y = 8.0 * UNITS
    for tick, ms in enumerate(range(0, _GAME_MS, _SAMPLE_MS)):
        x, y = x + (aim_x - x) / 3 + chance.gauss(0, 1), y + (aim_y - y) / 3 + chance.gauss(0, 1)
        held = LEFT * (tick % _SAMPLES_PER_CLICK >= 5)
        path.append(Sample(ms + chance.randrange(8), round(x), round(y), held))
        if tick % _SAMPLES_PER_CLICK == _SAMPLES_PER_CLICK - 1:
            path.append(path[-1]._replace(ms=ms + chance.randrange(8, _SAMPLE_MS), buttons=0))
            aim_x = min(max(x + chance.gauss(0, 2 * UNITS), 0), 30 * UNITS)
            aim_y = min(max(y + chance.gauss(0, 2 * UNITS), 0), 16 * UNITS)
    return path


def _batches(game: str, size: int) -> list[bytes]:
    path = _mouse()
    parts = (steps_of(path[first : first + size]) for first in range(0, len(path), size))
    return [to_json({"type": "pointer", "game": game, "path": part}) for part in parts]


async def stored(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    wire, redis = await lab.guest(await lab.node(database)), database.client
    game = plant_game(database, {"id": wire.player, "bot": True}, "expert", _GAME_MS, left=1)
    n = (await wire.ask("watch", "game", game=game))["n"]
    for batch in _batches(game, 150):
        wire.send(batch)
    await wire.move(game, n + 1, "reveal", *reveals_to_win(stored_game(database, game))[0])
    await until(lambda: redis.keys(f"*:pointer:{game}:*"))
    kept = len((await wire.ask("pointers", "pointers", game=game))["paths"][0]["path"])
    if kept < 0.98 * len(_mouse()):
        raise Spoiled(f"Only {kept} samples were kept.")
    keys = cast(list[bytes], redis.keys(f"*:pointer*:{game}:*"))
    kb = sum(cast(int, redis.memory_usage(key)) for key in keys) / 1000
    what = f"The stored pointer of a 60 s expert game, {kept:,} samples"
    yield Figure(what, f"{kb:.1f} KB", goal=f"≤ {_MOST_KB} KB", met=kb <= _MOST_KB)


async def before_a_crowd(lab: Lab) -> AsyncIterator[Figure]:
    broadcast, _ = await bare_crowd(lab)
    database = await lab.redis()
    node = await lab.node(database)
    [player] = await players(lab, node, database, 1)
    await gather_crowd(lab, node, player.game, _SPECTATORS - 1)
    last, heard = await lab.guest(node), list[bytes]()
    await last.ask("watch", "game", game=player.game)
    last.hear = heard.append

    batches, sent = _batches(player.game, 4), 0
    player.start(_MOVES, interval=_INTERVAL)
    while not player.resting and sent < len(batches):
        player.wire.send(batches[sent])
        sent += 1
        await asyncio.sleep(_INTERVAL)
    reply = percentile(await finish([player]), 90)
    if not (seen := sum(b'"type":"pointer"' in frame for frame in heard)):
        raise Spoiled("No pointer reached the crowd.")

    what = f"The player's p90 reply, {_SPECTATORS:,} spectators and a moving pointer"
    against = f"`broadcast()` {duration(broadcast)}"
    yield at_most(0.1, what, duration(reply), against, reply / broadcast)
    yield Figure("↳ batches that reach the last spectator", f"{seen} of {sent}")
