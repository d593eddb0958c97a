"""Moderation, put together in one way for nodes and for `livemines admin`."""

from ..._jobs.runner import JobRunner
from ..._jobs.solver_pool import Pool
from ..._moderation.cases import CaseFinder
from ..._moderation.moderation import Moderation
from ..._moderation.requests import ModerationRequests
from ..._players.account_changes import AccountChanges
from ..._rankings.reindexing import Reindexing
from ..._replays.pointer_store import PointerStore
from ..stores import Stores
from .clubs import wire_departures
from .games import Games
from .parts import Parts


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


def wire_moderators(
    parts: Parts, games: Games, changes: AccountChanges, paths: PointerStore
) -> None:
    stores = parts.stores
    moderation, cases = wire_moderation(stores, changes, paths, parts.solvers.background)
    parts.add(ModerationRequests(moderation, cases, stores.players, games.secrecy, stores.clock))
