"""The longest that one player's costliest messages keep another player waiting."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from itertools import accumulate
from statistics import median

from pydantic_core import to_json

from livemines._settings import Settings

from ..figure import Figure, Spoiled, under
from ..lab import Lab, Server
from ..load import MOVE, Echoer, finish
from ..wire import Wire

_SIDE = 100
_TRIES = 3
_REPLAYS = 30
_DEFAULTS = Settings()
_EVENTS = _DEFAULTS.events_per_game
_OPEN = ["." * _SIDE] * (_SIDE - 2) + ["." * (_SIDE - 3) + "***", "." * (_SIDE - 3) + "*.*"]
# One corridor that winds through the whole board takes a flood the most steps.
_WALLS = {3: "*" * (_SIDE - 3) + "...", 7: "..." + "*" * (_SIDE - 3)}
_MAZE = [_WALLS.get(y % 8, "." * _SIDE) for y in range(_SIDE - 1)] + ["*" * _SIDE]
# Walled-in cells make the most islands to count when the game ends.
_CELLS = ["*" * _SIDE if y % 2 else ".*" * (_SIDE // 2) for y in range(_SIDE)]


class _Pinger(Echoer):
    _FRAME = b'{"type":"ping"}'


class _Bystander:
    """Pings without a pause, and notes its longest wait during each piece of work."""

    def __init__(self, wire: Wire) -> None:
        self._pinger = _Pinger(wire)
        self.waits: dict[str, list[float]] = {}

    async def during(self, name: str, work: Awaitable[object]) -> list[float]:
        self._pinger.start()
        await asyncio.sleep(0.005)
        await work
        self._pinger.stop()
        times = await finish([self._pinger])
        self.waits.setdefault(name, []).append(max(times))
        return times


async def longest(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    elsewhere, node = await lab.node(database), await lab.node(database)
    bystander = _Bystander(await lab.guest(node))
    ping = median(await bystander.during("nothing", asyncio.sleep(0.2)))
    for _ in range(_TRIES):
        await _big_boards(await lab.guest(node), bystander)
        game = await _long_game(lab, elsewhere, node, bystander)

    replays = await _many_replays(lab, node, bystander, game)
    yield under(
        0.025, f"Another's p90 during {_REPLAYS} replays of the longest game", replays, "ping", ping
    )

    waits = {name: median(each) for name, each in bystander.waits.items()}
    for name in ("a 100×100 flood", f"resuming a game of {_EVENTS:,} moves"):
        yield under(0.05, f"Stall from {name}", waits.pop(name), "ping", ping)
    worst = max(waits, key=waits.__getitem__)
    what = f"Stall from the worst of {len(waits) - 1} other messages: {worst}"
    yield under(0.05, what, waits[worst], "ping", ping)


async def _big_boards(wire: Wire, bystander: _Bystander) -> None:
    for name, layout, x in (
        ("a 100×100 flood", _OPEN, 0),
        ("a flood through a maze", _MAZE, 0),
        ("a loss among 7,500 mines", _CELLS, 1),
    ):
        game = await wire.new_game("custom", layout=layout)
        await bystander.during(name, _frame(wire, MOVE % (game.encode(), 1, b"reveal", x, 0)))
        await bystander.during("watching a full board", wire.ask("watch", "game", game=game))
    await bystander.during("a 100×100 layout", wire.new_game("custom", layout=_MAZE))
    text = "\n".join(_MAZE)
    await bystander.during("importing a board", wire.ask("import_board", "game", text=text))
    game = await wire.new_game("custom", width=_SIDE, height=_SIDE, mines=_SIDE**2 - 9)
    await bystander.during("dealing 9,991 mines", wire.move(game, 1, "reveal", 50, 50))
    faults = [0] * (_DEFAULTS.frame_bytes // 2 - 50)
    invalid = wire.ask("new_game", "error", level="custom", layout=faults)
    await bystander.during("an invalid layout", invalid)
    unknown = to_json({"type": "ping"} | {f"{i:x}": 0 for i in range(_DEFAULTS.frame_bytes // 9)})
    await bystander.during("7,000 unknown fields", _frame(wire, unknown, least=0))


async def _long_game(lab: Lab, elsewhere: Server, node: Server, bystander: _Bystander) -> str:
    """Played on one node and resumed on another, which has to fold all of it."""
    away, wire = await lab.connect(elsewhere), await lab.connect(node)
    token = (await away.ask("hello", "welcome", protocol=1, bot=True))["token"]
    await wire.ask("hello", "welcome", protocol=1, token=token)
    game = await away.new_game("custom", layout=_CELLS)
    for n in range(1, _EVENTS):
        y, x = divmod((n - 1) // 2, _SIDE)
        away.send(MOVE % (game.encode(), n, b"flag" if n % 2 else b"unflag", x, _SIDE - 1 - y))
        if n % 500 == 0 or n == _EVENTS - 1:
            while (await away.expect("update"))["n"] < n:
                pass
    resume = wire.ask("watch", "game", game=game)
    await bystander.during(f"resuming a game of {_EVENTS:,} moves", resume)
    last = {"game": game, "n": _EVENTS, "action": "reveal", "x": 1, "y": 50}
    await wire.ask("move", "update", **last)
    await bystander.during("resending its last move", wire.ask("move", "game", **last))
    replay = to_json({"type": "replay", "game": game})
    await bystander.during("the longest replay", _frame(wire, replay))
    await bystander.during("retrying the longest game", wire.ask("retry", "game", game=game))
    return game


async def _many_replays(lab: Lab, node: Server, bystander: _Bystander, game: str) -> float:
    wires = [await lab.guest(node) for _ in range(_REPLAYS)]
    request = to_json({"type": "replay", "game": game})
    times = await bystander.during(
        "replays", asyncio.gather(*(_frame(it, request) for it in wires))
    )
    del bystander.waits["replays"]
    # By time and not by ping, or the many quick pings between two stalls would hide them.
    slowest, total = sorted(times, reverse=True), sum(times)
    return next(
        t for t, spent in zip(slowest, accumulate(slowest), strict=True) if spent >= total / 10
    )


async def _frame(wire: Wire, request: bytes, least: int = 10_000) -> None:
    """For messages so large that coding them here would delay the bystander."""
    wire.send(request)
    if len(answer := await wire.receive()) < least:
        raise Spoiled(f"A large answer was expected, not {answer[:200]!r}.")
