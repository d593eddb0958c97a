"""Each day's boards. One is dealt when someone first plays it, on its day or any time after."""

import json
from functools import partial

from _livemines_core.calendar import DAY_MS
from _livemines_core.levels import RankedLevel
from _livemines_core.visibility import daily_embargo

from .._cache import Cache
from .._games.dealer import Dealer
from .._games.given_boards import GivenBoard, GivenBoards, daily_board
from .._redis.caller import Caller
from .._redis.keys import spread


class DailyBoards:
    """Redis keeps a copy for a day, so that the daily goes on while the database is down."""

    def __init__(self, boards: GivenBoards, dealer: Dealer, caller: Caller) -> None:
        self._boards = boards
        self._dealer = dealer
        self._caller = caller
        self._dealing = Cache[tuple[str, tuple[int, int]]](most=0)  # A crowd waits for one deal.

    async def recorded(self, day: str, level: RankedLevel) -> GivenBoard:
        board = await self._boards.read(daily_embargo(day, level).board)
        board = board or await self._boards.add(await self.in_play(day, level))
        copy = json.dumps([board.header["bitmap"], board.header["start"]])
        await self._caller.run(("SET", _key(day, level), copy, "PX", DAY_MS))
        return board

    async def in_play(self, day: str, level: RankedLevel) -> GivenBoard:
        key = _key(day, level)
        if not (copy := await self._caller.get("GET", key)):
            deal = partial(self._dealer.deal_contest, level, "no-guess")
            dealt = json.dumps(await self._dealing.get(key, deal))
            _, copy = await self._caller.run(("SET", key, dealt, "NX", "PX", DAY_MS), ("GET", key))
        return daily_board(day, level, *json.loads(copy))


def _key(day: str, level: str) -> str:
    return spread("daily-board", f"{day}:{level}")
