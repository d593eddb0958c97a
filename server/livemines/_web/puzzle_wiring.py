"""Puzzles, given the parts that they use."""

from .._games.secrecy import Secrecy
from .._jobs.solver_pool import Solvers
from .._players.personal_data import DataHolder
from .._puzzles.mistakes import Mistakes
from .._puzzles.puzzles import Puzzles
from .._puzzles.records import PuzzleRecords
from .._puzzles.rush import Rush
from .._puzzles.rush_ranking import RushRankings
from .._puzzles.supply import Supply
from .stores import Stores


def wire_puzzles(
    stores: Stores, solvers: Solvers, secrecy: Secrecy, holders: list[DataHolder]
) -> list[object]:
    """Gives the subjects that have handlers, and adds one to `holders`."""
    database, clock = stores.database, stores.clock
    supply = Supply(database, solvers.puzzles, solvers.coaching)
    mistakes = Mistakes(database, stores.history, secrecy, solvers.puzzles, clock)
    holders.append(records := PuzzleRecords(database, clock))
    return [
        Puzzles(database, supply, mistakes, solvers.coaching, clock),
        Rush(database, supply, stores.players, clock),
        RushRankings(database, clock),
        records,
    ]
