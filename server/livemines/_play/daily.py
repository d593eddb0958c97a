"""One no-guess board per level per UTC day, with one attempt for each player."""

from typing import Any

from pydantic import BaseModel

from _livemines_core.calendar import day_of, end_of_day
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.daily import Daily, DailyLevel, GetDaily, PlayDaily, PlayPastDaily
from _livemines_core.protocol.games import GameState
from _livemines_core.refusal import Refusal
from _livemines_core.sorts import flags_of
from _livemines_core.text import Text

from .._archive.documents import ArchivedDocuments
from .._games.dealer import Dealer
from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._games.secrecy import daily_game_id
from .._games.watching import Watching
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._rankings.periods import ranking_key
from .._rankings.store import RankingStore
from .._redis.clock import Clock
from .._redis.keys import FORMAT


class _Board(BaseModel):
    format: int
    bitmap: str
    start: tuple[int, int]


def board_name(day: str, level: RankedLevel) -> str:
    return f"{day}:{level}"


class Dailies:
    def __init__(
        self,
        boards: ArchivedDocuments,
        rankings: RankingStore,
        live_games: LiveGames,
        dealer: Dealer,
        watching: Watching,
        clock: Clock,
    ) -> None:
        self._boards = boards
        self._rankings = rankings
        self._live_games = live_games
        self._dealer = dealer
        self._watching = watching
        self._clock = clock

    @handles(GetDaily)
    async def daily(self, visitor: Visitor, request: GetDaily) -> Daily:
        now = self._clock.now()
        levels = [await self._summary(visitor.player, level, now) for level in LEVELS]
        return Daily(day=day_of(now), next_in_ms=end_of_day(now) - now, levels=levels)

    @handles(PlayDaily)
    async def play_daily(self, visitor: Visitor, request: PlayDaily) -> GameState:
        today, level, player = day_of(self._clock.now()), request.level, visitor.player
        day = request.day or today
        game = daily_game_id(day, level, player.id)
        if await self._live_games.peek(game):
            return await self._watching.show(visitor, game)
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
            raise Refusal(
                "not_found", Text("daily.not_begun", "You have not begun this daily board.")
            )
        board = await self._board(day, level)
        return await self._start(visitor, board, day, level, id=game, mode="daily", listed=False)

    @handles(PlayPastDaily, limit="games")
    async def play_past_daily(self, visitor: Visitor, request: PlayPastDaily) -> GameState:
        day, level = request.day, request.level
        if day >= day_of(self._clock.now()):
            text = Text("daily.not_past", "The day {day} has not ended yet (UTC).", day=day)
            raise Refusal("forbidden", text)
        if not (stored := await self._boards.read_through(board_name(day, level))):
            text = Text(
                "daily.no_board",
                "There is no such board of {day}. Nobody played it, or it has expired.",
                day=day,
            )
            raise Refusal("not_found", text)
        board = _Board.model_validate_json(stored)
        return await self._start(visitor, board, day, level, mode="practice", listed=request.listed)

    async def _start(
        self, visitor: Visitor, board: _Board, day: str, level: RankedLevel, **fields: Any
    ) -> GameState:
        header = new_header(
            visitor.player,
            self._clock.now(),
            day=day,
            level=level,
            size=LEVELS[level],
            **flags_of("no-guess"),
            bitmap=board.bitmap,
            start=board.start,
            **fields,
        )
        live = await self._live_games.create(header, visitor.player)
        self._live_games.follow(visitor, live, seat=0)
        return live.state(0, visitor)

    async def _board(self, day: str, level: RankedLevel) -> _Board:
        """Whichever node first needs the board deals it."""
        boards, name = self._boards, board_name(day, level)
        if not (stored := await boards.read(name)):
            bitmap, start = await self._dealer.deal_contest(level, "no-guess")
            board = _Board(format=FORMAT, bitmap=bitmap, start=start)
            stored = await boards.replace(name, b"", board.model_dump_json().encode())
        return _Board.model_validate_json(stored)

    async def _summary(self, player: Person, level: RankedLevel, now: int) -> DailyLevel:
        ranking = ranking_key("daily", now, bots=player.bot, no_guess=True)
        page = await self._rankings.page(ranking, level, player.id)
        summary = DailyLevel(level=level, finishers=page.total)
        if game := await self._live_games.peek(daily_game_id(day_of(now), level, player.id)):
            summary.game, summary.status = game.facts.header.id, game.status
            summary.time_ms, summary.progress = game.elapsed_at(now), round(game.progress, 4)
            summary.rank = page.own.rank if page.own else None
        return summary
