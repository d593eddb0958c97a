"""The boards that several people play at different times: the daily, a challenge and a club's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from _livemines_core.grid import grid_of
from _livemines_core.layout import Layout
from _livemines_core.levels import LEVELS, Level, RankedLevel, Size
from _livemines_core.sorts import Sort, flags_of
from _livemines_core.stats import difficulty
from _livemines_core.visibility import daily_embargo

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.attempts import given_boards
from .._redis.ids import derived_id


class GivenBoard(NamedTuple):
    """A row of `given_boards`. It never changes."""

    id: str
    series: str
    level: Level
    bbbv: int
    until: int | None
    salt: str
    header: dict[str, Any]
    maker: str | None = None
    pace: list[int] | None = None

    def game_of(self, player: str) -> str:
        return attempt_id(self.salt, player)


def attempt_id(salt: str, player: str) -> str:
    """It is the same each time, so two requests at once make one game."""
    return derived_id(*salt.split(":"), player)


def bbbv_of(header: dict[str, Any]) -> int:
    width, height, _ = Size(*header["size"])
    layout = Layout.from_bitmap(grid_of(width, height), bytes.fromhex(header["bitmap"]))
    return difficulty(layout).bbbv


def dealt_fields(
    level: RankedLevel, sort: Sort, bitmap: str, start: tuple[int, int]
) -> dict[str, Any]:
    """The header's fields for a board that the dealer gave."""
    return dict(level=level, size=LEVELS[level], bitmap=bitmap, start=start, **flags_of(sort))


def daily_board(day: str, level: RankedLevel, bitmap: str, start: tuple[int, int]) -> GivenBoard:
    header = dealt_fields(level, "no-guess", bitmap, start) | {"mode": "daily", "day": day}
    identifier, until = daily_embargo(day, level)
    return GivenBoard(identifier, "daily", level, bbbv_of(header), until, identifier, header)


class GivenBoards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, identifier: str) -> GivenBoard | None:
        return next(iter(await self.read_all([identifier])), None)

    async def read_all(self, identifiers: Sequence[str]) -> list[GivenBoard]:
        query = select(given_boards).where(given_boards.c.id.in_(identifiers))
        return [GivenBoard(*row) for row in await self._database.read(query)]

    async def add(self, board: GivenBoard, *beside: Put) -> GivenBoard:
        """Store a board, unless another node was first. Gives the one that is stored."""

        def add(connection: Connection) -> GivenBoard:
            if stored := connection.execute(select(given_boards).filter_by(id=board.id)).first():
                return GivenBoard(*stored)
            put_rows(connection, [Put(given_boards, board._asdict()), *beside])
            return board

        return await self._database.writing(add, exclusive=True)
