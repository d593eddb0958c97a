"""Results, from the best source that each has: its log, its history entry, or its ranking row."""

import json
from functools import partial
from typing import Any

from sqlalchemy import JSON, Connection, column, inspect, select, table, tuple_, update

from _livemines_core.events import FLAG, PAUSE, unpack_event
from _livemines_core.game import begin, fold
from _livemines_core.refusal import if_found
from _livemines_core.result import result_of
from _livemines_core.sorts import sort_of
from _livemines_core.stats import per_second
from _livemines_core.visibility import is_listed

from .._archive.schema.games import games
from .._archive.schema.players import players
from .._archive.schema.results import results
from .._games.log_packing import unpack_log
from .._games.logs import ARCHIVING, ENDING, read_header
from .._games.reader import game_of
from .._jobs.queue import enqueue
from .._rankings.outbox import Outbox
from .._rankings.result_rows import ResultRow, given_up, is_fair, note_lateness, rows_of
from .._rankings.result_table import remove_result
from .._redis.keys import central, spread
from .source import Rows, Source

_AT_ONCE = 500
_MS_PER_GAME = 4  # Old games are spread over time, so that today's endings do not wait behind them.
_ENTRY = "game", "level", "mode", "status", "ended_at", "time_ms", "clock_ms", "progress", "bbbv"
_COLUMNS = "player", "no_guess", "public", "bbbv_per_second", "efficiency", *_ENTRY
_HISTORY = table("history", *map(column, _COLUMNS), column("details", JSON))
_WINNERS = table(
    "winners", *map(column, ("series", "time_ms", "ended_at", "player", "game", "bbbv"))
)
# The first release stored only the English of a reason.
_REASONS = {
    "The coach helped": "unranked.helped",
    "Over ": "unranked.too_fast",
    "The server's operator removed": "unranked.removed",
}
_FOR_A_BAN = "The player is barred", "The player was banned"  # Now a ban only hides a win.


async def copy_results(source: Source) -> None:
    await source.copy({"game": _from_log})
    await source.copy({"history": _from_history})
    if await source.write(lambda connection: inspect(connection).has_table("history")):
        await _from_archive(source)
    await _from_rankings(source)
    await source.write(_mark_bots)
    for game in await source.texts("SMEMBERS", central("removed")):
        await source.write(partial(_remove, game=game))


def _row(row: ResultRow) -> tuple[Any, dict[str, Any]]:
    return results, row.model_dump()


async def _from_log(source: Source, key: str, identifier: str) -> Rows:
    """An ended game is also queued, for whatever else its ending may have missed."""
    if not (game := await if_found(game_of(identifier, await source.get("LRANGE", key, 0, -1)))):
        return []
    header = game.facts.header
    if game.ended:
        due = source.redis.clock.now() + source.count * _MS_PER_GAME
        job = enqueue(ARCHIVING if header.rules.imported else ENDING, identifier, due)
        await source.redis.caller.run(("PERSIST", key), *job, even_when_full=True)
        note_lateness(game, result := result_of(game))
        return [] if header.rules.imported else list(map(_row, rows_of(game, result)))
    if await source.get("ZSCORE", spread("given-up", header.owner), identifier):
        return [_row(given_up(game))]
    latest = await source.get("LINDEX", spread(f"open-games:{header.level}", header.owner), -1)
    if latest == identifier.encode():
        Outbox(source.redis).note_start(game)
    return []


async def _from_history(source: Source, key: str, player: str) -> Rows:
    unlisted = set(await source.texts("SMEMBERS", spread("history-unlisted", player)))
    entries = list(map(json.loads, await source.texts("HVALS", key)))
    logs = select(games.c.id, games.c.log).where(games.c.id.in_([it["game"] for it in entries]))
    packed = {row.id: row.log for row in await source.database.read(logs)}
    return [
        _row(
            _of_entry(
                it | {"player": player, "public": it["game"] not in unlisted},
                packed.get(it["game"]),
            )
        )
        for it in entries
    ]


async def _from_archive(source: Source) -> None:
    order, last = (_HISTORY.c.player, _HISTORY.c.ended_at, _HISTORY.c.game), ("", 0, "")
    entries = select(_HISTORY, games.c.log).outerjoin(games, games.c.id == _HISTORY.c.game)
    entries = entries.order_by(*order).limit(_AT_ONCE)
    while found := await source.database.read(entries.where(tuple_(*order) > last)):
        await source.add(
            _row(_of_entry(dict(it._mapping) | (it.details or {}), it.log)) for it in found
        )
        last = found[-1].player, found[-1].ended_at, found[-1].game
        source.note_progress(len(found))
    winners, last_game = select(_WINNERS).order_by(_WINNERS.c.game).limit(_AT_ONCE), ""
    while found := await source.database.read(winners.where(_WINNERS.c.game > last_game)):
        await _add_wins(source, [_of_winner(*row) for row in found])
        last_game = found[-1].game


def _of_entry(entry: dict[str, Any], packed_log: bytes | None) -> ResultRow:
    reason, won = entry.get("unranked") or "", entry["status"] == "won"
    reason = "" if reason.startswith(_FOR_A_BAN) else reason
    key = next((key for start, key in _REASONS.items() if reason.startswith(start)), None)
    row = ResultRow(
        **{name: entry.get(name) for name in ("player", "bbbv_per_second", "efficiency", *_ENTRY)},
        bot=False,
        sort=sort_of(no_guess=bool(entry["no_guess"]), hard=False),
        listed=entry["public"],
        fair=won and is_fair(key),
        ranked=won and not reason,
        started_at=entry["ended_at"] - entry["time_ms"],
        details={it: entry.get(it) for it in ("unranked", "unranked_phrase")} if reason else None,
    )
    if won and row.bbbv:  # The first release's speed went by the personal clock.
        row.bbbv_per_second = per_second(row.bbbv, row.time_ms)
    if packed_log and (won or row.mode != "solo"):
        # Moves are most of a fold's cost, and neither of these needs them.
        header = read_header(row.game, records := unpack_log(packed_log))
        others = (unpack_event(record) for record in records[1:] if record[0] >> 4 > PAUSE)
        row.listed = is_listed(fold(begin(header), others))
        row.no_flag = all(record[0] >> 4 != FLAG for record in records[1:])
    return row


async def _from_rankings(source: Source) -> None:
    """A best time may have outlasted both its log and its place in the history."""
    async for keys in source.keys("ranking"):
        wins = []
        for key, _, name in keys:
            match name.split(":"):
                case ["winners", *series]:
                    members = await source.texts("ZRANGE", key, 0, -1)
                    wins += [_of_winner(":".join(series), *it.split()) for it in members]
                case [_, sort, flags, period, level, _]:
                    series = [period.partition("-")[0], level, sort]
                    for member, time_ms in (await source.scores(key)).items():
                        wins.append(win := _of_winner(":".join(series), time_ms, *member.split()))
                        win.no_flag = flags == "no-flag"
        await _add_wins(source, wins)


def _of_winner(
    series: str, time_ms: Any, ended_at: Any, player: str, game: str, bbbv: Any
) -> ResultRow:
    span, level, sort = series.split(":")
    times = {"started_at": int(ended_at) - int(time_ms), "ended_at": ended_at, "time_ms": time_ms}
    return ResultRow.model_validate(
        {"player": player, "game": game, "level": level, "sort": sort, "bot": False, **times}
        | {"mode": "daily" if span == "daily" else "solo", "status": "won", "progress": 1}
        | {"listed": False, "fair": True, "ranked": True, "bbbv": bbbv}
        | {"bbbv_per_second": per_second(int(bbbv), int(time_ms))}
    )


async def _add_wins(source: Source, wins: list[ResultRow]) -> None:
    def complete(connection: Connection) -> None:
        for win in wins:
            row = update(results).filter_by(player=win.player, game=win.game)
            if win.no_flag:
                connection.execute(row.values(no_flag=True))
            if win.mode == "daily":
                connection.execute(row.values(bbbv=win.bbbv, bbbv_per_second=win.bbbv_per_second))

    await source.add(map(_row, wins))
    await source.write(complete)


def _mark_bots(connection: Connection) -> None:
    bots = select(players.c.id).filter_by(bot=True)
    connection.execute(update(results).where(results.c.player.in_(bots)).values(bot=True))


def _remove(connection: Connection, game: str) -> None:
    if player := connection.scalar(select(results.c.player).filter_by(game=game)):
        remove_result(connection, player, game)
