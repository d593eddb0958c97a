"""The parts of `_moderation`, put together in one way for nodes and for `livemines admin`."""

from .._jobs.runner import JobRunner
from .._jobs.solver_pool import Pool
from .._moderation.cases import CaseFinder
from .._moderation.moderation import Moderation
from .._players.account_changes import AFTER_UNBAN, AccountChanges
from .._rankings.reader import RankingReader
from .._rankings.reinstating import Reinstating
from .._rankings.results import Results
from .._replays.pointer_store import PointerStore
from .stores import Stores


def wire_moderation(
    stores: Stores, jobs: JobRunner, changes: AccountChanges, paths: PointerStore, pool: Pool
) -> tuple[Moderation, CaseFinder]:
    players, logs, rankings, clock = stores.players, stores.logs, stores.rankings, stores.clock
    results = Results(rankings, stores.history, players, logs, clock)
    jobs.register(AFTER_UNBAN, Reinstating(results, stores.history, players, logs, clock).run)
    moderation = Moderation(stores.redis, players, changes, logs, rankings, results, stores.ratings)
    reader = RankingReader(rankings, players, clock)
    return moderation, CaseFinder(players, logs, reader, moderation.reports, paths.path, pool)
