import time

import pytest
from playwright.async_api import expect

from _livemines_core.calendar import DAY_MS, day_of
from tests.support.archives import sql
from tests.support.boards import plant_game, stored_game


@pytest.mark.long
async def test_history_career_and_winners_and_what_they_say_in_an_outage(visit, start_archive_site):
    site = await start_archive_site()
    tab = await visit("/winners?level=beginner", url=site.node.url)
    await tab.says("No winners yet")
    player = await tab.player()
    plan = [("beginner", 20_000 + n * 1000, n) for n in range(1, 24)] + [("expert", 300_000, 1)]
    await site.moved(
        *(plant_game(site.redis, player, level, ms, ago_ms=n * DAY_MS) for level, ms, n in plan)
    )

    await tab.go(f"/player/{player['id']}")
    rows = tab.page.get_by_role("table", name="History").locator("tbody tr")
    await tab.pick("Level", "Expert")
    await expect(rows).to_have_count(1)
    await tab.pick("Level", "Beginner")
    await tab.button("Next").click()
    await tab.link("43.00").click()
    await expect(tab.result).to_contain_text("43.00")
    await tab.page.go_back()
    await expect(rows).to_have_count(3)
    await tab.pick("Result", "Lost")
    await tab.says("No game matches")

    await tab.page.get_by_text("Career", exact=True).first.click()
    await tab.says("23 won0 lost0 given up")
    await expect(tab.page.locator(".records li")).to_have_count(23)
    await expect(tab.page.get_by_role("img", name="By week")).to_have_count(2)

    await tab.go("/ranks?level=beginner&period=today")
    await tab.link("Past winners").click()
    await tab.button("Older").click()
    await expect(tab.link("33.00")).to_be_visible()
    await tab.page.reload()
    await expect(tab.link("33.00")).to_be_visible()

    await sql(site.url, "ALTER TABLE results RENAME TO broken_results")
    for path in ("/winners", f"/player/{player['id']}/career", f"/player/{player['id']}", "/daily"):
        await tab.go(path)
        await tab.says("out of reach")
    await expect(tab.link("Play beginner")).to_be_visible()


async def test_the_calendar_shows_a_streak_and_opens_a_past_board(
    visit, settable_redis, start_node
):
    redis = settable_redis
    await redis.set_to(noon := int(time.time() * 1000) // DAY_MS * DAY_MS + DAY_MS // 2)
    node = await start_node("--redis-url", redis.url, "--rate-limits", "off")
    tab = await visit("/daily", url=node.url)
    await tab.says("Streak0 days")
    await tab.link("Play beginner").click()
    await expect(tab.cells).to_have_count(81)
    game = (await tab.ask("game", type="play_daily", level="beginner"))["game"]
    await tab.clear_board(redis, game)
    await expect(tab.result).to_be_visible()
    await redis.step(DAY_MS, node)

    await tab.go(f"/daily?day={day_of(noon)}")
    await tab.says("Streak1 day")
    await expect(tab.page.get_by_role("button", name="1 board won", pressed=True)).to_be_visible()
    await tab.link("Play unranked").first.click()
    await tab.page.wait_for_url("**attempt=*")
    again = tab.page.url.partition("attempt=")[2]
    assert stored_game(redis, again).opened & ~stored_game(redis, game).opened == 0
    await tab.page.reload()
    await expect(tab.cells).to_have_count(81)
    await tab.clear_board(redis, again)
    await expect(tab.result).to_contain_text("not ranked")
    await tab.page.go_back()
    await tab.says("Won in")
    await tab.says("ExpertNo result on the day")
