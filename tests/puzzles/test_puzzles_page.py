import json
import re

import pytest
from playwright.async_api import expect

from tests.support.archives import sql
from tests.support.processes import until
from tests.support.puzzles import right_and_wrong
from tests.support.tab import PHONE

# Opening the top left leaves a 1-2-1 in the far corner, with one safe cell between its mines.
CORNER_WALL = ["." * 30] * 14 + ["." * 27 + "*.*", "." * 27 + "***"]


async def posed(tab, unlike=None):
    """The puzzle on the board, as the player sees it."""
    await expect(tab.page.locator(".panel")).to_have_attribute("data-status", "playing")

    async def changed():
        return (rows := await tab.rows()) != (unlike or {}).get("rows") and rows

    rows = await until(changed)
    return {"rows": rows, "mines": int(await tab.counter.text_content()) + "".join(rows).count("F")}


async def test_rated_puzzles_are_solved_by_keyboard_and_a_reload_keeps_the_one_asked(visit):
    tab = await visit("/learn")
    await tab.link("Solve puzzles").click()
    puzzle = await posed(tab)
    await expect(tab.speech).to_contain_text(re.compile(r"certainly safe\. \d+ mines? (are|is)"))
    await tab.page.reload()
    assert await posed(tab) == puzzle

    (x, y), _ = right_and_wrong(puzzle)
    for key in ["Home", "PageUp", *["ArrowRight"] * x, *["ArrowDown"] * y, "Enter"]:
        await tab.page.keyboard.press(key)
    await expect(tab.speech).to_contain_text(re.compile(r"Right, in .* Your rating: \d+\? \(\+"))
    await tab.shows_open(x, y)
    await tab.page.keyboard.press("Enter")
    await tab.click(*right_and_wrong(puzzle := await posed(tab, puzzle))[1])
    await expect(tab.coach).to_contain_text(re.compile(r"Not quite.*\(-\d+\)"))
    await expect(tab.mark("your move")).to_have_count(1)
    await tab.page.keyboard.press("F2")
    await posed(tab, puzzle)
    await tab.button("Show the answer").click()
    await expect(tab.mark("safe").first).to_be_visible()
    await tab.says("1 of 3")


@pytest.mark.parametrize("pattern", ["full", "chord"])
async def test_a_drill_takes_its_own_kind_of_answer_and_keeps_the_score(visit, redis, pattern):
    tab, drills = await visit("/learn"), []

    def note(frame):
        if (reply := json.loads(frame))["type"] == "puzzle":
            drills.append(reply["puzzle"])

    tab.page.on("websocket", lambda socket: socket.on("framereceived", note))
    await tab.page.reload()
    await tab.link(f"Drill: {pattern}").click()
    button, drill = "right" if pattern == "full" else "left", None
    for number, verdict in enumerate(("Right, in", "Not quite")):
        drill = await posed(tab, drill)
        query = f"SELECT answers FROM puzzles WHERE id = '{drills[number]}'"
        answers = json.loads((await sql(redis.database_url, query))[0][0])
        others = (
            (x, y)
            for y, row in enumerate(drill["rows"])
            for x, cell in enumerate(row)
            if [x, y] not in answers and (cell.isdigit() if pattern == "chord" else cell == "#")
        )
        await tab.click(*(next(others) if number else answers[0]), button)
        await expect(tab.coach).to_contain_text(verdict)
        assert (await tab.rows() == drill["rows"]) == bool(number)
        flags = "".join(await tab.rows()).count("F")
        await expect(tab.counter).to_have_text(str(drill["mines"] - flags))
        await tab.page.keyboard.press("Enter")
    await tab.go("/learn")
    await tab.says("1 of 2 right")


async def test_a_drills_nudge_speaks_of_taps_on_a_phone_and_leaves_with_the_drill(visit):
    tab = await visit("/drill/chord", device=PHONE)
    await posed(tab)
    await tab.grid.locator("[data-cell='#']").first.tap()
    await expect(tab.notices).to_contain_text("tap the number itself")
    leave = "it => (it.click(), document.querySelector('.notices').textContent)"
    assert await tab.link("All drills").evaluate(leave) == ""


async def test_after_a_loss_a_phone_looks_for_the_better_move_where_it_matters(visit):
    tab = await visit(device=PHONE)
    await tab.play(CORNER_WALL)
    await tab.tap(0, 0)
    await tab.shows(28, 13, "2")
    await tab.tap(27, 14)
    await expect(tab.button("Show me")).to_be_visible()
    await expect(tab.mark("safe")).to_have_count(0)
    await expect(tab.speech).not_to_contain_text(re.compile(r"column \d+ was safe"))
    await tab.link("Find the better move").tap()
    await tab.says("Before a fatal click")
    safe, _ = right_and_wrong(await posed(tab))
    assert safe != (28, 14)
    await expect(tab.cell(*safe)).to_be_in_viewport(ratio=0.99)
    assert (await tab.cell(*safe).bounding_box())["width"] >= 32
    await tab.tap(*safe)
    await expect(tab.coach).to_contain_text(re.compile("Right, in .* It comes back in 1 day"))
    await tab.button("Next puzzle").tap()
    await tab.says("Nothing to practise now")


async def test_a_rush_survives_a_reload_and_ends_at_its_misses_or_its_time(visit, redis):
    tab = await visit("/puzzles/rush")
    await tab.button("Start").click()
    puzzle = await posed(tab)
    await tab.click(*right_and_wrong(puzzle)[0])
    await tab.says("Solved: 1")
    await tab.page.reload()
    await tab.says("Solved: 1")
    for misses in range(3):
        await tab.says(f"Misses: {misses} of 3")
        await tab.click(*right_and_wrong(puzzle := await posed(tab, puzzle))[1])
    await tab.says("The run is over")
    await expect(tab.page.locator("tr.own td").last).to_have_text("1")
    await tab.link("Retry miss 3").click()
    assert await posed(tab) == puzzle

    await tab.go("/puzzles/rush")
    await tab.button("Go again").click()
    await posed(tab)
    hasten = "UPDATE rush_runs SET started_at = started_at - 177000 WHERE player = '{id}'"
    await sql(redis.database_url, hasten.format_map(await tab.player()))
    await tab.page.reload()
    await tab.says("0 puzzles solved")
