"""A game's row in `results`, for each of its players."""

from typing import Any

from pydantic import BaseModel

from _livemines_core.calendar import day_of
from _livemines_core.game import Game
from _livemines_core.modes import RULES, Mode
from _livemines_core.protocol.games import Result
from _livemines_core.protocol.rankings import PastGame
from _livemines_core.sorts import Sort, flags_of
from _livemines_core.stats import per_second
from _livemines_core.text import Text
from _livemines_core.visibility import embargo_of, is_listed

REMOVED = Text("unranked.removed", "The server's operator removed this result.")
_DAY_ENDED = Text("unranked.day_ended", "The day of this board had ended.")
_UNFAIR = "unranked.helped", "unranked.too_fast", REMOVED.key


class ResultRow(BaseModel):
    """It waits in Redis as JSON, so this is a stored format."""

    player: str
    game: str
    bot: bool
    level: str
    sort: Sort
    mode: Mode
    status: str
    listed: bool
    fair: bool = False
    ranked: bool = False
    no_flag: bool = False
    started_at: int
    ended_at: int
    time_ms: int = 0
    clock_ms: int | None = None
    progress: float = 0
    bbbv: int | None = None
    bbbv_per_second: float | None = None
    efficiency: float | None = None
    details: dict[str, Any] | None = None


def is_counted(mode: Mode, level: str) -> bool:
    return RULES[mode].counted and level != "custom"


def is_fair(unranked_key: str | None) -> bool:
    """Whether a win that is unranked for this reason still counts in a streak."""
    return unranked_key not in _UNFAIR


def details_of(unranked: Text) -> dict[str, Any]:
    return {"unranked": str(unranked), "unranked_phrase": unranked.phrase().model_dump()}


def given_up(game: Game) -> ResultRow:
    """The row that a game in play gets if its player leaves it for another."""
    header, began = game.facts.header, game.facts.started_at or game.at
    return ResultRow(
        player=header.owner,
        game=header.id,
        bot=header.bot,
        level=header.level,
        sort=header.sort,
        mode=header.mode,
        status="given_up",
        listed=is_listed(game),
        started_at=began,
        ended_at=began,
    )


def note_lateness(game: Game, result: Result) -> None:
    day = game.facts.header.day
    if game.status == "won" and not result.unranked and day and day != day_of(game.at):
        result.unrank(_DAY_ENDED)


def rows_of(game: Game, result: Result) -> list[ResultRow]:
    facts, row, phrase = game.facts, given_up(game), result.unranked_phrase
    row.status, row.ended_at = game.status, facts.ended_at or game.at
    row.fair = game.status == "won" and is_fair(phrase.key if phrase else None)
    row.ranked, row.no_flag = game.status == "won" and not phrase, result.no_flag
    row.time_ms, row.clock_ms = result.elapsed_ms, result.time_ms
    row.progress = round(game.progress, 4)
    row.details = result.model_dump(include={"unranked", "unranked_phrase"}) if phrase else None
    # They would tell of a board that others have yet to play. A daily's are held back when read.
    is_secret = facts.sealed or (embargo_of(facts.header) and row.mode != "daily")
    if not is_secret and result.bbbv_cleared is not None:
        row.bbbv, row.efficiency = result.bbbv, result.efficiency
        row.bbbv_per_second = per_second(result.bbbv_cleared, row.time_ms)
    return [row.model_copy(update={"player": player}) for player in facts.players]


def past_game(row: Any, *, secret_board: bool) -> PastGame:
    fields = dict(row._mapping) | flags_of(row.sort) | (row.details or {})
    past = PastGame(**fields, counted=is_counted(row.mode, row.level))
    if secret_board:
        past.bbbv = past.bbbv_per_second = past.efficiency = None
    return past
