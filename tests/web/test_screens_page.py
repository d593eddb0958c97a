import pytest
from playwright.async_api import expect

from tests.support.tab import PHONE

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError"); },
})"""
DAMAGE_STORAGE = """
localStorage["livemines.identity"] = '{"format": 1, "token": 7}';
localStorage["livemines.settings"] = "{oops";
localStorage["livemines.best"] = "null";
localStorage["livemines.custom"] = '{"format": 1, "width": -3}';
localStorage["livemines.game"] = '{"format": 1, "id": "gone", "level": "custom"}';
"""


async def test_every_screen_has_an_address_and_back_returns_to_the_game(visit):
    tab = await visit()
    await tab.click(8, 8)
    await tab.shows(8, 8, "0")
    board = await tab.rows()
    names = ["Race", "Live", "Ranks", "Learn"]
    for name in names:
        link = tab.page.get_by_role("navigation").get_by_role("link", name=name)
        await link.click()
        await expect(link).to_have_attribute("aria-current", "page")
    for name in reversed(names):
        await expect(tab.page).to_have_title(f"{name} · livemines")
        await tab.page.go_back()
    await expect(tab.page.get_by_text("Paused.").first).to_be_visible()
    assert await tab.rows() == board


async def test_a_custom_board_names_its_limits_and_can_be_huge(visit):
    tab = await visit()
    await tab.page.get_by_role("button", name="Custom").click()

    async def submit(width, height, mines):
        for label, value in (("Width", width), ("Height", height), ("Mines", mines)):
            await tab.page.locator("dialog").get_by_label(label).fill(str(value))
        await tab.page.keyboard.press("Enter")

    await submit(5, 5, 17)
    await expect(tab.page.get_by_role("alert")).to_contain_text("from 1 to 16 mines")
    await submit(101, 5, 1)
    await expect(tab.page.get_by_role("alert")).to_contain_text("from 1 to 100")
    await submit(100, 100, 1500)
    await expect(tab.cells).to_have_count(10_000)
    for key in ("End", "PageDown", "Space"):
        await tab.page.keyboard.press(key)
    await tab.shows(99, 99, "0")
    await expect(tab.cell(99, 99)).to_be_in_viewport()


@pytest.mark.parametrize("script", [BLOCK_STORAGE, DAMAGE_STORAGE], ids=["blocked", "damaged"])
async def test_bad_storage_does_not_stop_the_game(visit, script):
    tab = await visit(script=script)
    await expect(tab.cells).to_have_count(256)
    await tab.click(8, 8)
    await tab.shows(8, 8, "0")


async def test_a_name_stays_text_and_a_bad_one_is_explained(visit):
    name = "<img src=x onerror=f()>"
    tab = await visit("/settings", device=PHONE)
    await tab.page.get_by_label("Your name").fill("n" * 150)
    await tab.page.keyboard.press("Enter")
    await expect(tab.page.get_by_role("alert").first).not_to_be_empty()
    await tab.page.get_by_label("Your name").fill(name)
    await tab.page.keyboard.press("Enter")
    await expect(tab.notices).to_have_text("Your name is saved.")
    await tab.play()
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text(name)
    await expect(tab.page.locator("main img")).to_have_count(0)


async def test_sound_is_off_until_asked_for_and_settings_last(visit):
    count_notes = "window.notes = 0; OscillatorNode.prototype.start = () => window.notes++;"
    tab = await visit(script=f"{count_notes} OscillatorNode.prototype.stop = () => {{}};")
    await tab.click(0, 0, "right")
    await tab.shows(0, 0, "F")
    assert await tab.page.evaluate("window.notes") == 0

    await tab.go("/settings")
    await tab.page.get_by_role("switch", name="Sound").check()
    await tab.page.get_by_role("button", name="Classic").click()
    await tab.go("/")
    await tab.page.reload()
    await expect(tab.page.locator("html")).to_have_attribute("data-theme", "classic")
    await tab.click(1, 1, "right")
    await tab.shows(1, 1, "F")
    assert await tab.page.evaluate("window.notes") == 1


async def test_the_watch_link_can_be_copied_without_a_clipboard(visit):
    tab = await visit(script="delete Navigator.prototype.clipboard")
    game = await tab.game_id()
    await tab.page.get_by_role("button", name="Copy watch link").click()
    await expect(tab.page.get_by_label("Copy this")).to_have_value(f"{tab.url}/watch/{game}")


async def test_a_board_too_dense_for_no_guess_says_so_and_can_be_changed(visit):
    tab = await visit()
    await tab.page.get_by_role("button", name="No guessing", exact=True).click()
    for button, mines in [("Custom", "400"), ("Change the board", "40")]:
        await tab.page.get_by_role("button", name=button).click()
        await tab.page.locator("dialog").get_by_label("Mines").fill(mines)
        await tab.page.keyboard.press("Enter")
        await tab.says("too dense" if mines == "400" else "No guessing. Open any cell")


async def test_the_result_of_a_small_board_takes_the_room_that_the_window_has(visit):
    tab = await visit(device={"viewport": {"width": 1024, "height": 720}})
    await tab.play()
    await tab.click_all([(0, 0), (2, 0)])
    await expect(tab.result).to_contain_text("blunder")
    await expect(tab.button("Keys")).to_be_in_viewport(ratio=1)
