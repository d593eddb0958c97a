"""Solving a puzzle from only what the server sent."""

from _livemines_core.coach.hint import advise


def right_and_wrong(puzzle):
    """A certainly safe cell, and a covered one that is not."""
    safe = advise(rows := puzzle["rows"], puzzle["mines"]).safe
    covered = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    return safe[0], next(cell for cell in covered if cell not in safe)


def cell(puzzle, right):
    x, y = right_and_wrong(puzzle)[not right]
    return {"x": x, "y": y}


async def answer(wire, puzzle, right=True, **more):
    return await wire.ask("answer_puzzle", puzzle=puzzle["puzzle"], **cell(puzzle, right), **more)


async def answer_rush(wire, run, right=True):
    return await wire.ask("answer_rush", rush=run["rush"], n=run["n"], **cell(run["board"], right))
