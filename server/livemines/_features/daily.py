"""One no-guess board per level per UTC day, with one attempt for each player."""

from pydantic import BaseModel

from _livemines_core.calendar import day_of, end_of_day
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.protocol.replies import Daily, DailyLevel, GameState, Person
from _livemines_core.protocol.requests import GetDaily, PlayDaily

from .._store.keys import FORMAT
from .._store.store import Store
from .dealer import Dealer
from .headers import new_header
from .leagues import league
from .secrecy import daily_game_id, own_daily_game
from .tables import Tables
from .visitor import Visitor
from .watching import Watching


class _Board(BaseModel):
    format: int
    bitmap: str
    start: tuple[int, int]


class Dailies:
    def __init__(self, store: Store, tables: Tables, dealer: Dealer, watching: Watching) -> None:
        self._store = store
        self._tables = tables
        self._dealer = dealer
        self._watching = watching

    async def daily(self, visitor: Visitor, request: GetDaily) -> Daily:
        now = self._store.clock.now()
        levels = [await self._summary(visitor.player, level, now) for level in LEVELS]
        return Daily(day=day_of(now), next_in_ms=end_of_day(now) - now, levels=levels)

    async def play_daily(self, visitor: Visitor, request: PlayDaily) -> GameState:
        day, level, player = day_of(self._store.clock.now()), request.level, visitor.player
        game = daily_game_id(day, level, player.id)
        if await self._tables.peek(game):
            return await self._watching.show(visitor, game)
        board = await self._board(day, level)
        header = new_header(
            player,
            self._store.clock.now(),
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
        table = await self._tables.create(header, player)
        self._tables.follow(visitor, table, seat=0)
        return table.state(0)

    async def _board(self, day: str, level: RankedLevel) -> _Board:
        """Whichever node first needs the board deals it."""
        boards, name = self._store.daily_boards, f"{day}:{level}"
        if not (stored := await boards.read(name)):
            bitmap, start = await self._dealer.deal_contest(level, no_guess=True)
            board = _Board(format=FORMAT, bitmap=bitmap, start=start)
            stored = await boards.replace(name, b"", board.model_dump_json().encode())
        return _Board.model_validate_json(stored)

    async def _summary(self, player: Person, level: RankedLevel, now: int) -> DailyLevel:
        ranking = league("daily", now, bots=player.bot, no_guess=True)
        page = await self._store.rankings.page(ranking, level, player.id, 0, 1, False)
        summary = DailyLevel(level=level, finishers=page.total)
        if game := await own_daily_game(self._tables, day_of(now), level, player.id):
            summary.game, summary.status = game.facts.header.id, game.status
            summary.time_ms, summary.progress = game.elapsed_at(now), round(game.progress, 4)
            summary.rank = page.own.rank if page.own else None
        return summary
