import pytest
from playwright.async_api import expect


@pytest.fixture
async def tab(visit):
    tab = await visit()
    await tab.play()
    await tab.click(0, 0)
    await tab.shows(1, 0, "1")
    tab.sent.clear()
    return tab


async def test_a_press_opens_the_cell_where_it_is_released(tab):
    mouse = tab.page.mouse
    await tab.hover(2, 0)
    await mouse.down()
    await expect(tab.cell(2, 0)).to_contain_class("pressed")
    await tab.hover(2, 1)
    await expect(tab.cell(2, 1)).to_contain_class("pressed")
    await expect(tab.pressed).to_have_count(1)
    assert await tab.moves() == []
    await mouse.up()
    await tab.shows(2, 1, "1")

    await tab.hover(2, 0)
    await mouse.down()
    await mouse.move(2, 300)
    await mouse.up()
    await expect(tab.pressed).to_have_count(0)
    assert await tab.moves() == [("reveal", 2, 1)]


async def test_the_right_button_toggles_a_flag_as_it_goes_down(tab):
    await tab.hover(2, 0)
    await tab.page.mouse.down(button="right")
    await tab.shows(2, 0, "F")
    await expect(tab.counter).to_have_text("3")
    await tab.page.mouse.up(button="right")
    await tab.click(2, 0, "right")
    await tab.shows(2, 0, "#")
    await expect(tab.counter).to_have_text("4")
    assert await tab.moves() == [("flag", 2, 0), ("unflag", 2, 0)]


@pytest.mark.parametrize("button", ["left", "middle"])
async def test_a_click_on_a_number_chords(tab, button):
    await tab.click(2, 0, "right")
    await tab.click(1, 0, button)
    await tab.shows(2, 1, "1")
    assert await tab.moves() == [("flag", 2, 0), ("chord", 1, 0)]


async def test_both_buttons_chord_once_in_any_order(tab):
    mouse = tab.page.mouse
    await tab.click(2, 0, "right")
    await tab.hover(1, 0)
    orders = [("left", "right"), ("right", "left")]
    for presses in orders:
        for first, second in orders:
            tab.sent.clear()
            covered = (await tab.rows())[1][2] == "#"
            for button in presses:
                await mouse.down(button=button)
            await expect(tab.pressed).to_have_count(int(covered))
            await mouse.up(button=first)
            await tab.shows(2, 1, "1")
            await mouse.up(button=second)
            await expect(tab.pressed).to_have_count(0)
            assert await tab.moves() == [("chord", 1, 0)]


async def test_no_click_with_a_key_held_reveals(tab):
    for key, cell in [("Alt", (2, 0)), ("Meta", (2, 3)), ("Control", (2, 5)), ("Shift", (4, 4))]:
        await tab.cell(*cell).click(modifiers=[key])
    await tab.cell(1, 0).click(modifiers=["Shift"])
    await tab.shows(2, 1, "1")
    flags = [("flag", 2, 0), ("flag", 2, 3), ("flag", 2, 5)]
    assert await tab.moves() == [*flags, ("chord", 4, 4), ("chord", 1, 0)]


async def test_the_one_and_a_half_click(tab):
    mouse = tab.page.mouse
    await tab.hover(2, 0)
    await mouse.down(button="right")
    await tab.hover(1, 0)
    await mouse.down()
    await mouse.up()
    await mouse.up(button="right")
    await tab.shows(2, 1, "1")
    assert await tab.moves() == [("flag", 2, 0), ("chord", 1, 0)]


async def test_a_move_touches_only_the_cells_that_change(tab):
    touched = await tab.grid.evaluate_handle("""grid => {
        const touched = new Set();
        new MutationObserver((records) => records.forEach(({ target }) => touched.add(target)))
            .observe(grid, { subtree: true, attributes: true, childList: true });
        return touched;
    }""")
    await tab.click(2, 1)
    await tab.shows(2, 1, "1")
    names = await touched.evaluate("touched => [...touched].map((cell) => cell.ariaLabel).sort()")
    # The blank is the cell that gave up the tab stop.
    assert names == ["1, row 2, column 3", "blank, row 1, column 1"]


async def test_a_loss_shows_the_mines_and_moves_nothing(tab):
    before = await tab.grid.bounding_box()
    await tab.click(2, 3, "right")
    await tab.click(5, 0, "right")
    await tab.click(2, 0)
    await expect(tab.result).to_contain_text("Lost")
    rows = await tab.rows()
    assert (rows[0][2], rows[0][5], rows[3][2], rows[3][5]) == ("!", "x", "F", "*")
    assert await tab.grid.bounding_box() == before
    tab.sent.clear()
    await tab.click(4, 4)
    assert await tab.moves() == []
