"""Writing results, and keeping their totals. Each function is a part of a transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, select, tuple_, update

from _livemines_core.modes import RULES
from _livemines_core.sorts import Sort
from _livemines_core.totals import RATE_GAMES, Counted, Totals

from .._archive.rows import IDS, Put, put_rows
from .._archive.schema.results import removed_results, results, totals
from .._players.player_table import hold
from .result_rows import REMOVED, ResultRow, details_of, is_counted

TOTALS = TypeAdapter(Totals)
COUNTED = results.c.mode.in_([mode for mode, rules in RULES.items() if rules.counted])


class Kind(NamedTuple):
    """Whose totals, and of which games."""

    player: str
    level: str
    sort: Sort


_OF_GAMES = select(results).where(results.c.game.in_(IDS))
_TOTALS = select(*totals.c[*Kind._fields, "present"]).where(totals.c.player.in_(IDS))


def store_results(connection: Connection, rows: Collection[ResultRow]) -> dict[Kind, Totals]:
    """Each counts once, however often it comes. Gives the totals that they belong to."""
    hold(connection, {row.player for row in rows})
    known = connection.execute(_OF_GAMES, {"ids": [row.game for row in rows]})
    stored: dict[tuple[str, str], Any] = {(it.player, it.game): it for it in known}
    were_stored, new = set(stored), {}
    for row in rows:
        if _supersedes(row, stored.get(key := (row.player, row.game))):
            stored[key] = new[key] = row
    put_rows(connection, (Put(results, row.model_dump()) for row in new.values()))

    counted = [row for row in rows if is_counted(row.mode, row.level)]
    found = _read_totals(connection, {Kind(it.player, it.level, it.sort) for it in counted})
    added: defaultdict[Kind, list[Counted]] = defaultdict(list)
    for row in new.values():
        if is_counted(row.mode, row.level):
            counts = Counted._make(getattr(row, name) for name in Counted._fields)
            added[Kind(row.player, row.level, row.sort)].append(counts)
    puts = []
    for kind, games in added.items():
        games.sort()
        replaced = any((kind.player, game.game) in were_stored for game in games)
        if replaced or not found[kind].comes_before(games[0]):
            found[kind] = recount(connection, kind)
            continue
        for game in games:
            found[kind].add(game)
        puts.append(Put(totals, kind._asdict() | {"present": _written(found[kind])}))
    put_rows(connection, puts)
    return found


def recount(connection: Connection, kind: Kind, earlier: Totals | None = None) -> Totals:
    """Add up the totals afresh. A bot's older games are set aside, since their rows will go."""
    kept = connection.scalar(select(totals.c.earlier).filter_by(**kind._asdict()))
    earlier = earlier or TOTALS.validate_json(kept or "{}")
    order = results.c.started_at, results.c.game
    query = select(results.c.bot, *results.c[Counted._fields]).filter_by(**kind._asdict())
    if earlier.latest:
        query = query.where(tuple_(*order) > earlier.latest[:2])
    rows = connection.execute(query.where(COUNTED)).all()
    games = sorted(Counted._make(row[1:]) for row in rows)
    set_aside = max(0, len(games) - RATE_GAMES) if rows and rows[0].bot else 0
    _add(earlier, games[:set_aside])
    present = _add(TOTALS.validate_json(_written(earlier)), games[set_aside:])
    row = {"earlier": _written(earlier), "present": _written(present)}
    put_rows(connection, [Put(totals, kind._asdict() | row)])
    return present


def remove_result(connection: Connection, player: str, game: str) -> None:
    removal = update(results).filter_by(player=player, game=game)
    removal = removal.values(ranked=False, fair=False, details=details_of(REMOVED))
    row = connection.execute(removal.returning(results)).one()
    put_rows(connection, [Put(removed_results, {"player": player, "game": game})])
    if is_counted(row.mode, row.level):
        recount(connection, Kind(player, row.level, row.sort))


def totals_of(connection: Connection, players: Collection[str]) -> dict[Kind, Totals]:
    rows = connection.execute(_TOTALS, {"ids": list(players)})
    return {Kind(*row[:3]): TOTALS.validate_json(row.present) for row in rows}


def _read_totals(connection: Connection, kinds: set[Kind]) -> dict[Kind, Totals]:
    found = totals_of(connection, {kind.player for kind in kinds}) if kinds else {}
    return {kind: found.get(kind) or Totals() for kind in kinds}


def _supersedes(row: ResultRow, stored: Any) -> bool:
    """A game ends once. Only a give-up is replaced, and a racer's row when it is unsealed."""
    if stored is None:
        return True
    if stored.status == "given_up":
        return row.status != "given_up"
    return stored.ended_at == row.ended_at and stored.bbbv is None and row.mode == "race"


def _add(sums: Totals, games: Iterable[Counted]) -> Totals:
    for game in games:
        sums.add(game)
    return sums


def _written(sums: Totals) -> str:
    return TOTALS.dump_json(sums, exclude_defaults=True).decode()
