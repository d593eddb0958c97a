"""One attempt each at a given board, which is hidden from a player until theirs has ended.

An attempt's row is written before its game is made, so that losing Redis gives nobody a second.
A job then copies the game's state to the row, until the game or the board's time has ended.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from _livemines_core.events import Embargo
from _livemines_core.game import Game, begin
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.games import Result
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.text import Text
from _livemines_core.visibility import challenge_embargo, embargo_at, embargo_of

from .._archive.database import Database
from .._jobs.runner import JobRunner
from .._redis.clock import Clock
from .._redis.ids import derived_id
from .attempt_table import Attempt, AttemptTable
from .challenge_boards import challenge_id
from .given_boards import GivenBoard, GivenBoards, attempt_id, daily_board
from .headers import new_header
from .live_games import LiveGames
from .logs import GameLogs
from .reader import read_log, steps_of

_JOB = "attempt"
_SOONEST_COPY_MS = 60_000
_DAILY_FIELDS = {"day", "level", "bitmap", "start"}


class Attempts:
    def __init__(
        self,
        database: Database,
        logs: GameLogs,
        live_games: LiveGames,
        jobs: JobRunner,
        clock: Clock,
        keyed_hash: Callable[[str], Awaitable[str]],
    ) -> None:
        self.boards = GivenBoards(database)
        self.table = AttemptTable(database)
        self._logs = logs
        self._live_games = live_games
        self._queue = jobs.queue
        self._clock = clock
        self._keyed_hash = keyed_hash
        jobs.register(_JOB, self._copy, at_once=8)

    async def daily_ids(self, board: str, player: str) -> tuple[str, str]:
        """The id of a player's daily game, and the one that the releases gave it.

        A ranking names the player and the day. Without the key, that would give an unlisted game.
        """
        released = attempt_id(board, player)
        return derived_id(await self._keyed_hash(released)), released

    async def daily_game(self, board: str, player: str) -> str:
        present, released = await self.daily_ids(board, player)
        return released if await self._logs.is_recent(released) else present

    async def begin(
        self, player: Person, board: GivenBoard, *, listed: bool = True, par: float | None = None
    ) -> str:
        """Make the player's game, unless they have it. Gives its id."""
        game = await self._game_at(board, player.id)
        if await self._live_games.peek(game, archived=True):
            return game
        if not (attempt := await self.table.read(board.id, player.id)):
            owner = None if board.header["mode"] == "club" else player.id
            attempt = Attempt(board.id, player.id, owner, game, self._clock.now(), par=par)
            await self.table.reserve(attempt)
        elif attempt.status:
            text = Text("attempts.gone", "You have had your attempt, and its game is not kept.")
            raise Refusal("game_over", text)
        return await self.make_game(player, board, listed=listed)

    async def make_game(self, player: Person, board: GivenBoard, *, listed: bool) -> str:
        """This alone needs no database, and so only Redis stands against a second attempt."""
        game = await self._game_at(board, player.id)
        fields = board.header | {"id": game, "listed": False, "owner_unlisted": not listed}
        await self._live_games.create(new_header(player, self._clock.now(), **fields), player)
        await self._queue.add(_JOB, game)
        return game

    async def current(self, attempts: Iterable[Attempt], until: int | None) -> list[Attempt]:
        """Rows brought up to date from their games, so that no reader waits for the job."""
        rows = list(attempts)
        found = await asyncio.gather(*(self._current(it, until) for it in rows if not it.ended))
        return [it for it in rows if it.ended] + [it for it in found if it.status]

    async def may_see(self, embargo: Embargo, viewer: str) -> bool:
        """Whether seeing the board could no longer help the viewer."""
        # A daily board is its own salt, so its players need not wait for the database.
        if game := await self._live_games.peek(await self.daily_game(embargo.board, viewer)):
            return game.ended
        if not (board := await self.boards.read(embargo.board)):
            return embargo.until is None  # A challenge goes with its maker, and then hides nothing.
        if game := await self._live_games.peek(await self._game_at(board, viewer), archived=True):
            return game.ended
        attempt = await self.table.read(board.id, viewer)
        return bool(attempt and attempt.status)

    async def embargo_on(self, game: Game) -> Embargo | None:
        """What a retry of the game inherits. The game that a challenge was made from has none."""
        header = game.facts.header
        if embargo := embargo_at(header, self._clock.now()):
            return embargo
        made = challenge_embargo(challenge_id(header.id))
        return made if game.status == "won" and await self.boards.read(made.board) else None

    async def record(self, game: Game, result: Result) -> None:
        if game.facts.header.mode_row.attempt:
            await self._queue.add(_JOB, game.facts.header.id)

    async def _game_at(self, board: GivenBoard, player: str) -> str:
        is_daily = board.series == "daily"
        return await self.daily_game(board.id, player) if is_daily else board.game_of(player)

    async def _current(self, attempt: Attempt, until: int | None) -> Attempt:
        game = await self._live_games.peek(attempt.game, archived=True) if attempt.game else None
        if game and (until is None or game.at < until):
            attempt = attempt.showing(game)
        over = game is None or (until is not None and self._clock.now() >= until)
        cut_short = over and attempt.status and not attempt.ended
        return attempt._replace(status="lost") if cut_short else attempt

    async def _copy(self, identifier: str) -> int | None:
        if not (log := await if_found(read_log(self._logs, identifier))):
            return None
        header, now = log.game.facts.header, self._clock.now()
        embargo, counted = embargo_of(header), begin(header)
        assert embargo
        async for event, game in steps_of(log):
            if embargo.holds_at(event.at):
                counted = game
        attempt = Attempt(embargo.board, header.owner, header.owner, identifier, header.created_at)
        attempt = attempt.showing(counted)
        if not (attempt.ended or embargo.holds_at(now)):
            attempt = attempt._replace(status="lost")
        if header.day and not await self.table.read(attempt.board, attempt.player):
            # It was begun while the database was down.
            await self.boards.add(daily_board(**header.model_dump(include=_DAILY_FIELDS)))
            await self.table.reserve(attempt)
        await self.table.update(attempt)
        if attempt.ended:
            return None
        again = now + max(_SOONEST_COPY_MS, now - header.created_at)
        return min(again, embargo.until or again)
