"""What Redis keeps of a finished expert game, and with an archive of a player who has left.

A game is its log, its history entry and its rankings. The player has won 12 classic games at each
level that they played, which fills their list of best times there. The last was ten days ago.
"""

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
_MOST_KB_LEFT = 3.5  # The promise is about 3.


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
    node = await lab.node(database, *lab.archive().flags)
    await _come_and_go(lab, node, database, LEVELS, 1)  # What Redis sets up once is not counted.
    kb = await _come_and_go(lab, node, database, ["beginner"], _WINS)
    what = "Redis memory for a player who has left, with ten best times at one level"
    yield Figure(what, f"{kb:.1f} KB", goal="about 3 KB", met=kb <= _MOST_KB_LEFT)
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
    await until(lambda: not database.client.keys("*:jobs:[ae]*"))
    return (_stored(database) - before) / _PLAYERS / 1000


def _stored(database: Database) -> int:
    """Key by key, since Redis's own buffers would outweigh a hundred players."""
    keys = database.client.scan_iter(count=1000)
    return sum(database.client.memory_usage(key, samples=0) or 0 for key in keys)


def _used(database: Database) -> int:
    info = database.client.info("memory")
    return int(info["used_memory"] - info["mem_clients_normal"] - info["mem_aof_buffer"])
