"""Each player's ended games, and the running totals of their solo ones."""

import json
from collections import Counter

from _livemines_core.events import Header
from _livemines_core.levels import LEVELS
from _livemines_core.modes import RULES
from _livemines_core.protocol.rankings import PastGame
from _livemines_core.stats import per_second

from .._players.store import player_key
from .._redis.caller import Caller
from .._redis.keys import FORMAT, spread
from .._redis.retention import Retention

LONGEST = 1000
_KINDS = ("history", "history-order", "totals", "history-unlisted", "streaks", "given-up")
_MOST_UNTOUCHED = 4


def _keys(player: str) -> list[str]:
    return [player_key(player), *(spread(kind, player) for kind in _KINDS)]


def _open_games_key(player: str, level: str) -> str:
    return spread(f"open-games:{level}", player)


def totals_name(level: str, no_guess: bool) -> str:
    return f"{level}:{'no-guess' if no_guess else 'classic'}"


def is_counted(game: Header | PastGame) -> bool:
    return RULES[game.mode].counted and game.level != "custom"


class History:
    def __init__(self, caller: Caller, retention: Retention) -> None:
        self._caller = caller
        self._unfinished_ms = retention.unfinished_ms

    async def record(self, player: str, past: PastGame, *, public: bool) -> None:
        """Note a game once, however often this runs."""
        await self._caller.call(
            "record_game",
            _keys(player),
            past.game,
            past.ended_at,
            json.dumps({"format": FORMAT, **past.model_dump(exclude_none=True)}),
            totals_name(past.level, past.no_guess) if is_counted(past) else "",
            past.status == "won",
            public,
            LONGEST,
        )

    async def open_games(self, player: str, level: str) -> list[str]:
        """The player's counted games at a level that have not been given up, the oldest first."""
        games = await self._caller.get("LRANGE", _open_games_key(player, level), 0, -1)
        return [game.decode() for game in games]

    async def replace_open_games(self, header: Header, closed: list[str]) -> None:
        key = _open_games_key(header.owner, header.level)
        await self._caller.run_if_exists(
            player_key(header.owner),
            *(("LREM", key, 0, game) for game in closed),
            ("RPUSH", key, header.id),
            ("LTRIM", key, -_MOST_UNTOUCHED, -1),
            ("PEXPIRE", key, self._unfinished_ms),
        )

    async def give_up(self, header: Header, now: int) -> None:
        name = totals_name(header.level, header.no_guess)
        await self._caller.call(
            "give_up", _keys(header.owner), header.id, name, now, self._unfinished_ms
        )

    async def page(
        self, player: str, offset: int, limit: int, *, own: bool
    ) -> tuple[int, list[PastGame]]:
        total, entries = await self._caller.call("history_page", _keys(player), offset, limit, own)
        return total, list(map(_read_entry, entries))

    async def totals(self, player: str) -> Counter[str]:
        flat = await self._caller.get("HGETALL", spread("totals", player))
        return Counter({k.decode(): int(v) for k, v in zip(flat[::2], flat[1::2], strict=True)})

    async def delete(self, player: str) -> None:
        keys = [*_keys(player)[1:], *(_open_games_key(player, level) for level in LEVELS)]
        await self._caller.run(*(("DEL", key) for key in keys))


def _read_entry(entry: bytes) -> PastGame:
    past = PastGame.model_validate_json(entry)
    past.counted = is_counted(past)
    if past.clock_ms is None and past.status == "won" and past.bbbv:
        # An entry of format 1 has its speed by the personal clock.
        past.bbbv_per_second = per_second(past.bbbv, past.time_ms)
    return past
