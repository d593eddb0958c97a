"""Ended games written straight into Redis, for more of them than there is time to play."""

from collections.abc import Iterable
from random import Random
from time import time
from typing import NamedTuple

from _livemines_core.deal import deal
from _livemines_core.events import Event, Header, Kind
from _livemines_core.levels import LEVELS, RankedLevel
from livemines._games.logs import ENDING, log_keys
from livemines._jobs.queue import enqueue
from livemines._redis.ids import new_id

from .lab import Database

_FIRST_CLICK = 3, 3


class Win(NamedTuple):
    level: RankedLevel
    events: list[Event]  # Timed from 0.


def human_win(level: RankedLevel, seed: int) -> Win:
    """Uneven times, and cells in no order at all, which compresses worse than a person's play."""
    chance = Random(seed)
    layout = deal(LEVELS[level], *_FIRST_CLICK, chance)
    grid, at = layout.grid, 0
    covered = grid.everything ^ layout.flood(grid.cell(*_FIRST_CLICK), grid.everything)
    events = [Event(Kind.REVEAL, at, 0, *_FIRST_CLICK, layout.bitmap())]
    points = grid.points(covered)
    chance.shuffle(points)
    for point in points:
        if (cell := grid.cell(*point)) & covered and covered & layout.safe:
            if cell & layout.mines and chance.random() < 0.5:
                continue
            at += int(chance.lognormvariate(5.8, 0.8))
            events.append(Event(Kind.FLAG if cell & layout.mines else Kind.REVEAL, at, 0, *point))
            covered ^= cell if cell & layout.mines else layout.flood(cell, covered)
    return Win(level, events)


def write_logs(database: Database, wins: Iterable[tuple[str, Win]], ago_ms: int = 0) -> list[str]:
    """Each win is a bot's, and comes with its id. Gives the games' ids."""
    games, pipeline = [], database.client.pipeline(transaction=False)
    for player, (level, events) in wins:
        began = int(time() * 1000) - ago_ms - events[-1].at
        fields = {"owner": player, "bot": True, "level": level, "size": LEVELS[level]}
        header = Header.model_validate({"format": 1, "id": new_id(), "created_at": began} | fields)
        records = (Event(e.kind, began + e.at, *e[2:]).pack() for e in events)
        pipeline.rpush(log_keys(header.id).log, header.pack(), *records)
        games.append(header.id)
    pipeline.execute()
    return games


def queue_endings(database: Database, games: Iterable[str]) -> None:
    pipeline = database.client.pipeline(transaction=False)
    for game in games:
        for command in enqueue(ENDING, game, int(time() * 1000)):
            pipeline.execute_command(*command)
    pipeline.execute()


def plant(database: Database, wins: Iterable[tuple[str, Win]], ago_ms: int = 0) -> list[str]:
    queue_endings(database, games := write_logs(database, wins, ago_ms))
    return games
