"""The narrowest phone: nothing runs off the edge or under something else."""

from playwright.async_api import expect

from tests.support.boards import ending_recorded, plant_game
from tests.support.tab import PHONE

# Which of these elements leave the window, or lie over the one before.
MISPLACED = """elements => elements.map(it => it.getBoundingClientRect()).filter(it => it.width)
    .filter((it, at, all) => it.right > innerWidth || it.left < (all[at - 1]?.right ?? 0))"""


async def test_names_and_controls_fit_at_320_px(visit, own_site, connect):
    redis, node = own_site
    device = PHONE | {"viewport": {"width": 320, "height": 568}}
    tab = await visit("/ranks?level=expert&mode=no-guess", url=node.url, device=device)
    await tab.link("Play a game").tap()  # An empty ranking leads to its own kind of game.
    await tab.says("No guessing. Open any cell")
    await expect(tab.cells).to_have_count(480)
    assert tab.page.url == f"{tab.url}/"
    assert await tab.page.evaluate("document.fonts.load('1em Nunito').then(it => it.length)") == 1

    game = await tab.ask("game", type="new_game", level="expert", coop=True)
    await tab.go(f"/watch/{game['game']}")
    await tab.says("Co-op")
    assert await tab.page.locator(".toolbar > *").evaluate_all(MISPLACED) == []

    other = await connect(node)
    await other.ask("rename", name="W" * 20)
    await tab.go(f"/watch/{await other.new_game('beginner')}?bare")
    await tab.says("WWW")
    assert await tab.page.locator(".gauge, .hud bdi").evaluate_all(MISPLACED) == []

    player = await tab.player()
    for level in ("beginner", "intermediate", "expert"):
        await ending_recorded(redis, plant_game(redis, player, level, 150_000))
    await tab.go("/ranks?level=combined")
    name = tab.page.locator("table bdi")
    await expect(name).to_have_text(player["name"])
    assert (await tab.page.locator("table .player").bounding_box())["width"] > 100
    assert await tab.page.locator("main").evaluate("it => it.scrollWidth") == 320
