"""Clubs, given the parts that they use."""

from .._clubs.boards import ClubBoards
from .._clubs.calls import Calls
from .._clubs.departures import Departures
from .._clubs.history import ClubHistory
from .._clubs.membership import Membership
from .._clubs.pages import ClubPages
from .._clubs.store import ClubStore
from .._clubs.weeks import Weeks
from .._games.attempt_table import AttemptTable
from .._games.attempts import Attempts
from .._games.dealer import Dealer
from .._games.watching import Watching
from .._jobs.runner import JobRunner
from .._players.name_rules import NameRules
from .._players.roster import Roster
from .stores import Stores


def wire_departures(stores: Stores, jobs: JobRunner) -> Departures:
    """`livemines admin` needs these too, since a ban can change a club's owner."""
    database = stores.database
    return Departures(ClubStore(database), AttemptTable(database), stores.players, jobs)


class ClubWiring:
    def __init__(
        self,
        stores: Stores,
        jobs: JobRunner,
        attempts: Attempts,
        dealer: Dealer,
        watching: Watching,
        roster: Roster,
        rules: NameRules,
    ) -> None:
        players, clock, table = stores.players, stores.clock, attempts.table
        store, weeks = ClubStore(stores.database), Weeks(attempts)
        self.calls = calls = Calls(store, stores.races, roster, stores.caller, stores.pubsub)
        self.departures = departures = wire_departures(stores, jobs)
        pages = ClubPages(store, weeks, table, calls, players, stores.activity, clock)
        self.handlers = (
            pages,
            calls,
            Membership(store, pages, departures, players, rules, clock),
            ClubBoards(store, weeks, attempts, dealer, watching, clock),
            ClubHistory(store, weeks, table, players, clock),
        )
