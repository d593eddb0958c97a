"""The server's own bots: those seated in races, and those that play for the lobby to watch.

A bot keeps no state outside its game's log, so any node can play it on from any point. When two
nodes try at once, the log takes the first move and the other is dropped.
"""

import asyncio
import logging
from typing import NoReturn

from _livemines_core import view
from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import Game
from _livemines_core.ladder import LADDER, Step, next_step
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.refusal import Refusal

from .._games.clock_steps import allow_for_steps
from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._jobs.solver_pool import Pool
from .._players.accounts import house_bot
from .._players.activity import Activity
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.ids import derived_id
from .strategy import choose_reveal

log = logging.getLogger(__name__)

_DEMOS: tuple[tuple[RankedLevel, float], ...] = (
    ("intermediate", 2.5),
    ("expert", 4),
    ("beginner", 1.5),
)
_REST_MS = 3000
_ABANDONED_MS = 30_000
_RETRY_SECONDS = 1


class Bots:
    def __init__(
        self,
        players: PlayerStore,
        activity: Activity,
        live_games: LiveGames,
        clock: Clock,
        pool: Pool,
    ) -> None:
        self._players = players
        self._activity = activity
        self._live_games = live_games
        self._clock = clock
        self._pool = pool

    async def run(self, demo_bots: int) -> None:
        """Play the demo bots until cancelled."""
        async with asyncio.TaskGroup() as bots:
            for number in range(demo_bots):
                bots.create_task(self._demonstrate(number))

    def expect_game(self) -> None:
        """Start a worker now, so that a bot's first move is not late."""
        self._pool.warm()

    async def header_of(self, game: str) -> Header:
        return (await self._live_games.get(game).current()).facts.header

    async def _demonstrate(self, number: int) -> NoReturn:
        level, pace = _DEMOS[number % len(_DEMOS)]
        while True:
            try:
                await self.play(await self._demo_game(f"Demo Bot {number + 1}", level), pace)
            except Exception as error:
                if not isinstance(error, Refusal):
                    log.exception("A demo bot failed")
                await asyncio.sleep(_RETRY_SECONDS)

    async def _demo_game(self, name: str, level: RankedLevel) -> str:
        """The bot's game in progress, or its next, whose id is the same on every node."""
        bot, clock = await house_bot(self._players, name, self._clock.now()), self._clock
        latest = (await self._activity.whereabouts(bot.id)).game or ""
        if latest and (game := await self._live_games.peek(latest)):
            if game.ended:
                await self._sleep_until(game.at + _REST_MS)
            elif clock.now() - game.at < _ABANDONED_MS:
                return latest
            else:
                await self._append(game, Event(Kind.FORFEIT, game.at))
        header = new_header(
            bot, clock.now(), id=derived_id("demo", bot.id, latest), level=level, size=LEVELS[level]
        )
        return (await self._live_games.create(header, bot)).id

    async def play(self, identifier: str, pace: float, ladder_bot: str | None = None) -> None:
        while not (game := await self._current(identifier)).ended:
            x, y, effort = await self._next_step(game, ladder_bot)
            await self._sleep_until(due := game.at + round(1000 * effort / pace))
            await self._append(game, Event(Kind.REVEAL, max(due, self._clock.now()), 0, x, y))

    async def _next_step(self, game: Game, ladder_bot: str | None) -> Step:
        """A bot of the ladder moves as people do, and any other at an even pace."""
        header, rows = game.facts.header, view.rows(game)
        last = (game.last_move.x, game.last_move.y) if game.last_move else None
        if ladder_bot is None or header.level == "custom":
            return Step(*await choose_reveal(self._pool, rows, header.size.mines, last), effort=1)
        slip_chance = LADDER[ladder_bot].slip_chance(header.level)
        seed = f"{header.id}:{game.counts[0]}"
        return await self._pool.run(next_step, rows, header.size.mines, last, slip_chance, seed)

    async def _current(self, game: str) -> Game:
        allow_for_steps(live := self._live_games.get(game), self._clock, self._clock.now())
        return await live.current()

    async def _append(self, seen: Game, event: Event) -> None:
        allow_for_steps(live := self._live_games.get(seen.facts.header.id), self._clock, event.at)
        await live.commit(
            lambda game: event if (game.version, game.at) == (seen.version, seen.at) else None
        )

    async def _sleep_until(self, at: int) -> None:
        await asyncio.sleep(max(0, at - self._clock.now()) / 1000)
