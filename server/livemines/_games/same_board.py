"""The header's fields for a game whose mines are known."""

from typing import Any

from _livemines_core.layout import Layout

from .reader import Log, steps_of


async def same_board(log: Log) -> dict[str, Any]:
    """The header's fields for playing an ended game's board again, with its first reveal open."""
    original, layout = log.game.facts.header, log.game.facts.layout
    assert layout
    start = original.start or await _first_opening(log, layout)
    return {"level": original.level, "mode": "practice", "start": start, **known_board(layout)}


def known_board(layout: Layout) -> dict[str, Any]:
    return {"size": layout.size, "bitmap": layout.bitmap().hex()}


async def _first_opening(log: Log, layout: Layout) -> tuple[int, int] | None:
    """Where the game began, if opening that leaves a game to play."""
    async for event, game in steps_of(log):
        if game.opened:
            x, y = event.x, event.y
            opened = layout.flood(layout.grid.cell(x, y), layout.grid.everything)
            return None if opened & layout.mines or opened == layout.safe else (x, y)
    return None
