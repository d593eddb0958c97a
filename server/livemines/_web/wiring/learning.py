"""The coach, Insights and puzzles."""

from ..._coach.coach import Coach
from ..._insights.claims import ImportClaims
from ..._insights.requests import InsightRequests
from ..._insights.table import InsightTable
from ..._puzzles.mistakes import Mistakes
from ..._puzzles.puzzles import Puzzles
from ..._puzzles.records import PuzzleRecords
from ..._puzzles.rush import Rush
from ..._puzzles.rush_ranking import RushRankings
from ..._puzzles.supply import Supply
from ..._replays.imports import ImportedGames
from .games import Games
from .parts import Parts


def wire_learning(parts: Parts, games: Games, imports: ImportedGames) -> None:
    stores, solvers, settings, secrecy = parts.stores, parts.solvers, parts.settings, games.secrecy
    database, history, clock = stores.database, stores.history, stores.clock
    analysed = InsightTable(database)
    claims = ImportClaims(analysed, stores.logs)
    imports.deletion_effects.append(claims.import_deleted)
    supply = Supply(database, solvers.puzzles, solvers.coaching)
    mistakes = Mistakes(database, history, secrecy, solvers.puzzles, clock)
    parts.add(
        Coach(games.live, secrecy, clock, solvers.coaching, settings),
        claims,
        InsightRequests(
            analysed, history, stores.logs, secrecy, solvers.analysis, settings.analysis_seconds
        ),
        Puzzles(database, supply, mistakes, solvers.coaching, clock),
        Rush(database, supply, stores.players, clock),
        RushRankings(database, clock),
        PuzzleRecords(database, clock),
    )
