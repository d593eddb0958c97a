"""Going back to a game: from another tab, after midnight, or behind one's team."""

import re

import pytest
from playwright.async_api import expect

from _livemines_core.calendar import DAY_MS
from tests.support.boards import lose, mines_of
from tests.support.processes import until
from tests.support.tab import FIELD, PHONE


async def test_each_tab_keeps_its_game_and_play_offers_the_others(visit):
    first = await visit()
    await first.click(8, 8)
    await first.shows(8, 8, "0")
    board = await first.rows()
    await expect(first.page.locator(".unfinished")).to_be_hidden()

    second = await visit(beside=first)
    await second.shows(8, 8, "0")
    await second.page.keyboard.press("F2")
    await second.shows(8, 8, "#")
    await second.click(0, 0)
    await second.shows(0, 0, "0")
    other_board = await second.rows()
    await second.play()
    await second.page.close()

    await first.page.reload()
    await first.shows(8, 8, "0")
    assert await first.rows() == board
    await first.button("2 other games going").click()
    await first.page.get_by_role("dialog").get_by_role("button", name="Intermediate").click()
    await first.shows(0, 0, "0")
    assert await first.rows() == other_board

    await first.click(15, 15, "right")
    await first.page.keyboard.press("F2")
    await first.shows(0, 0, "#")
    await first.page.reload()
    await first.button("2 other games going").click()  # Not the one that was just given up.
    await first.link("Loaded board").click()
    await expect(first.cells).to_have_count(len("".join(FIELD)))


async def test_no_address_begins_a_daily_attempt(visit):
    tab = await visit("/daily/expert?day=2020-01-01", device=PHONE)
    await tab.says("The daily board of 2020-01-01 cannot be begun")
    await tab.go("/#/daily/expert")
    await expect(tab.link("Begin my attempt")).to_be_visible()
    today = await tab.ask("daily", type="daily")
    assert not any("game" in level for level in today["levels"])

    await tab.link("Begin my attempt").tap()
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    assert tab.page.url.endswith(f"/daily/expert?day={today['day']}")
    await expect(tab.page.get_by_role("heading", level=1)).to_contain_text(today["day"])
    await tab.go("/ranks?level=expert&period=daily&flags=none&who=bots")
    await tab.link("Go to the daily boards").tap()
    await tab.says("Resume expert")


@pytest.mark.long
async def test_a_teammate_comes_along_after_a_reload_and_from_the_replay(
    visit, connect, node, redis
):
    host = await connect(node)
    first = await host.new_game("expert", coop=True)
    tab = await visit(f"/join/{first}#{host.games[first]['invite']}")
    await tab.says("Your game")
    await lose(host, redis, first)
    await tab.go(f"/watch/{first}?bare")
    await tab.page.reload()
    await tab.shows(*mines_of(redis, first)[0], "!")
    second = (await host.ask("next_game", game=first))["game"]
    await expect(tab.page).to_have_url(re.compile(rf"/watch/{second}\?bare$"))

    await lose(host, redis, second)
    await tab.go(f"/replay/{second}")
    await tab.says("Retry")
    third = (await host.ask("next_game", game=second))["game"]
    await tab.notices.get_by_role("button", name="Join the next board").click()
    await expect(tab.page).to_have_url(re.compile(f"/watch/{third}$"))

    await lose(host, redis, third)
    await tab.button("Next board").click()
    seats = tab.page.get_by_role("list", name="Players").locator("li")
    await expect(seats).to_have_count(1)
    await expect(seats).to_have_attribute("style", re.compile("--seat-1"))


async def test_a_reload_after_midnight_keeps_yesterdays_daily(visit, settable_redis, start_node):
    node = await start_node("--redis-url", settable_redis.url)
    tab = await visit("/daily", url=node.url)
    await tab.link("Play beginner").click()
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    board, day = await tab.rows(), tab.page.url.rpartition("=")[2]

    await settable_redis.step(DAY_MS, node)
    await tab.page.reload()
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    assert await tab.rows() == board
    await tab.says(day)
    today = await tab.ask("daily", type="daily")
    assert today["day"] > day
    assert not any("game" in level for level in today["levels"])


async def test_a_game_restarted_before_the_server_has_answered_is_not_offered(
    visit, node, start_proxy
):
    far = await start_proxy(node.port)
    tab = await visit(url=far.url)
    await tab.game_id()
    far.delay = 0.5
    for _ in range(2):
        await tab.page.keyboard.press("F2")
        await tab.click(8, 8)
    await tab.shows(8, 8, "0")
    far.delay = 0

    async def offered():
        games = (await tab.ask("unfinished", type="unfinished"))["games"]
        return [it["game"] for it in games] == [await tab.game_id()]

    await until(offered, "only the game on the screen to be unfinished")
