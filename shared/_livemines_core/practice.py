"""A game with no server, clock or flags, on a board that a seed decides, for scoring solvers."""

import re
from hashlib import shake_256
from struct import unpack
from typing import Literal

from .grid import Cells, grid_of, indices
from .layout import Layout
from .levels import LEVELS, Size, custom_size
from .refusal import Refusal

FirstClick = Literal["opening", "safe"]


def size_named(level: str) -> Size:
    """Of a level, or of a text such as 20x10/35. Raises `ValueError`."""
    if level in LEVELS:
        return LEVELS[level]
    if not (found := re.fullmatch(r"(\d+)x(\d+)/(\d+)", level)):
        raise ValueError(
            f"A level is {', '.join(LEVELS)} or a size such as 20x10/35, not {level!r}."
        )
    try:
        return custom_size(*map(int, found.groups()))
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


def seeded_layout(size: Size, seed: int, number: int, spared: Cells) -> Layout:
    """The seed and the game's number put the cells in order, and the first get the mines.

    Published results depend on this, so it must never change. It uses a standard hash because
    `random` may change between versions of Python.
    """
    grid, count = grid_of(size.width, size.height), size.width * size.height
    keys = unpack(f">{count}Q", shake_256(f"{seed} {number}".encode()).digest(8 * count))
    key_of = dict(zip(indices(grid.everything), keys, strict=True))
    order = sorted(indices(grid.everything ^ spared), key=key_of.__getitem__)
    return Layout(grid, sum(1 << at for at in order[: size.mines]))


class Practice:
    def __init__(self, size: Size, first_click: FirstClick, seed: int, number: int) -> None:
        self.size = size
        self.seed = seed
        self.number = number
        self.grid = grid_of(size.width, size.height)
        self.rows = ["#" * size.width] * size.height
        self.covered = self.grid.everything
        self.status: Literal["playing", "won", "lost"] = "playing"
        self.moves: list[tuple[int, int]] = []
        self.layout: Layout | None = None
        self._first_click = first_click

    @property
    def ended(self) -> bool:
        return self.status != "playing"

    def reveal(self, x: int, y: int) -> None:
        """The cell must be covered. After a mine, `rows` stay as the player last saw them."""
        cell, stride, rows = self.grid.cell(x, y), self.grid.stride, self.rows
        if self.layout is None:
            spared = self.grid.spread(cell) if self._first_click == "opening" else cell
            self.layout = seeded_layout(self.size, self.seed, self.number, spared)
        self.moves.append((x, y))
        if cell & self.layout.mines:
            self.status = "lost"
            return
        opened = self.layout.flood(cell, self.covered)
        self.covered ^= opened
        for at in indices(opened):
            y, x = divmod(at, stride)
            rows[y] = rows[y][:x] + self.layout.digits[at] + rows[y][x + 1 :]
        if self.covered == self.layout.mines:
            self.status = "won"
