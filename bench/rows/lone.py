"""A lone player's round trip, which shows any waiting that batching adds."""

from collections.abc import AsyncIterator
from statistics import median

from ..figure import Figure, at_most, duration
from ..lab import Lab
from ..load import drive, echoers, players

_PAIRS = 40
_SECONDS = 0.05


async def round_trip(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    playing = await players(lab, await lab.node(database), database, 1)
    echoing = await echoers(lab, await lab.bare(database), 1, "/redis")
    moves, echoes = [], []
    for _ in range(_PAIRS):
        echoes.append(median(await drive(echoing, _SECONDS)))
        moves.append(median(await drive(playing, _SECONDS)))
    yield at_most(
        1.5,
        "A lone player's round trip",
        duration(median(moves)),
        f"echo + Redis `PING` {duration(median(echoes))}",
        median(move / echo for move, echo in zip(moves, echoes, strict=True)),
    )
