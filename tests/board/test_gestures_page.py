"""Whole games by random gestures: the log must hold the intended moves and no others."""

from random import Random

import pytest
from playwright.async_api import expect

from _livemines_core.deal import deal
from _livemines_core.events import unpack_event
from _livemines_core.levels import LEVELS
from livemines._games.logs import log_keys
from tests.support.fingers import Fingers, phone

# Pans a cell into view as a player would have, and gives its box.
LOOK_AT = """([x, y]) => {
    const cell = document.querySelector("[role=grid]").children[y].children[x];
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    return cell.getBoundingClientRect();
}"""
ROWS = """() => [...document.querySelector("[role=grid]").children]
    .map((row) => [...row.children].map((cell) => cell.dataset.cell))"""


class Player:
    """Knows the mines, and mostly moves beside its last move, where a touch is easiest misread."""

    def __init__(self, tab, fingers, seed):
        self.tab, self.fingers, self.random = tab, fingers, Random(seed)
        self.intended = []
        self.flag_mode = False

    async def aim(self, cell):
        box = await self.tab.page.evaluate(LOOK_AT, cell)
        self.fingers.radius = self.random.uniform(12, 20)
        across, down = self.random.uniform(0.15, 0.85), self.random.uniform(0.15, 0.85)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    async def move(self, action, cell):
        wants_flag_mode = action != "reveal" and (self.flag_mode or self.random.random() < 0.2)
        if wants_flag_mode != self.flag_mode:
            await self.tab.page.get_by_role("switch", name="Flag mode").tap()
            self.flag_mode = wants_flag_mode
        long = action.endswith("flag") and (not self.flag_mode or self.random.random() < 0.3)
        await self.fingers.tap(await self.aim(cell), hold_ms=400 if long else 0)
        self.intended.append((action, *cell))

    async def fidget(self, cell):
        x, y = start = await self.aim(cell)
        by = self.random.choice([-40, 40])
        if self.random.random() < 0.6:
            await self.fingers.drag([start], [(x, y + by)], rest_ms=self.random.choice([0, 500]))
        else:
            other = (x + 90 if x < 200 else x - 90, y)
            await self.fingers.drag([start, other], [start, (other[0] + by / 2, y)])

    async def win(self, mines):
        await self.move("reveal", last := (4, 4))
        await self.tab.shows(4, 4, "0")
        while choices := useful_moves(await self.settled_cells(), mines):
            choices.sort(key=lambda it: abs(it[1][0] - last[0]) + abs(it[1][1] - last[1]))
            action, last = self.random.choice(choices[:4])
            if self.random.random() < 0.15:
                await self.fidget(last)
            if action == "reveal" and self.random.random() < 0.1:
                await self.move("flag", last)
                await self.move("unflag", last)
            await self.move(action, last)

    async def settled_cells(self):
        assert await self.tab.moves() == self.intended
        await expect(self.tab.pressed).to_have_count(0)
        rows = await self.tab.page.evaluate(ROWS)
        return {(x, y): it for y, row in enumerate(rows) for x, it in enumerate(row)}


def useful_moves(cells, mines):
    # The page draws the last cell before it hears of the win.
    if all(shown.isdigit() for cell, shown in cells.items() if cell not in mines):
        return []
    moves = []
    for (x, y), shown in cells.items():
        if shown == "#":
            moves.append(("flag" if (x, y) in mines else "reveal", (x, y)))
        elif shown.isdigit():
            around = [cells.get((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            if around.count("F") == int(shown) and "#" in around:
                moves.append(("chord", (x, y)))
    return moves


@pytest.mark.parametrize(
    ("level", "seed"), [("beginner", 1), pytest.param("expert", 2, marks=pytest.mark.long)]
)
async def test_a_game_by_touch_stores_the_intended_moves_and_no_others(visit, redis, level, seed):
    size = LEVELS[level]
    layout = deal(size, 4, 4, Random(seed))
    mines = set(layout.grid.points(layout.mines))
    rows = ["".join(".*"[(x, y) in mines] for x in range(size.width)) for y in range(size.height)]
    tab = await phone(visit)
    game = await tab.play(rows)
    player = Player(tab, await Fingers.on(tab), seed)
    await player.win(mines)

    await expect(tab.result).to_contain_text("Cleared")
    events = map(unpack_event, redis.client.lrange(log_keys(game).log, 1, -1))
    assert [(it.kind.name.lower(), it.x, it.y) for it in events] == player.intended
