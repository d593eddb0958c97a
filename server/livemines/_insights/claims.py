"""The imported replays that a player says they played themselves."""

from _livemines_core.events import unpack_event
from _livemines_core.levels import Size
from _livemines_core.protocol.insights import Claim, Claims, GetClaims
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.logs import GameLogs, read_header
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .table import Ended, InsightTable

_OTHER_PROGRAMS_BEGINNER = Size(8, 8, 10)


class ImportClaims:
    def __init__(self, table: InsightTable, logs: GameLogs) -> None:
        self._table = table
        self._logs = logs

    @handles(GetClaims, slow=True)
    async def claims(self, visitor: Visitor, request: GetClaims | Claim) -> Claims:
        return Claims(games=[it.game for it in await self._table.claimed(visitor.player.id)])

    @handles(Claim, slow=True)
    async def claim(self, visitor: Visitor, request: Claim) -> Claims:
        player = visitor.player.id
        if request.mine:
            imports = [await self._own_import(player, game) for game in set(request.games)]
            await self._table.claim(player, imports)
        else:
            await self._table.disclaim(player, request.games)
        return await self.claims(visitor, request)

    async def import_deleted(self, game: str, player: str) -> None:
        await self._table.disclaim(player, [game])

    async def _own_import(self, player: str, game: str) -> Ended:
        records = await self._logs.read(game)
        header = read_header(game, records)
        if header.owner != player or not header.rules.imported:
            text = Text("insights.not_own_import", "You can only claim a replay that you imported.")
            raise Refusal("forbidden", text)
        level = "beginner" if header.size == _OTHER_PROGRAMS_BEGINNER else header.level
        return Ended(unpack_event(records[-1]).at, game, level)
