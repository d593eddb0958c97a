"""The slow, obvious way to solve a position. It shares no code with the coach."""

from itertools import combinations, product
from random import Random


def cells(rows, characters):
    return [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in characters]


def around(cell):
    return {(cell[0] + dx, cell[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2)} - {cell}


def arrangements(rows, total=None, numbers=None, known=()):
    """Every set of mines that fits these numbers, the known mines and the total, if given."""
    covered = set(cells(rows, "#F"))
    numbers = cells(rows, "012345678") if numbers is None else numbers
    found, decided = [frozenset(known)], set(known)
    for x, y in numbers:
        near = around((x, y)) & covered
        found = _extend(found, near - decided, int(rows[y][x]), near)
        decided |= near
    if total is None:
        return found, decided
    return _extend(found, covered - decided, total, covered), covered


def _extend(found, free, count, counted):
    return [
        mines.union(more)
        for mines in found
        if (missing := count - len(mines & counted)) >= 0
        for more in combinations(free, missing)
    ]


def certain(rows, total=None, numbers=None, known=()):
    """The safe cells and the mines that follow."""
    found, decided = arrangements(rows, total, numbers, known)
    assert found
    return decided.difference(*found), set(frozenset.intersection(*found))


def picture(width, height, mines, opened):
    return [
        "".join(str(len(around((x, y)) & mines)) if (x, y) in opened else "#" for x in range(width))
        for y in range(height)
    ]


def random_position(seed):
    """Rows and a mine count. Some are played until they are hard, and some are just scattered."""
    random = Random(seed)
    width, height = random.choice([(4, 4), (5, 4), (6, 3), (3, 6), (9, 2), (12, 1)])
    board = list(product(range(width), range(height)))
    mines = set(random.sample(board, random.randint(2, 6)))
    safe = [cell for cell in board if cell not in mines]
    opened = set(random.sample(safe, random.randint(1, len(safe) - 1)))
    while True:
        rows = picture(width, height, mines, opened)
        if seed % 4 == 0 or not (easy := easy_cells(rows)) or len(opened | easy) == len(safe):
            return rows, len(mines)
        opened |= easy


def easy_cells(rows):
    """What `full` and `satisfied` alone prove safe."""
    covered = set(cells(rows, "#F"))
    clues = [(around((x, y)) & covered, int(rows[y][x])) for x, y in cells(rows, "012345678")]
    mines = set().union(*(near for near, count in clues if len(near) == count))
    return set().union(*(near - mines for near, count in clues if len(near & mines) == count))


def check_reason(rows, total, reason):
    """Each step, and the summary, proves its cells from only what it cites."""
    known = set()
    for step in reason.steps:
        counter = total if step.pattern == "counter" else None
        safe, mines = certain(rows, counter, step.numbers, known)
        assert step.safe or step.mines
        assert set(step.safe) <= safe, (rows, step)
        assert set(step.mines) <= mines, (rows, step)
        if step.pattern[0].isdigit():
            needs = [int(rows[y][x]) - len(around((x, y)) & known) for x, y in step.numbers]
            assert "-".join(map(str, needs)) == step.pattern, (rows, step)
        known |= set(step.mines)
    counter = total if reason.pattern == "counter" else None
    safe, mines = certain(rows, counter, reason.numbers, reason.known)
    assert set(reason.safe) <= safe
    assert set(reason.known + reason.mines) <= known & mines
