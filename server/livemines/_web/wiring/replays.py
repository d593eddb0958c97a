"""Replays, pointers and replay files."""

from typing import NamedTuple

from fastapi import Request

from ..._players.identity import Identity
from ..._replays.file_routes import FileRoutes
from ..._replays.import_quotas import ImportQuotas
from ..._replays.imports import ImportedGames
from ..._replays.pointer_store import PointerStore
from ..._replays.pointers import PointerRequests
from ..._replays.replays import Replays
from .games import Games
from .parts import Parts


class ReplayParts(NamedTuple):
    paths: PointerStore
    pointers: PointerRequests
    imports: ImportedGames
    quotas: ImportQuotas


def wire_replays(parts: Parts, games: Games, identity: Identity) -> ReplayParts:
    stores, limits, pool = parts.stores, parts.limits, parts.solvers.files
    redis, logs, players = stores.redis, stores.logs, stores.players
    paths = PointerStore(redis, logs, parts.jobs, pool, stores.pointers)
    pointers = PointerRequests(paths, games.live, games.secrecy, stores.clock)
    quotas = ImportQuotas(redis, players, parts.settings)
    deletions = logs.table.delete, stores.pointers.delete
    imports = ImportedGames(redis, logs, players, paths, quotas, pool, deletions)

    def admit(request: Request) -> str:
        limits.replay_file(address := limits.client_of(request))
        return address

    files = FileRoutes(
        imports, paths, games.secrecy, identity, players, pool, admit, limits.uploading
    )
    games.services.endings.effects.append(paths)
    parts.attachments.append(paths)
    parts.add(Replays(games.secrecy, players, stores.rankings), pointers, imports)
    parts.routers.append(files.router)
    return ReplayParts(paths, pointers, imports, quotas)
