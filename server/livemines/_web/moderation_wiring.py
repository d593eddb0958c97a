"""The parts of `_moderation`, put together in one way for nodes and for `livemines admin`."""

from .._jobs.runner import JobRunner
from .._jobs.solver_pool import Pool
from .._moderation.cases import CaseFinder
from .._moderation.moderation import Moderation
from .._players.account_changes import AccountChanges
from .._rankings.reindexing import Reindexing
from .._replays.pointer_store import PointerStore
from .club_wiring import wire_departures
from .stores import Stores


def wire_account_changes(stores: Stores, jobs: JobRunner) -> AccountChanges:
    changes = AccountChanges(stores.players, stores.notices, jobs, stores.clock)
    changes.effects.append(Reindexing(stores.redis, stores.database).sync_account)
    changes.effects.append(wire_departures(stores, jobs).sync_account)
    return changes


def wire_moderation(
    stores: Stores, changes: AccountChanges, paths: PointerStore, pool: Pool
) -> tuple[Moderation, CaseFinder]:
    players, logs = stores.players, stores.logs
    moderation = Moderation(players, changes, logs, stores.history, stores.ratings, stores.clock)
    finder = CaseFinder(players, logs, stores.ranking_reader, moderation.reports, paths.path, pool)
    return moderation, finder
