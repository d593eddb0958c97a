"""How the page's files arrive, and what a player sees when they do not."""

from playwright.async_api import expect

FETCHED = "performance.getEntriesByType('resource').map(it => it.name)"
SIZES = "performance.getEntries().map(it => it.encodedBodySize ?? 0)"
NAMED = "[...document.querySelectorAll('link, script')].map(it => it.href ?? it.src)"


async def test_the_page_names_its_modules_and_offers_a_reload_once_they_are_gone(visit):
    tab = await visit()
    await tab.game_id()
    modules = {it for it in await tab.page.evaluate(FETCHED) if it.endswith(".js")}
    assert modules == {it for it in await tab.page.evaluate(NAMED) if it.endswith(".js")}
    assert sum(await tab.page.evaluate(SIZES)) <= 130_000
    await expect(tab.link("Reload")).to_be_hidden()

    await tab.page.route("**/static/**", lambda route: route.fulfill(status=404))  # A new release.
    await tab.link("Ranks").click()
    await tab.button("Try again").click()
    await expect(tab.link("Reload")).to_be_visible()
    await tab.page.unroute("**/static/**")
    await tab.link("Reload").click()
    await expect(tab.page.get_by_role("heading", name="Ranks")).to_be_attached()


async def test_a_screens_styles_stay_loaded_but_change_no_other_screen(visit):
    tab = await visit("/race")
    await tab.says("New race")
    await tab.go("/learn")
    await tab.says("Keeping score")

    await tab.go("/settings")
    await expect(tab.page.locator(".fields").first).to_have_css("display", "flex")
    await tab.play()
    await tab.button("Hint").click()
    await expect(tab.coach).to_have_css("padding-left", "12px")


async def test_a_screen_waits_for_its_texts_and_styles_and_asks_again_for_those_that_failed(visit):
    tab = await visit()
    await tab.page.route("**/*.later.json", lambda route: route.abort(), times=1)
    await tab.go("/learn")
    await tab.says("did not load")
    await tab.go("/privacy")
    await tab.page.route("**/learn.css", lambda route: route.abort(), times=1)
    await tab.go("/learn")
    await tab.says("did not load")
    async with tab.page.expect_response("**/learn.css"):
        await tab.go("/privacy")
    await tab.go("/learn")
    await tab.says("Keeping score")
