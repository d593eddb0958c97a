"""Each player's ended games, and the running totals of their solo ones."""

import json
from collections import Counter
from typing import TYPE_CHECKING

from _livemines_core.career import Outcome
from _livemines_core.events import Header
from _livemines_core.levels import LEVELS
from _livemines_core.modes import RULES
from _livemines_core.protocol.rankings import PastGame
from _livemines_core.stats import per_second

from .._players.store import player_key
from .._redis.caller import Caller
from .._redis.keys import FORMAT, spread
from .._redis.retention import Retention

if TYPE_CHECKING:
    from .history_table import HistoryTable

ARCHIVING_HISTORY = "archive-history"
LONGEST = 1000  # In Redis. The archive has them all.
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
    def __init__(
        self, caller: Caller, retention: Retention, table: "HistoryTable | None" = None
    ) -> None:
        self._table = table
        self._caller = caller
        self._unfinished_ms = retention.unfinished_ms

    async def record(self, player: str, past: PastGame, *, public: bool) -> None:
        """Note a game once, however often this runs."""
        await self._caller.call(
            "record_game",
            _keys(player),
            past.game,
            past.ended_at,
            _written(past),
            totals_name(past.level, past.no_guess) if is_counted(past) else "",
            past.status == "won",
            public,
            LONGEST,
        )

    async def amend(self, player: str, past: PastGame, *, public: bool) -> None:
        """Replace the entry of a game that has been noted, wherever it is by now."""
        recent = await self._caller.call("amend_game", _keys(player), past.game, _written(past))
        if self._table and not recent:
            await self._table.write(player, past, public=public)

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
        self, player: str, offset: int, limit: int, *, own: bool, **only: object
    ) -> tuple[int, list[PastGame]]:
        """How many entries have the fields in `only`, and some of them, the latest first."""
        if not (only or await self._older(player)):
            keys = _keys(player)
            total, entries = await self._caller.call("history_page", keys, offset, limit, own)
            return total, list(map(_read_entry, entries))
        # Redis has entries that the archive has yet to get, and any of them may come before the
        # page. So the archive's part starts that many rows earlier, and the two are merged.
        recent, known = await self._recent(player, own, only)
        early, total = offset, 0
        older: list[PastGame] = []
        if table := await self._older(player):
            early = min(offset, len(recent))
            total, older = await table.page(
                player, offset - early, limit + early, own=own, without=known, only=only
            )
        for past in older:
            past.counted = is_counted(past)
        merged = sorted(recent + older, key=lambda past: (past.ended_at, past.game), reverse=True)
        return total + len(recent), merged[early : early + limit]

    async def outcomes(self, player: str, *, own: bool, **only: object) -> list[Outcome]:
        """Every entry that has the fields in `only`, the oldest first."""
        recent, known = await self._recent(player, own, only)
        found = [Outcome(*(getattr(past, name) for name in Outcome._fields)) for past in recent]
        if table := await self._older(player):
            found += await table.outcomes(player, own=own, without=known, only=only)
        return sorted(found)

    async def _older(self, player: str) -> "HistoryTable | None":
        """The archive, if it has entries that Redis lacks."""
        if self._table and await self._caller.call("has_older_history", _keys(player), LONGEST):
            return self._table
        return None

    async def _recent(
        self, player: str, own: bool, only: dict[str, object]
    ) -> tuple[list[PastGame], list[str]]:
        """Redis's entries that match, and the games of all its entries."""
        entries = await self.entries(player)
        visible = (past for past, public in entries if own or public)
        matching = [it for it in visible if all(getattr(it, k) == v for k, v in only.items())]
        return matching, [past.game for past, _ in entries]

    async def entry(self, player: str, game: str) -> PastGame | None:
        entry = await self._caller.get("HGET", spread("history", player), game)
        return _read_entry(entry) if entry else None

    async def entries(self, player: str) -> list[tuple[PastGame, bool]]:
        """All that Redis has, each with whether strangers may see it."""
        entries, unlisted = await self._caller.run(
            ("HVALS", spread("history", player)), ("SMEMBERS", spread("history-unlisted", player))
        )
        hidden = {game.decode() for game in unlisted}
        return [(past, past.game not in hidden) for past in map(_read_entry, entries)]

    async def drop_archived(self, player: str, games: list[str]) -> None:
        keys = [*_keys(player), *(_open_games_key(player, level) for level in LEVELS)]
        await self._caller.call("drop_archived_history", keys, games, LONGEST, len(LEVELS))

    async def totals(self, player: str) -> Counter[str]:
        flat = await self._caller.get("HGETALL", spread("totals", player))
        return Counter({k.decode(): int(v) for k, v in zip(flat[::2], flat[1::2], strict=True)})

    async def delete(self, player: str) -> None:
        keys = [*_keys(player)[1:], *(_open_games_key(player, level) for level in LEVELS)]
        await self._caller.run(*(("DEL", key) for key in keys))


def _written(past: PastGame) -> str:
    return json.dumps({"format": FORMAT, **past.model_dump(exclude_none=True)})


def _read_entry(entry: bytes) -> PastGame:
    past = PastGame.model_validate_json(entry)
    past.counted = is_counted(past)
    if past.clock_ms is None and past.status == "won" and past.bbbv:
        # An entry of format 1 has its speed by the personal clock.
        past.bbbv_per_second = per_second(past.bbbv, past.time_ms)
    return past
