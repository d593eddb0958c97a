"""How seldom a player waits for a number, 150 ms from the server.

The games of LIVEMINES_CORPUS are played at their recorded pace through a proxy that delays each
way by 75 ms. Each is cut off after 40 s, and moves that changed nothing are left out.

- On the wire, a move has no wait if every cell that it opens has already come in an `ahead`.
- In the page, it has none if those cells are open in the DOM when the mouse event has been handled.
- The scripted player starts each recorded gap only once the last move's numbers can be seen.
"""

import asyncio
import json
import os
import shutil
from collections.abc import AsyncIterator
from pathlib import Path
from time import perf_counter
from typing import Literal, NamedTuple

from playwright.async_api import Browser, async_playwright
from pydantic_core import from_json

from _livemines_core.events import KIND_OF_ACTION, Action, Event, Header
from _livemines_core.game import apply, begin
from _livemines_core.layout import Layout
from tests.support.proxy import Proxy
from tests.support.tab import ASK

from ..figure import Figure, Spoiled, at_most
from ..lab import HOST, Lab, Server, unpin
from ..load import MOVE

_DELAY_SECONDS = 0.075
_LONGEST_MS = 40_000
_PAGES_AT_ONCE = 8
_GOAL = 0.9
_BUTTONS: dict[Action, Literal["left", "middle", "right"]] = {"reveal": "left", "chord": "middle"}

_PROBE = """(openings) => {
    const cells = document.querySelectorAll("[role=gridcell]");
    window.drawn = [];
    addEventListener("mouseup", ({ button }) => {
        if (button === 2) return;
        drawn.push(openings.shift().every((index) => /\\d/.test(cells[index].dataset.cell)));
    });
}"""


class _Move(NamedTuple):
    at: float
    action: Action
    x: int
    y: int
    opens: set[tuple[int, int]]


class _Recording(NamedTuple):
    rows: list[str]
    moves: list[_Move]


async def on_the_wire(lab: Lab) -> AsyncIterator[Figure]:
    games, node = _recordings(), await lab.node(await lab.redis())
    near, far = await _through_proxy(lab, node, 0), await _through_proxy(lab, node, _DELAY_SECONDS)
    paced, at_zero, at_150, unaided = await asyncio.gather(
        asyncio.gather(*(_play(lab, far, game, waits=False) for game in games)),
        asyncio.gather(*(_play(lab, near, game, waits=True) for game in games)),
        asyncio.gather(*(_play(lab, far, game, waits=True) for game in games)),
        asyncio.gather(*(_play(lab, far, game, waits=True, asks=False) for game in games)),
    )
    yield _share("on the wire", [known for _, moves in paced for known in moves])
    base, slow, slower = (sum(took for took, _ in runs) for runs in (at_zero, at_150, unaided))
    against = f"at 0 ms {base:.0f} s"
    what = f"A scripted player's time for {len(games)} games at 150 ms"
    yield at_most(1.1, what, f"{slow:.0f} s", against, slow / base)
    yield Figure("↳ without look-ahead", f"{slower:.0f} s", against, slower / base)


async def in_the_page(lab: Lab) -> AsyncIterator[Figure]:
    games, node = _recordings(), await lab.node(await lab.redis())
    url = "http" + (await _through_proxy(lab, node, _DELAY_SECONDS)).url[2:]
    turns = asyncio.Semaphore(_PAGES_AT_ONCE)
    unpin(0)

    async def in_turn(browser: Browser, game: _Recording) -> list[bool]:
        async with turns:
            return await _click_through(browser, url, game)

    async with async_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        drawn = await asyncio.gather(*(in_turn(browser, game) for game in games))
    yield _share("in the page", [move for game in drawn for move in game])


async def _play(
    lab: Lab, node: Server, recording: _Recording, *, waits: bool, asks: bool = True
) -> tuple[float, list[bool]]:
    """Gives the time that it took, and whether each opening move was known."""
    wire = await lab.connect(node)
    await wire.hello(look_ahead=asks)
    game = await wire.new_game("custom", layout=recording.rows)
    ahead: set[tuple[int, int]] = set()
    answers = [asyncio.Event() for _ in recording.moves]

    def hear(frame: bytes) -> None:
        if (update := from_json(frame))["type"] == "update":
            ahead.update((x, y) for x, y, _ in update.get("ahead", ()))
            answers[update["n"] - 1].set()

    wire.hear = hear
    known, began, waited = [], perf_counter(), 0.0
    for n, (at, action, x, y, opens) in enumerate(recording.moves, 1):
        await asyncio.sleep(began + waited + at - perf_counter())
        wire.send(MOVE % (game.encode(), n, action.encode(), x, y))
        if opens:
            known.append(opens <= ahead)
        if waits and not opens <= ahead:
            sent = perf_counter()
            await asyncio.wait_for(answers[n - 1].wait(), 10)
            waited += perf_counter() - sent
    took = perf_counter() - began
    await asyncio.wait_for(answers[-1].wait(), 10)
    return took, known


async def _click_through(browser: Browser, url: str, recording: _Recording) -> list[bool]:
    width = len(recording.rows[0])
    page = await browser.new_page(service_workers="block", reduced_motion="reduce")
    if len(recording.rows) > 16:  # The whole board has to be in view.
        await page.set_viewport_size({"width": 2400, "height": 1400})
    await page.goto(f"{url}/learn")
    request = {"type": "new_game", "level": "custom", "layout": recording.rows}
    game = (await page.evaluate(ASK, [request, "game"]))["game"]
    await page.goto(f"{url}/watch/{game}")
    await page.locator("[data-status=ready]").wait_for()
    centres = await page.locator("[role=gridcell]").evaluate_all(
        """cells => cells.map((it) => it.getBoundingClientRect())
            .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])"""
    )
    openings = [[y * width + x for x, y in move.opens] for move in recording.moves if move.opens]
    await page.evaluate(_PROBE, openings)
    began = perf_counter()
    for at, action, x, y, _ in recording.moves:
        await asyncio.sleep(began + at - perf_counter())
        began = perf_counter() - at  # Catching up after a late click would outpace the recording.
        await page.mouse.click(*centres[y * width + x], button=_BUTTONS.get(action, "right"))
    drawn: list[bool] = await page.evaluate("drawn")
    stored = await page.evaluate(ASK, [{"type": "watch", "game": game}, "game"])
    await page.close()
    if len(drawn) != len(openings) or stored["n"] != len(recording.moves):
        made = f"{stored['n']} of {len(recording.moves)}"
        raise Spoiled(f"The page made {made} moves on a board {width} wide.")
    return drawn


async def _through_proxy(lab: Lab, node: Server, delay: float) -> Server:
    proxy = await Proxy(int(node.url.rpartition(":")[2]), delay).start()
    lab.stack.push_async_callback(proxy.stop)
    return node._replace(url=f"ws://{HOST}:{proxy.port}")


def _share(where: str, known: list[bool]) -> Figure:
    share = sum(known) / len(known)
    what = f"Opening moves drawn with no wait at 150 ms, {where}"
    return Figure(what, f"{share:.1%} of {len(known):,}", goal=f"≥ {_GOAL:.0%}", met=share >= _GOAL)


def _recordings() -> list[_Recording]:
    if not (folder := os.environ.get("LIVEMINES_CORPUS")):
        raise Spoiled("LIVEMINES_CORPUS names no folder of recorded games.")
    games = map(json.loads, (Path(folder) / "games.jsonl").read_text().splitlines())
    recordings = [_recording(game["layout"], game["moves"]) for game in games]
    return sorted(recordings, key=lambda it: -it.moves[-1].at)


def _recording(rows: list[str], recorded: list[tuple[int, Action, int, int]]) -> _Recording:
    layout = Layout.from_rows(rows)
    size, bitmap = layout.size, layout.bitmap().hex()
    game = begin(
        Header(format=1, id="", owner="", created_at=0, level="custom", size=size, bitmap=bitmap)
    )
    moves = []
    for ms, action, x, y in recorded:
        if game.ended or ms > _LONGEST_MS:
            break
        before, game = game, apply(game, Event(KIND_OF_ACTION[action], ms, 0, x, y))
        if (before.opened, before.flags) != (game.opened, game.flags):
            opens = set(layout.grid.points(game.opened ^ before.opened))
            moves.append(_Move(ms / 1000, action, x, y, opens))
    return _Recording(rows, moves)
