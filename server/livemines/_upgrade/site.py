"""Moderation, imports, schedules, and the documents that had yet to be archived."""

import json
from functools import partial

from sqlalchemy import select

from .._archive.rows import Put, put_rows
from .._archive.schema.games import documents, imports
from .._archive.schema.moderation import (
    audit,
    blocklist,
    cleared_results,
    closed_addresses,
    reports,
)
from .._archive.schema.players import players
from .._archive.schema.races import race_schedules
from .._players.addresses import keyed
from .source import Reader, Rows, Source

_DOCUMENTS = "race", "race-round"


async def copy_site(source: Source) -> None:
    readers: dict[str, Reader] = {
        "reports": _reports,
        "cleared-results": _cleared,
        "audit": _audit,
        "blocklist": _blocklist,
        "closed-address": _closed,
        "imports": _imports,
        "race-schedules": _schedules,
    }
    await source.copy(readers)
    async for keys in source.keys(*_DOCUMENTS):
        puts = [
            Put(
                documents,
                {"kind": kind, "id": name, "kept_since": source.now, "body": body.decode()},
            )
            for key, kind, name in keys
            if (body := await source.get("GET", key))
        ]
        await source.write(partial(put_rows, puts=puts))


async def _reports(source: Source, key: str, _: str) -> Rows:
    rows = []
    for report, at in (await source.scores(key)).items():
        reporter, player, game = report.split(" ")
        if names := await source.database.read(select(players.c.name).filter_by(id=player)):
            row = {"reporter": reporter, "player": player, "about": game, "at": at}
            rows.append(
                (reports, row | {"kind": "result" if game else "name", "name": names[0].name})
            )
    return rows


async def _cleared(source: Source, key: str, _: str) -> Rows:
    return [(cleared_results, {"game": game}) for game in await source.texts("SMEMBERS", key)]


async def _audit(source: Source, key: str, _: str) -> Rows:
    entries = map(json.loads, reversed(await source.texts("LRANGE", key, 0, -1)))
    left_out = {"by": None, "player": None, "detail": ""}
    return [
        (audit, left_out | it | {"id": f"{it['at']:013} {n:05}"}) for n, it in enumerate(entries)
    ]


async def _blocklist(source: Source, key: str, _: str) -> Rows:
    edits = (await source.fields(key)).items()
    return [(blocklist, {"word": word, "blocked": blocked == "1"}) for word, blocked in edits]


async def _closed(source: Source, key: str, plain: str) -> Rows:
    address, bans = keyed(source.address_key, plain), (await source.scores(key)).items()
    return [(closed_addresses, {"address": address, "player": it, "until": at}) for it, at in bans]


async def _imports(source: Source, key: str, player: str) -> Rows:
    """They were listed by when they expire, which gives their order."""
    entries = [it.split() for it in await source.texts("ZREVRANGE", key, 0, -1)] if player else []
    return [
        (imports, {"player": player, "game": game, "at": source.now - age, "bytes": int(size)})
        for age, (game, size) in enumerate(entries)
    ]


async def _schedules(source: Source, key: str, _: str) -> Rows:
    return [(race_schedules, json.loads(it)) for it in await source.texts("HVALS", key)]
