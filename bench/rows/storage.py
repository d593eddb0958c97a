"""What Redis keeps of a finished expert game: its log, its history entry and its rankings."""

from collections.abc import AsyncIterator

from ..figure import Figure, Spoiled
from ..lab import Database, Lab
from ..load import finish, players

_PLAYERS = 100
_MOVES = 1500  # About five games each.
_MOST_KB = 8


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


def _used(database: Database) -> int:
    info = database.client.info("memory")
    return int(info["used_memory"] - info["mem_clients_normal"] - info["mem_aof_buffer"])
