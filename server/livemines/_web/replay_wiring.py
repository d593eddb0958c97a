"""The parts of `_replays` that deal with pointers and files, put together for `Wiring`."""

from fastapi import Request

from .._games.live_games import LiveGames
from .._games.secrecy import Secrecy
from .._jobs.runner import JobRunner
from .._jobs.solver_pool import Pool
from .._players.identity import Identity
from .._replays.file_routes import FileRoutes
from .._replays.import_quotas import ImportQuotas
from .._replays.imports import ImportedGames
from .._replays.pointer_store import PointerStore
from .._replays.pointers import PointerRequests
from .._settings import Settings
from .limits import Limits
from .stores import Stores


class ReplayWiring:
    def __init__(
        self,
        stores: Stores,
        jobs: JobRunner,
        pool: Pool,
        live_games: LiveGames,
        secrecy: Secrecy,
        identity: Identity,
        limits: Limits,
        settings: Settings,
    ) -> None:
        redis, logs, players = stores.redis, stores.logs, stores.players
        self.paths = paths = PointerStore(redis, logs, jobs, pool, stores.pointers)
        self.pointers = PointerRequests(paths, live_games, secrecy, stores.clock)
        deletions = logs.table.delete, stores.pointers.delete
        self.quotas = quotas = ImportQuotas(redis, players, settings)
        self.imports = ImportedGames(redis, logs, players, paths, quotas, pool, deletions)

        def admit(request: Request) -> str:
            limits.replay_file(address := limits.client_of(request))
            return address

        self.router = FileRoutes(
            self.imports, paths, secrecy, identity, players, pool, admit, limits.uploading
        ).router
