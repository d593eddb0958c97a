"""Clubs."""

from ..._clubs.boards import ClubBoards
from ..._clubs.calls import Calls
from ..._clubs.departures import Departures
from ..._clubs.history import ClubHistory
from ..._clubs.membership import Membership
from ..._clubs.pages import ClubPages
from ..._clubs.store import ClubStore
from ..._clubs.weeks import Weeks
from ..._games.attempt_table import AttemptTable
from ..._jobs.runner import JobRunner
from ..stores import Stores
from .games import Games
from .parts import Parts
from .people import People


def wire_departures(stores: Stores, jobs: JobRunner) -> Departures:
    """`livemines admin` needs these too, since a ban can change a club's owner."""
    database = stores.database
    return Departures(ClubStore(database), AttemptTable(database), stores.players, jobs)


def wire_clubs(parts: Parts, games: Games, people: People) -> None:
    stores, attempts = parts.stores, games.attempts
    players, clock = stores.players, stores.clock
    store, weeks = ClubStore(stores.database), Weeks(attempts)
    calls = Calls(store, stores.races, people.roster, stores.caller, stores.pubsub)
    departures = wire_departures(stores, parts.jobs)
    pages = ClubPages(store, weeks, attempts.table, calls, players, stores.activity, clock)
    parts.starting.append(calls.start)
    parts.add(
        pages,
        calls,
        departures,
        Membership(store, pages, departures, players, people.name_rules, clock),
        ClubBoards(store, weeks, attempts, games.services.dealer, games.watching, clock),
        ClubHistory(store, weeks, attempts.table, players, clock),
    )
