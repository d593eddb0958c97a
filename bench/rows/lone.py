"""A lone player's round trip, which shows any waiting that batching adds."""

from collections.abc import AsyncIterator
from statistics import median

from ..figure import Figure, at_most, duration
from ..lab import Lab
from ..load import drive, echoers, players

_ROUNDS = 40
_SECONDS = 0.05


async def round_trip(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    bare = await lab.bare(database)
    clients = (
        await players(lab, await lab.node(database), database, 1),
        await echoers(lab, bare, 1, "/ping"),
        await echoers(lab, bare, 1, "/rpush"),
    )
    rounds = [[median(await drive(each, _SECONDS)) for each in clients] for _ in range(_ROUNDS)]
    move, ping, rpush = (duration(median(times)) for times in zip(*rounds, strict=True))
    to_ping, to_rpush = (median(times[0] / times[i] for times in rounds) for i in (1, 2))
    yield at_most(1.5, "A lone player's round trip", move, f"echo + Redis `PING` {ping}", to_ping)
    yield Figure("↳ against a trip that also writes", move, f"echo + `RPUSH` {rpush}", to_rpush)
