"""One no-guess board per level per UTC day, with one attempt for each player."""

import asyncio
from contextlib import suppress

from _livemines_core.calendar import day_of, end_of_day, start_of_day
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.daily import Daily, DailyLevel, GetDaily, PlayDaily, PlayPastDaily
from _livemines_core.protocol.games import GameState
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text
from _livemines_core.visibility import daily_embargo

from .._archive.errors import ArchiveUnavailable
from .._games.attempts import Attempts
from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._games.watching import Watching
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._rankings.ranking import daily_ranking
from .._rankings.store import RankingStore
from .._redis.clock import Clock
from .daily_boards import DailyBoards

_FIRST_DAY = "2000-01-01"


def _check_day(day: str) -> None:
    with suppress(ValueError):
        if day_of(start_of_day(day)) == day >= _FIRST_DAY:
            return
    raise Refusal("not_found", Text("daily.no_day", "There is no daily board of {day}.", day=day))


def _check_may_begin(request: PlayDaily, day: str, today: str) -> None:
    if day != today:
        raise Refusal(
            "forbidden",
            Text(
                "daily.other_day",
                "The daily board of {day} cannot be begun: today is {today} (UTC).",
                day=day,
                today=today,
            ),
        )
    if not request.begin:
        raise Refusal("not_found", Text("daily.not_begun", "You have not begun this daily board."))


class Dailies:
    def __init__(
        self,
        attempts: Attempts,
        rankings: RankingStore,
        live_games: LiveGames,
        boards: DailyBoards,
        watching: Watching,
        clock: Clock,
    ) -> None:
        self._attempts = attempts
        self._rankings = rankings
        self._live_games = live_games
        self._boards = boards
        self._watching = watching
        self._clock = clock

    @handles(GetDaily, slow=True)
    async def daily(self, visitor: Visitor, request: GetDaily) -> Daily:
        now = self._clock.now()
        levels = await asyncio.gather(*(self._summary(visitor.player, it, now) for it in LEVELS))
        return Daily(day=day_of(now), next_in_ms=end_of_day(now) - now, levels=levels)

    @handles(PlayDaily)
    async def play_daily(self, visitor: Visitor, request: PlayDaily) -> GameState:
        today, level, player = day_of(self._clock.now()), request.level, visitor.player
        day = request.day or today
        _check_day(day)
        game = await self._attempts.daily_game(daily_embargo(day, level).board, player.id)
        if await self._live_games.peek(game):
            return await self._watching.show(visitor, game)
        try:
            if not await self._live_games.peek(game, archived=True):
                _check_may_begin(request, day, today)
                board = await self._boards.recorded(day, level)
                await self._attempts.begin(player, board, listed=request.listed)
        except ArchiveUnavailable:
            if day != today:
                raise
            _check_may_begin(request, day, today)
            board = await self._boards.in_play(day, level)
            await self._attempts.make_game(player, board, listed=request.listed)
        return await self._watching.show(visitor, game)

    @handles(PlayPastDaily, limit="games")
    async def play_past_daily(self, visitor: Visitor, request: PlayPastDaily) -> GameState:
        day, level = request.day, request.level
        if day >= day_of(self._clock.now()):
            text = Text("daily.not_past", "The day {day} has not ended yet (UTC).", day=day)
            raise Refusal("forbidden", text)
        _check_day(day)
        board = await self._boards.recorded(day, level)
        fields = board.header | {"mode": "practice", "listed": request.listed}
        header = new_header(visitor.player, self._clock.now(), **fields)
        live = await self._live_games.create(header, visitor.player)
        self._live_games.follow(visitor, live, seat=0)
        return live.state(0, visitor)

    async def _summary(self, player: Person, level: RankedLevel, now: int) -> DailyLevel:
        ranking = daily_ranking(level, now, bots=player.bot)
        page = await self._rankings.page(ranking, player.id)
        summary = DailyLevel(level=level, finishers=page.total)
        board, until = daily_embargo(day_of(now), level)
        if game := await self._live_games.peek(await self._attempts.daily_game(board, player.id)):
            summary.game, summary.status = game.facts.header.id, game.status
            summary.time_ms, summary.progress = game.elapsed_at(now), round(game.progress, 4)
        else:
            with suppress(ArchiveUnavailable):  # The rest of the answer is still of use.
                rows = await self._attempts.table.at([board], player.id)
                for attempt in await self._attempts.current(rows, until):
                    summary.game, summary.status = attempt.game, attempt.status
                    summary.time_ms, summary.progress = attempt.time_ms, round(attempt.progress, 4)
        summary.rank = page.own.rank if page.own else None
        return summary
