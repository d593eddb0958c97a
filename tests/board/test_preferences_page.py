from playwright.async_api import expect

from tests.support.boards import mines_of
from tests.support.tab import PHONE


async def switch(tab, *names):
    await tab.go("/settings")
    for name in names:
        await tab.page.get_by_role("switch", name=name).click()


async def cell_px(tab):
    return (await tab.cell(0, 0).bounding_box())["width"]


async def test_the_cell_size_and_the_zoom_last_and_the_board_stays_put(visit, redis):
    tab = await visit("/settings")
    await tab.button("24 px").click()
    await tab.go("/")
    game, place = await tab.game_id(), await tab.grid.bounding_box()
    assert await cell_px(tab) == 24
    await tab.click(8, 8)
    await tab.shows(8, 8, "0")
    await tab.click(*mines_of(redis, game)[0])
    await expect(tab.result).to_be_visible()
    await tab.page.keyboard.press("F2")
    await tab.shows(8, 8, "#")
    assert await tab.grid.bounding_box() == place

    await tab.page.keyboard.press("+")
    await tab.page.reload()
    await expect(tab.cell(0, 0)).to_have_css("width", "30px")
    await tab.go("/settings")
    await tab.button("16 px").click()
    await tab.go("/")
    await expect(tab.cell(0, 0)).to_have_css("width", "16px")


async def test_the_buttons_follow_their_options(visit):
    tab = await visit("/settings")
    await switch(tab, "Swap the mouse buttons", "A click on a number chords")
    await tab.play()
    await tab.click(0, 0, "right")
    await tab.shows(1, 0, "1")
    for click in [(2, 0), (1, 0, "right"), (1, 0, "middle")]:
        await tab.click(*click)
    assert await tab.moves() == [
        ("reveal", 0, 0),
        ("flag", 2, 0),
        ("reveal", 1, 0),
        ("chord", 1, 0),
    ]

    await switch(tab, "Swap the mouse buttons", "A click on a number chords", "without flags")
    tab.sent.clear()
    await tab.play()
    await expect(tab.page.get_by_role("switch", name="Flag mode")).to_be_hidden()
    await tab.click(0, 0)
    await tab.shows(1, 0, "1")
    for click in [(2, 0, "right"), (1, 0), (1, 1, "middle")]:
        await tab.click(*click)
    assert await tab.moves() == [("reveal", 0, 0), ("reveal", 1, 0), ("reveal", 1, 1)]


async def test_space_and_a_middle_click_can_start_a_new_game(visit):
    tab = await visit("/settings")
    await switch(tab, "Space starts", "A middle click starts")
    await tab.go("/")
    for restart in (lambda: tab.page.keyboard.press("Space"), lambda: tab.click(3, 3, "middle")):
        await tab.click(8, 8)
        await tab.shows(8, 8, "0")
        await restart()
        await tab.shows(8, 8, "#")
    assert set(await tab.moves()) == {("reveal", 8, 8)}


async def test_the_same_level_and_no_guessing_leave_a_running_game_alone(visit):
    tab = await visit()
    await tab.click(8, 8)
    await tab.shows(8, 8, "0")
    game = await tab.game_id()
    await tab.page.get_by_role("button", name="Intermediate").click()
    await tab.page.get_by_role("button", name="No guessing", exact=True).click()
    await expect(tab.notices).to_contain_text("From your next game on")
    assert await tab.game_id() == game
    await tab.shows(8, 8, "0")
    await tab.page.keyboard.press("F2")
    await tab.says("No guessing. Open any cell")


async def test_a_turned_board_speaks_of_cells_as_they_are_seen(visit):
    tab = await visit(device=PHONE)
    await tab.play(["*" + "." * 29] + ["." * 30] * 15)
    await tab.click(1, 0)
    await expect(tab.speech).to_have_text("Opened 1, row 2, column 1.")
    await expect(tab.cells.nth(1)).to_have_accessible_name("1, row 2, column 1")
    await tab.page.set_viewport_size({"width": 780, "height": 390})
    await expect(tab.cells.nth(1)).to_have_accessible_name("1, row 1, column 2")


async def test_classic_has_leds_and_a_face_that_follows_the_game(visit, redis):
    tab = await visit("/settings")
    await tab.button("Classic").click()
    await tab.go("/")
    game, mood = await tab.game_id(), tab.page.locator(".hud .face path:visible")
    counter = tab.page.locator(".leds:visible path:not(.unlit)").first
    await expect(mood).to_have_class("calm")
    await tab.hover(8, 8)
    await tab.page.mouse.down()
    await expect(mood).to_have_class("tense")
    await tab.page.mouse.up()
    await tab.shows(8, 8, "0")
    first, second, *_ = mines_of(redis, game)
    assert (await counter.get_attribute("d")).count("M") == 6 + 4 + 6  # The bars of 040.
    await tab.click(*first, "right")
    await expect(tab.counter).to_have_text("39")
    assert (await counter.get_attribute("d")).count("M") == 6 + 5 + 6
    await tab.click(*second)
    await expect(mood).to_have_class("lost")
    await tab.button("New game").click()
    await expect(mood).to_have_class("calm")
