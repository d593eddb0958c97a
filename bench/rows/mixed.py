"""Everything at once on one core: players, spectators, Ranks, Live, a race, hints and replays."""

import asyncio
from collections.abc import AsyncIterator
from math import ceil
from time import perf_counter
from typing import NamedTuple, cast

from pydantic_core import from_json, to_json

from _livemines_core.events import Header
from _livemines_core.game import begin
from _livemines_core.layout import Layout
from livemines._games.logs import log_keys

from ..figure import Figure, at_most, duration, percentile, under
from ..lab import Database, Lab, Server
from ..load import MOVE, Player, drive, echoers, finish, players, stagger
from ..onlookers import gather_onlookers
from ..wire import Wire, many

_PLAYERS = 1000
_PER_SECOND = 4
_SPECTATORS = 1000
_WATCHED = 50
_ON_RANKS = _ON_LIVE = 500
_SEATS = 50
_HELPED = 5  # Each asks for a hint and a replay every second.
_TIMED = 10  # Spectators, and as many thumbnails, whose delay is measured.
_WARM_UP_SECONDS = 20
_SECONDS = 20


class _Run(NamedTuple):
    moves: list[float]
    answered: float  # The share of the moves that were due.
    to_spectators: list[float]
    to_tiles: list[float]
    frames: int  # To onlookers.
    shares: Figure
    memory: tuple[float, float]  # MiB, before and after.


async def on_one_core(lab: Lab, share: float = 1) -> AsyncIterator[Figure]:
    bare = await lab.bare()
    echoes = await drive(await echoers(lab, bare, _PLAYERS), _SECONDS / 5, _PER_SECOND)
    bare.process.kill()
    run, echo = await _run(lab, share), percentile(echoes, 99)
    what = f"{share:.0%} of the mixed load: a move's p99"
    yield under(0.025, what, percentile(run.moves, 99), "echo", echo)
    median, usual = percentile(run.moves, 50), percentile(echoes, 50)
    yield Figure("↳ p50", duration(median), f"echo {duration(usual)}", median / usual)
    yield Figure(
        "↳ moves made on time", f"{run.answered:.0%}", "", None, "≥ 98%", run.answered >= 0.98
    )
    yield under(0.3, "↳ p99 to a spectator", percentile(run.to_spectators, 99), "echo", echo)
    yield under(1.5, "↳ p99 to a tile on Live", percentile(run.to_tiles, 99), "echo", echo)
    yield Figure("↳ frames a second to onlookers", f"{run.frames / _SECONDS:,.0f}")
    yield run.shares


async def twice(lab: Lab) -> AsyncIterator[Figure]:
    run = await _run(lab, 2)
    move, spectator, tile = (
        percentile(it, 99) for it in (run.moves, run.to_spectators, run.to_tiles)
    )
    yield Figure(
        "Twice the mixed load: a move's p99", duration(move), "", None, "< 100 ms", move < 0.1
    )
    yield Figure("↳ moves made on time", f"{run.answered:.0%}")
    yield Figure(
        "↳ p99 to a spectator, and to a tile",
        f"{duration(spectator)}, {duration(tile)}",
        goal="they give way first",
        met=move < min(spectator, tile),
    )
    before, after = run.memory
    what = f"↳ memory after {_SECONDS} s more"
    yield at_most(1.1, what, f"{after:.0f} MiB", f"{before:.0f} MiB", after / before)
    yield run.shares


async def _run(lab: Lab, share: float) -> _Run:
    def some(count: int) -> int:
        return ceil(share * count)

    database = await lab.redis()
    node = await lab.node(database)
    playing = await players(lab, node, database, some(_PLAYERS), "intermediate")
    helped = [await _studying(lab, node, database) for _ in range(some(_HELPED))]
    # All at once, which starts each of the solver's processes.
    await asyncio.gather(*(wire.ask("hint", "hint", game=game) for wire, game, _ in helped))
    watched = [playing[i % some(_WATCHED)].wire.player for i in range(some(_SPECTATORS))]
    crowds = {"ranks": some(_ON_RANKS), "live": some(_ON_LIVE)}
    await stagger(playing, 120)
    onlookers = await gather_onlookers(lab, node, level="intermediate", follow=watched, **crowds)
    spectators = [_Timed(await lab.guest(node), it, preview=False) for it in playing[:_TIMED]]
    tiles = [_Timed(await lab.guest(node), it, preview=True) for it in playing[:_TIMED]]
    # Until every Live page has its tiles, and the server is pinging every connection.
    await drive(playing, _WARM_UP_SECONDS, _PER_SECOND)
    racers = await _racers(lab, node, database, some(_SEATS))

    studies = [asyncio.create_task(_study(*it, i / len(helped))) for i, it in enumerate(helped)]
    frames = await onlookers.frames_heard()
    for timed in spectators + tiles:
        timed.delays.clear()
    cpu, redis_cpu, memory = node.cpu(), database.cpu(), node.memory()
    moves = await drive([*playing, *racers], _SECONDS, _PER_SECOND)
    shares = (node.cpu() - cpu) / _SECONDS, (database.cpu() - redis_cpu) / _SECONDS
    frames = await onlookers.frames_heard() - frames
    for study in studies:
        if study.done():
            study.result()
        study.cancel()
    return _Run(
        moves,
        min(1, len(moves) / (len(playing + racers) * _PER_SECOND * _SECONDS)),
        _delays(spectators),
        _delays(tiles),
        frames,
        Figure("↳ share of a core", "node {:.0%}, Redis {:.0%}".format(*shares)),
        (memory / 2**20, node.memory() / 2**20),
    )


def _delays(group: list["_Timed"]) -> list[float]:
    """If no move got through, the delay is at least the length of the measurement."""
    return [delay for timed in group for delay in timed.delays] or [_SECONDS]


class _Timed:
    """Follows a player, and times each move from its sending until a frame shows it."""

    def __init__(self, wire: Wire, player: Player, *, preview: bool) -> None:
        self.delays: list[float] = []
        self._wire, self._player, self._preview = wire, player, preview
        self._game, self._shown = "", 0
        wire.hear = self._hear
        wire.send(to_json({"type": "follow", "player": player.wire.player}))

    def _hear(self, frame: bytes) -> None:
        message = from_json(frame)
        if message["type"] == "playing":
            watch = {"type": "watch", "game": message["game"], "preview": self._preview}
            self._wire.send(to_json(watch))
        elif message["type"] == "game" and message["game"] == self._player.game:
            self._game, self._shown = message["game"], message["version"]
            self._sent_at = self._player.sent_at
        elif message["type"] == "update" and message["game"] == self._game:
            now = perf_counter()
            self.delays += [now - sent for sent in self._sent_at[self._shown : message["n"]]]
            self._shown = max(self._shown, message["n"])


class _Racer(Player):
    """Every other move opens one number, so that it outlasts the measurement."""

    def _next(self) -> bytes:
        self.n += 1
        self.sent_at.append(perf_counter())
        x, y = self.safe[self.n // 2]
        return MOVE % (self.game.encode(), self.n, b"reveal", x, y)

    def _hear(self, frame: bytes) -> None:
        if not frame.startswith(b'{"type":"race"'):
            super()._hear(frame)

    safe: list[tuple[int, int]]


async def _racers(lab: Lab, node: Server, database: Database, seats: int) -> list[Player]:
    host, *others = wires = await many(seats, lambda: lab.guest(node))
    race = (await host.ask("new_race", "race", level="expert"))["race"]
    for wire in others:
        await wire.ask("join_race", "race", race=race)
    await host.ask("start_race", "race", race=race)
    racers: list[Player] = []
    for wire in wires:
        game = (await wire.expect("game"))["game"]
        racers.append(racer := _Racer(wire, database, "expert", game))
        header = cast(bytes, database.client.lindex(log_keys(game).log, 0))
        begun = begin(Header.model_validate_json(header))
        layout = cast(Layout, begun.facts.layout)
        racer.safe = layout.grid.points(layout.safe & ~layout.blanks & ~begun.opened)
    return racers


async def _studying(lab: Lab, node: Server, database: Database) -> tuple[Wire, str, str]:
    """A connection with an expert game half played, and one that is won."""
    [player] = await players(lab, node, database, 1)
    won = player.game
    while not player.wins or player.n > 200 or player.n < 100:
        player.start(moves=50)
        await finish([player])
    wire = await lab.connect(node)
    await wire.hello(token=player.wire.token)
    return wire, player.game, won


async def _study(wire: Wire, playing: str, won: str, delay: float) -> None:
    await asyncio.sleep(delay)
    while True:
        await wire.ask("hint", "hint", game=playing)
        await wire.ask("replay", "replay", game=won)
        await asyncio.sleep(1)
