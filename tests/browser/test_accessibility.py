import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.browser.tab import DESKTOP, PHONE
from tests.support.boards import plant_win

# Each screen, and some text that shows once it has loaded.
SCREENS = {
    "/live": "cleared",
    "/ranks": "Each player",
    "/learn": "Keeping score",
    "/settings": "Long-press delay",
    "/watch/nothing": "That did not work",
    "/nowhere": "There is no such page",
}


async def check(tab):
    await expect(tab.page.locator(".loading:visible")).to_have_count(0)
    results = await Axe().run(tab.page)
    assert results.violations_count == 0, f"{tab.page.url}\n{results.generate_report()}"


@pytest.mark.parametrize(
    ("theme", "device"),
    [
        ("Light", DESKTOP),
        ("Dark", PHONE),
        ("Classic", DESKTOP),
        pytest.param("Light", PHONE, marks=pytest.mark.long),
        pytest.param("Dark", DESKTOP, marks=pytest.mark.long),
        pytest.param("Classic", PHONE, marks=pytest.mark.long),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value["viewport"]["width"]),
)
async def test_axe_finds_no_violation(visit, node, redis, connect, theme, device):
    other = await connect(node)
    await plant_win(other, redis, "intermediate")
    tab = await visit("/settings", device={**device, "reduced_motion": "reduce"})
    await tab.page.get_by_role("button", name=theme).click()
    await expect(tab.page.locator("html")).to_have_attribute("data-theme", theme.lower())

    await tab.play(["..*."])
    await tab.click(0, 0)
    await tab.click(3, 0)
    await expect(tab.result).to_contain_text("Cleared")
    await check(tab)

    await tab.go("/")
    await tab.page.get_by_role("button", name="Beginner").click()
    await tab.click(4, 4)
    await tab.shows(4, 4, "0")
    await check(tab)
    await tab.page.get_by_role("button", name="Custom").click()
    await check(tab)

    await other.move(await other.new_game("expert"), "reveal", 4, 4)
    for route, text in SCREENS.items():
        await tab.go(route)
        await expect(tab.page.get_by_text(text).first).to_be_visible()
        await check(tab)


async def test_an_ending_moves_only_for_those_who_allow_motion(visit):
    tab = await visit()
    await tab.play(["*."])
    await tab.click(1, 0)
    await expect(tab.result).not_to_have_css("animation-name", "none")
    await tab.page.emulate_media(reduced_motion="reduce")
    await expect(tab.result).to_have_css("animation-name", "none")
    assert await tab.page.evaluate("document.getAnimations().length") == 0
