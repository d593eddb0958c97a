"""Each player's ended games, and the running totals of their solo ones."""

import json
from collections import Counter

from _livemines_core.modes import RULES
from _livemines_core.protocol.rankings import PastGame

from .._players.store import player_key
from .._redis.caller import Caller
from .._redis.keys import FORMAT, spread

LONGEST = 1000


def _keys(player: str) -> list[str]:
    return [spread(kind, player) for kind in ("history", "history-order", "totals")]


def totals_name(level: str, no_guess: bool) -> str:
    return f"{level}:{'no-guess' if no_guess else 'classic'}"


class History:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def record(self, player: str, past: PastGame) -> bool:
        """Note a game once, however often this runs. Gives whether it was the player's first."""
        counted = RULES[past.mode].counted and past.level != "custom"
        first = await self._caller.call(
            "record_game",
            [player_key(player), *_keys(player)],
            past.game,
            past.ended_at,
            json.dumps({"format": FORMAT, **past.model_dump(exclude_none=True)}),
            totals_name(past.level, past.no_guess) if counted else "",
            past.status == "won",
            LONGEST,
        )
        return bool(first)

    async def page(self, player: str, offset: int, limit: int) -> tuple[int, list[PastGame]]:
        entries, order, _ = _keys(player)
        total, games = await self._caller.run(
            ("ZCARD", order), ("ZREVRANGE", order, offset, offset + limit - 1)
        )
        found = await self._caller.get("HMGET", entries, *games) if games else []
        return total, [PastGame.model_validate_json(entry) for entry in found if entry]

    async def totals(self, player: str) -> Counter[str]:
        flat = await self._caller.get("HGETALL", _keys(player)[2])
        return Counter({k.decode(): int(v) for k, v in zip(flat[::2], flat[1::2], strict=True)})

    async def delete(self, player: str) -> None:
        await self._caller.run(*(("DEL", key) for key in _keys(player)))
