"""What Redis keeps of a finished expert game, and of a player who has left.

A game is its log and its rankings. The player has won 12 classic games at each
level that they played, and last came so long ago that their cached account has expired.
"""

import re
from collections.abc import AsyncIterator, Iterable

from _livemines_core.calendar import DAY_MS
from _livemines_core.levels import LEVELS, RankedLevel

from ..figure import Figure, Spoiled
from ..lab import Database, Lab, Server, until
from ..load import finish, players
from ..logs import human_win, plant

_PLAYERS = 100
_MOVES = 1500  # About five games each.
_MOST_KB = 8
_WINS = 12
_OF_THE_SITE = re.compile(rb"\}:(jobs:.*|[a-z-]+)$")  # Its name holds no id.


async def per_game(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    playing = await players(lab, await lab.node(database), database, _PLAYERS)
    before = _used(database)
    for player in playing:
        player.start(_MOVES)
    moves = len(await finish(playing))
    if not (games := sum(player.wins for player in playing)):
        raise Spoiled("No game was played to its end.")
    # The games still going count as what they add up to.
    length = (moves - sum(player.n for player in playing)) / games
    kb = (_used(database) - before) / (moves / length) / 1000
    what = f"Redis memory per finished expert game of {length:.0f} moves"
    yield Figure(what, f"{kb:.1f} KB", goal=f"≤ {_MOST_KB} KB", met=kb <= _MOST_KB)


async def per_player_who_left(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    node = await lab.node(database)
    await _come_and_go(lab, node, database, LEVELS, 1)  # What Redis sets up once is not counted.
    kb = await _come_and_go(lab, node, database, ["beginner"], _WINS)
    yield Figure("Redis memory for a player who has left, ranked at one level", f"{kb:.1f} KB")
    kb = await _come_and_go(lab, node, database, LEVELS, _WINS)
    yield Figure("↳ at all three levels", f"{kb:.1f} KB")


async def _come_and_go(
    lab: Lab, node: Server, database: Database, levels: Iterable[RankedLevel], count: int
) -> float:
    """Gives the KB that each player has left behind."""
    wins = [human_win(level, seed) for level in levels for seed in range(count)]
    before = _stored(database)
    for _ in range(_PLAYERS):
        wire = await lab.guest(node)
        plant(database, [(wire.player, win) for win in wins], ago_ms=10 * DAY_MS)
        wire.close()
    await until(lambda: not any(map(database.client.keys, ("*:game:*", "*:outbox:*"))))
    return (_stored(database) - before) / _PLAYERS / 1000


def _stored(database: Database) -> int:
    """What never expires, key by key, since Redis's buffers would outweigh a hundred players."""
    client = database.client
    lasting = [key for key in client.scan_iter(count=1000) if client.ttl(key) == -1]
    if any(b":ranks:" not in key and not _OF_THE_SITE.search(key) for key in lasting):
        raise Spoiled("A player who has left has more in Redis than their ranking rows.")
    return sum(client.memory_usage(key, samples=0) or 0 for key in lasting)


def _used(database: Database) -> int:
    info = database.client.info("memory")
    return int(info["used_memory"] - info["mem_clients_normal"] - info["mem_aof_buffer"])
