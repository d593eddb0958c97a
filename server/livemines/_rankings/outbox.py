"""Results on their way to the database, and the games that players may yet give up."""

from _livemines_core.game import Game
from _livemines_core.levels import LEVELS

from .._jobs.queue import enqueue, queue_key
from .._players.store import gone_key
from .._redis.client import Redis
from .._redis.keys import spread, tag_for
from .result_rows import ResultRow, given_up, is_counted

STORE_RESULTS = "store_results"


def _outbox_key(player: str) -> str:
    return spread("outbox", player)


def _open_game_key(player: str, level: str) -> str:
    return spread(f"open-game:{level}", player)


def _keys(player: str, level: str) -> tuple[str, ...]:
    queue = queue_key(STORE_RESULTS, tag_for(player))
    return _outbox_key(player), queue, gone_key(player), _open_game_key(player, level)


class Outbox:
    def __init__(self, redis: Redis) -> None:
        self._caller = redis.caller
        self._clock = redis.clock
        self._lifetime_ms = redis.retention.unfinished_ms

    async def post(self, row: ResultRow) -> None:
        queueing = enqueue(STORE_RESULTS, row.player, self._clock.now())
        keys = _keys(row.player, row.level)
        await self._caller.call("post_result", keys, row.game, row.model_dump_json(), queueing)

    def note_start(self, game: Game) -> None:
        """For a game that has just been made, or begun. Either gives up the player's last one.

        Nothing waits for this, but it reaches Redis before what the player does next on this node.
        """
        header = game.facts.header
        if is_counted(header.mode, header.level):
            is_open = game.status != "ready" and not game.ended
            row = given_up(game).model_dump_json() if is_open else ""
            queueing = enqueue(STORE_RESULTS, header.owner, self._clock.now())
            operation = "open_game", 4, header.id, row, self._lifetime_ms, queueing
            self._caller.send(_keys(header.owner, header.level), operation, lambda reply: None)

    async def waiting(self, player: str) -> dict[bytes, ResultRow]:
        members = await self._caller.get("SMEMBERS", _outbox_key(player))
        return {member: ResultRow.model_validate_json(member) for member in members}

    async def done(self, player: str, members: list[bytes]) -> None:
        await self._caller.run(("SREM", _outbox_key(player), *members))

    async def is_empty(self, player: str) -> bool:
        return not await self._caller.get("EXISTS", _outbox_key(player))

    async def forget(self, player: str) -> None:
        keys = _outbox_key(player), *(_open_game_key(player, level) for level in LEVELS)
        await self._caller.run(*(("DEL", key) for key in keys))
