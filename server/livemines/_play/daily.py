"""One no-guess board per level per UTC day, with one attempt for each player."""

from pydantic import BaseModel

from _livemines_core.calendar import day_of, end_of_day
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.daily import Daily, DailyLevel, GetDaily, PlayDaily
from _livemines_core.protocol.games import GameState
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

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
from .._redis.documents import Documents
from .._redis.keys import FORMAT


class _Board(BaseModel):
    format: int
    bitmap: str
    start: tuple[int, int]


class Dailies:
    def __init__(
        self,
        boards: Documents,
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
        header = new_header(
            player,
            self._clock.now(),
            id=game,
            mode="daily",
            day=day,
            level=level,
            size=LEVELS[level],
            no_guess=True,
            listed=False,
            bitmap=board.bitmap,
            start=board.start,
        )
        live = await self._live_games.create(header, player)
        self._live_games.follow(visitor, live, seat=0)
        return live.state(0)

    async def _board(self, day: str, level: RankedLevel) -> _Board:
        """Whichever node first needs the board deals it."""
        boards, name = self._boards, f"{day}:{level}"
        if not (stored := await boards.read(name)):
            bitmap, start = await self._dealer.deal_contest(level, no_guess=True)
            board = _Board(format=FORMAT, bitmap=bitmap, start=start)
            stored = await boards.replace(name, b"", board.model_dump_json().encode())
        return _Board.model_validate_json(stored)

    async def _summary(self, player: Person, level: RankedLevel, now: int) -> DailyLevel:
        ranking = ranking_key("daily", now, bots=player.bot, no_guess=True)
        page = await self._rankings.page(ranking, level, player.id, 0, 1, False)
        summary = DailyLevel(level=level, finishers=page.total)
        if game := await self._live_games.peek(daily_game_id(day_of(now), level, player.id)):
            summary.game, summary.status = game.facts.header.id, game.status
            summary.time_ms, summary.progress = game.elapsed_at(now), round(game.progress, 4)
            summary.rank = page.own.rank if page.own else None
        return summary
