"""The pointer: what a 60 s expert game stores of it, and what it costs a player before a crowd.

Before 5,000 spectators, the player sends ten moves and ten batches a second.
"""

from collections.abc import AsyncIterator
from typing import cast

from tests.support.boards import plant_game, reveals_to_win, stored_game

from ..figure import Figure, Spoiled, at_most, duration, percentile
from ..lab import Lab, until
from ..load import finish, players
from ..mouse import batch, mouse
from ..spectators import gather_crowd
from .crowd import bare_crowd

_GAME_MS = 60_000
_BATCH_MS = 4000
_MOST_KB = 10
_SPECTATORS = 5000
_MOVES = 100
_INTERVAL = 0.1


async def stored(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    wire = await lab.guest(await lab.node(database))
    game = plant_game(database, {"id": wire.player, "bot": True}, "expert", _GAME_MS, left=1)
    n = (await wire.ask("watch", "game", game=game))["n"]
    for ms in range(0, _GAME_MS, _BATCH_MS):
        wire.send(cast(bytes, batch(game, ms, ms + _BATCH_MS)))
    await wire.move(game, n + 1, "reveal", *reveals_to_win(stored_game(database, game))[0])
    await until(lambda: database.archive.ask("SELECT count(*) FROM pointers"))
    kept = len((await wire.ask("pointers", "pointers", game=game))["paths"][0]["path"])
    if kept < 0.98 * len(mouse(_GAME_MS)):
        raise Spoiled(f"Only {kept} samples were kept.")
    kb = database.archive.ask("SELECT length(path) FROM pointers") / 1000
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

    player.start(_MOVES, interval=_INTERVAL)
    reply = percentile(await finish([player]), 90)
    if not (seen := sum(b'"type":"pointer"' in frame for frame in heard)):
        raise Spoiled("No pointer reached the crowd.")

    what = f"The player's p90 reply, {_SPECTATORS:,} spectators and a moving pointer"
    against = f"`broadcast()` {duration(broadcast)}"
    yield at_most(0.1, what, duration(reply), against, reply / broadcast)
    yield Figure("↳ batches that reach the last spectator", f"{seen} of about {_MOVES}")
