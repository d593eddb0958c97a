"""How far up the ladder of bots each player is, at each level."""

from sqlalchemy import select

from _livemines_core.ladder import LADDER, LadderBot, opened
from _livemines_core.levels import RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.ladder import GetLadder, Ladder, LadderWin, Rung
from _livemines_core.race_scoring import Round
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.errors import ArchiveUnavailable
from .._archive.rows import Put
from .._archive.schema.races import ladder_wins
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._races.store import RaceStore
from .queue import SeekerQueue


class Ladders:
    def __init__(self, database: Database, races: RaceStore, queue: SeekerQueue) -> None:
        self._database = database
        self._races = races
        self._queue = queue

    @handles(GetLadder, slow=True)
    async def ladder(self, visitor: Visitor, request: GetLadder) -> Ladder:
        beaten = await self._beaten(visitor.player, request.level)
        rungs = [
            Rung(
                bot=bot.id,
                name=bot.name,
                time_ms=bot.time_ms(request.level),
                open=bot in opened(beaten),
                beaten=bot.id in beaten,
            )
            for bot in LADDER.values()
        ]
        return Ladder(level=request.level, bots=rungs)

    async def choose(self, player: Person, level: RankedLevel, wished: str | None) -> LadderBot:
        """The bot that the player asks for, or else their next one."""
        if wished is not None and wished not in LADDER:
            text = Text("ladder.unknown", "There is no bot '{bot}' on the ladder.", bot=wished)
            raise Refusal("not_found", text)
        try:
            allowed = opened(await self._beaten(player, level))
        except ArchiveUnavailable:
            return LADDER[wished] if wished else opened(())[0]  # An outage stops no race.
        bot = LADDER[wished] if wished else allowed[-1]
        if bot not in allowed:
            text = Text("ladder.closed", "Beat {name} first.", name=allowed[-1].name)
            raise Refusal("forbidden", text)
        return bot

    async def note_win(self, finished: Round) -> None:
        """A round's effect."""
        beaten = [it.ladder_bot for it in finished.placings if it.ladder_bot and it.place > 1]
        if beaten and finished.winner:
            row = {"player": finished.winner, "level": finished.level, "bot": beaten[0]}
            await self._database.write(Put(ladder_wins, row | {"won_at": finished.ended_at}))

    async def wins(self, player: str) -> list[LadderWin]:
        query = select(ladder_wins).where(ladder_wins.c.player == player).order_by("won_at")
        rows = await self._database.read(query)
        return [LadderWin(level=row.level, bot=row.bot, won_at=row.won_at) for row in rows]

    async def _beaten(self, player: Person, level: RankedLevel) -> set[str]:
        beaten = {win.bot for win in await self.wins(player.id) if win.level == level}
        # A win of a moment ago may still be on its way to the database.
        match = (await self._queue.standing(player)).match
        if match and match.ladder_bot and match.level == level:
            race = await self._races.read(match.race)
            if race and (seat := race.seat_of(player.id)) and seat.score:
                beaten.add(match.ladder_bot)
        return beaten
