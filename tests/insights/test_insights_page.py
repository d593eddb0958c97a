"""Insights on Learn, and a game's time on its replay, in the browser."""

import re

from playwright.async_api import expect

from _livemines_core.formats.evf import write_evf
from tests.support.boards import ending_recorded
from tests.support.planted_games import plant_script
from tests.support.scripted_player import ScriptedGame

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const bytes of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], "a.evf"));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("main").dispatchEvent(event);
}"""


async def test_a_finding_leads_to_its_example_and_its_practice(visit, redis):
    scripts = [ScriptedGame(n, "1-1", "intermediate", pause_ms=2000, lucky=True) for n in range(6)]
    tab = await visit("/learn")
    await tab.says("After 5 games at this level")
    player = (await tab.player())["id"]
    for script in scripts[:4]:
        await ending_recorded(redis, plant_script(redis.client, player, script))
    await tab.button("Intermediate").click()
    # The worker has a low priority, so on a busy machine it is slow to start.
    await tab.page.get_by_text("Play 1 more game").wait_for(timeout=120_000)

    files = [list(write_evf(it.header, it.events, [], "Ann", "test")) for it in scripts[4:]]
    await tab.page.evaluate(DROP, files)
    await tab.page.get_by_role("switch", name="I played these games").check(timeout=60_000)
    await tab.page.keyboard.press("Escape")
    await tab.page.get_by_text("from your last 6 games").wait_for(timeout=60_000)

    finding = tab.page.locator(".findings > li").first
    await expect(finding).to_contain_text(re.compile(r"1-1 costs you [\d.]+ s a game"))
    await expect(finding.get_by_role("link", name="Practise")).to_have_attribute(
        "href", "/drill/1-1"
    )
    await finding.locator(".examples a").first.click()
    await tab.page.get_by_text("s more than an easy move").wait_for(timeout=120_000)
    await tab.says("is a 1-1")
    await expect(tab.mark("safe").first).to_be_visible()
    await expect(tab.page.locator(".band rect").first).to_be_attached()

    await tab.page.locator(".pin.hesitation").last.click()
    await expect(tab.mark("next move")).to_be_visible()
    await tab.page.get_by_role("slider").press("End")
    await expect(tab.grid.locator(".tint").first).to_be_visible()
    await tab.page.get_by_role("switch", name="Show on the board").uncheck()
    await expect(tab.grid.locator(".tint")).to_have_count(0)
