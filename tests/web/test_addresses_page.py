from playwright.async_api import expect


async def test_the_first_releases_addresses_land_on_load_and_when_pasted(visit):
    host = await visit()
    made = await host.ask("game", type="new_game", level="beginner", coop=True)
    game, url = made["game"], host.url

    tab = await visit(f"/#/watch/{game}?bare")
    await expect(tab.page).to_have_url(f"{url}/watch/{game}?bare")
    await expect(tab.page.locator(".bare")).to_be_visible()

    await tab.page.evaluate("window.neverReloaded = true")
    for old, title, new in [
        ("/ranks?level=expert", "Ranks", "/ranks?level=expert&period=all"),
        (f"/join/{game}/{made['invite']}", "Watch", f"/watch/{game}"),
        ("/daily/", "Daily", "/daily/"),
        ("//elsewhere.example", "Not found", "/elsewhere.example"),
        ("/", "Play", "/"),
    ]:
        await tab.page.evaluate("hash => { location.hash = hash }", old)
        await expect(tab.page).to_have_title(f"{title} · livemines")
        await tab.page.wait_for_url(lambda now, new=new: now.startswith(url + new))
    assert await tab.page.evaluate("window.neverReloaded")
    assert (await tab.stored(game))["seat"] == 1

    await tab.page.go_back()
    await tab.page.go_back()
    await expect(tab.page).to_have_title("Daily · livemines")
    await tab.page.goto(f"{url}/index.html")
    await expect(tab.page).to_have_url(f"{url}/")


async def test_links_open_in_place_unless_the_click_is_modified(visit):
    tab = await visit("/settings")
    page, nav = tab.page, tab.page.get_by_role("navigation")
    await page.evaluate("window.neverReloaded = true")

    async with page.context.expect_page() as opened:
        await nav.get_by_role("link", name="Live").click(modifiers=["ControlOrMeta"])
    await expect(await opened.value).to_have_title("Live · livemines")
    await expect(page).to_have_url(f"{tab.url}/settings")

    await page.bring_to_front()
    await nav.get_by_role("link", name="Play").dblclick()
    await page.get_by_role("button", name="Custom").click()
    await expect(page.get_by_role("dialog")).to_be_visible()
    await page.go_back()
    await expect(page).to_have_title("Settings · livemines")
    await expect(page.locator("dialog")).to_have_count(0)
    await page.go_forward()
    await expect(page).to_have_title("Play · livemines")
    assert await page.evaluate("window.neverReloaded")
