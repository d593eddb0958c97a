"""The top 50 and one's own rank, among a thousand players and among a million."""

from collections.abc import AsyncIterator
from statistics import median

from livemines._players.accounts import create_guest
from livemines._rankings.offers import Offer
from livemines._rankings.ranking import Entry, Ranking

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Lab
from ..wire import Wire, timed

_FEW, _MANY = 1000, 1_000_000
_TOP = 50
_ASKS = 300
_CHUNK = 1000
_LEAGUE = Ranking("time", "expert", "classic", bots=True)


async def top_and_own_rank(lab: Lab) -> AsyncIterator[Figure]:
    wires = {count: await _ranked_among(lab, count) for count in (_FEW, _MANY)}
    times: dict[int, list[float]] = {count: [] for count in wires}
    for _ in range(_ASKS):
        for count, wire in wires.items():
            times[count].append(await timed(_ask(wire, count)))
    few, many = map(median, times.values())
    what = f"Top {_TOP} and own rank, {_MANY:,} ranked players"
    yield at_most(2, what, duration(many), f"{_FEW:,}: {duration(few)}", many / few)


async def _ask(wire: Wire, count: int) -> None:
    board = await wire.ask("leaderboard", "leaderboard", level="expert", bots=True, limit=_TOP)
    if (len(board["rows"]), board["total"], board["you"]["rank"]) != (_TOP, count, count // 2 + 1):
        raise Spoiled("The leaderboard is not the one that was stored.")


async def _ranked_among(lab: Lab, count: int) -> Wire:
    database = await lab.redis()
    store, wire = await lab.store(database), await lab.guest(await lab.node(database))
    now, key = store.clock.now(), _LEAGUE.key
    database.client.config_set("appendonly", "no")  # Or its rewriting would fall in the timing.

    def entry(place: int, player: str) -> Entry:
        return Entry(now, player, f"g{place:012}", 40_000 + place, 170, listed=True)

    for first in range(0, count, _CHUNK):
        places = (place for place in range(first, first + _CHUNK) if place != count // 2)
        entries = (entry(place, f"p{place:012}") for place in places)
        database.client.zadd(key, {each.member(): each.time_ms for each in entries})
    for place in range(_TOP):
        await create_guest(store.players, f"p{place:012}", f"P{place}", str(place), now, bot=True)
    own = entry(count // 2, wire.player)
    await store.rankings.offer(wire.player, [Offer(_LEAGUE, own.time_ms, own)])
    return wire
