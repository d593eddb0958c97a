"""The figures of an ended game."""

from .fairness import why_never_ranked, why_unbelievable
from .game import Game
from .protocol.games import Result
from .stats import Difficulty, difficulty, per_second


def result_of(game: Game, board: Difficulty | None = None) -> Result:
    facts = game.facts
    result = Result(
        time_ms=game.clock_ms,
        elapsed_ms=game.elapsed_at(game.at),
        clicks=sum(game.counts),
        no_flag=not facts.flagged,
    )
    won = game.status == "won"
    if won:
        result.unrank(why_never_ranked(game))
    if facts.layout is None or (facts.sealed and not won):
        return result
    board = board or difficulty(facts.layout, game.opened)
    result.bbbv = board.bbbv
    result.bbbv_cleared = board.cleared
    result.bbbv_per_second = per_second(board.cleared, result.time_ms)
    result.efficiency = board.cleared / result.clicks if result.clicks else None
    if won and not result.unranked:
        result.unrank(
            why_unbelievable(
                facts.header.level, board.bbbv, result.elapsed_ms, bot=facts.header.bot
            )
        )
    return result
