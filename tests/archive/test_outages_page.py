from playwright.async_api import expect

from tests.support.archives import sql
from tests.support.boards import plant_win


async def test_old_pages_say_that_they_are_unavailable_for_now(start_archive_site, connect, visit):
    site = await start_archive_site()
    ann = await connect(site.node)
    await site.moved(game := (await plant_win(ann, site.redis))["game"])
    for table in ("games", "results"):
        await sql(site.url, f"ALTER TABLE {table} RENAME TO away_{table}")

    tab = await visit("/", url=site.node.url)
    for address in (f"/player/{ann.id}", f"/watch/{game}", f"/replay/{game}"):
        await tab.go("/ranks")
        await expect(tab.page.get_by_text("out of reach")).to_have_count(0)
        await tab.go(address)
        await expect(tab.page.get_by_text("out of reach")).to_be_visible()

    await sql(site.url, "ALTER TABLE away_games RENAME TO games")
    await tab.page.reload()
    await expect(tab.page.get_by_role("grid")).to_be_visible()
