"""Insights on 100 expert games: the first time, again, and what ten at once cost a move."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from tests.support.planted_games import plant_script
from tests.support.scripted_player import ScriptedGame

from ..figure import Figure, Spoiled, at_most, duration, percentile, under
from ..lab import Database, Lab, Server
from ..load import drive, players, stagger
from ..wire import Wire, timed

_GAMES = 100
_DIFFERENT = 25  # Scripting a game takes longer than analysing it, so each is stored four times.
_ANALYSES = 10
_PLAYERS = 200
_PER_SECOND = 4
_SECONDS = 10
_ASKS = 30


async def hundred_games(lab: Lab) -> AsyncIterator[Figure]:
    # Most are wins, which are the longest. The others end in a slip, and so are played on.
    scripts = [
        ScriptedGame(seed, "wasted" if seed % 5 else "slip", lucky=True)
        for seed in range(_DIFFERENT)
    ]
    database = await lab.redis()
    node = await lab.node(database)
    alone, *others = [await _veteran(lab, node, database, scripts) for _ in range(1 + _ANALYSES)]

    began = perf_counter()
    answers = await _until_complete(alone)
    first = perf_counter() - began
    what = f"Insights on {_GAMES} expert games, the first time"
    yield Figure(what, f"{duration(first)}, in {answers} answers", goal="< 10 s", met=first < 10)
    again, history = [], []
    for _ in range(_ASKS):
        again.append(await timed(_until_complete(alone)))
        history.append(await timed(alone.ask("history", "history", player=alone.player)))
    yield under(0.1, "↳ again", median(again), "a page of history", median(history))

    playing = await players(lab, node, database, _PLAYERS)
    await stagger(playing, 120)
    without = await drive(playing, _SECONDS / 2, _PER_SECOND)
    analyses = asyncio.gather(*map(_until_complete, others))
    beside = await drive(playing, _SECONDS, _PER_SECOND)
    if analyses.done():
        raise Spoiled("The analyses ended before the moves did.")
    await analyses
    without += await drive(playing, _SECONDS / 2, _PER_SECOND)
    slow, usual = percentile(beside, 99), percentile(without, 99)
    what = f"↳ a move's p99 beside {_ANALYSES} such analyses"
    yield at_most(1.5, what, duration(slow), f"without: {duration(usual)}", slow / usual)


async def _veteran(lab: Lab, node: Server, database: Database, scripts: list[ScriptedGame]) -> Wire:
    wire = await lab.guest(node)
    for number in range(_GAMES):
        plant_script(database.client, wire.player, scripts[number % len(scripts)])
    while (await wire.ask("history", "history", player=wire.player))["total"] < _GAMES:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return wire


async def _until_complete(wire: Wire) -> int:
    """Gives how many answers that took."""
    answers = 1
    while not (answer := await wire.ask("insights", "insights", level="expert"))["complete"]:
        answers += 1
    if answer["games"] != _GAMES:
        raise Spoiled(f"Only {answer['games']} games were analysed.")
    return answers
