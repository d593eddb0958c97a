"""The page under the settings that people give their browsers."""

from playwright.async_api import expect

from tests.support.boards import plant_win
from tests.support.tab import DESKTOP, PHONE, module
from tests.web.test_languages_page import SPILLED

POSIX = 'Object.defineProperty(navigator, "languages", { value: ["en-US@posix"] })'
DATES = f"""async () => {{
    const {{ date, utcDay }} = await {module("ui/format.js")};
    return [date(Date.UTC(2026, 0, 2, 3)), utcDay("2026-01-02")];
}}"""
LEFT_OF = """(element, parts) => parts.map((part) => {
    const [text, range] = [element.firstChild, new Range()];
    range.setStart(text, text.data.indexOf(part));
    range.setEnd(text, text.data.indexOf(part) + 1);
    return range.getBoundingClientRect().left;
})"""


async def test_forced_colours_an_odd_language_tag_a_far_time_zone_and_a_translator(visit):
    device = DESKTOP | {"forced_colors": "active", "timezone_id": "America/Los_Angeles"}
    tab = await visit(device=device, script=POSIX)
    await tab.game_id()
    assert await tab.page.evaluate(DATES) == ["Jan 2, 2026"] * 2

    await expect(tab.page.locator(".levels [aria-pressed=true]")).to_have_css(
        "outline-style", "solid"
    )
    await expect(tab.page.locator(".levels [value=expert]")).to_have_css("outline-style", "none")
    switch = tab.page.get_by_role("switch", name="Show in lobby")
    on = await switch.screenshot()
    await switch.evaluate("it => it.checked = false")
    assert await switch.screenshot() != on

    for kept in (tab.timer, tab.page.locator("bdi").first):
        await expect(kept).to_have_attribute("translate", "no")


async def test_a_hebrew_name_comes_before_its_time_and_a_long_one_fits(visit, node, redis, connect):
    narrow = PHONE | {"viewport": {"width": 340, "height": 640}, "color_scheme": "dark"}
    noa, wide = await connect(node, name="נועה"), await connect(node, name="W" * 32)
    game = (await plant_win(noa, redis, "beginner", 1500))["game"]
    tab = await visit(f"/retry/{game}", device=narrow)
    name, time = await tab.page.locator(".bars bdi").last.evaluate(LEFT_OF, ["נ", "."])
    assert name < time

    await tab.button("Hint").tap()
    await tab.button("Show where").tap()
    await expect(tab.grid.locator(":not([data-cell='#']) > .tint").first).to_have_css(
        "background-color", "rgba(0, 0, 0, 0)"
    )

    game = (await plant_win(wide, redis, "beginner", 1500))["game"]
    challenge = (await wide.ask("new_board_challenge", game=game))["challenge"]
    await tab.go(f"/challenge/{challenge}")
    await tab.says("challenges you")
    assert await tab.page.evaluate(SPILLED) == []
