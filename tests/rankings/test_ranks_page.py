import re

import pytest
from playwright.async_api import expect

from tests.support.boards import ending_recorded, plant_game, plant_win, reveals_to_win, stored_game
from tests.support.tab import PHONE

DAY_MS = 86_400_000


def ranking(tab):
    return tab.page.get_by_role("table", name="Ranking").locator("tbody tr")


@pytest.mark.long
async def test_a_long_ranking_pages_finds_ones_own_row_and_moves_live(visit, own_site, connect):
    redis, node = own_site
    for place in range(52):
        await plant_win(await connect(node), redis, "beginner", 10_000 + place * 10)
    tab = await visit("/ranks", url=node.url)
    player = await tab.player()
    for time_ms in (40_000, 30_000):
        await ending_recorded(redis, plant_game(redis, player, "beginner", time_ms))

    await tab.pick("Level", "Beginner")
    await tab.page.reload()
    own = tab.page.locator("tr.own")
    await expect(own).to_contain_text(f"53 {player['name']} 30.00", use_inner_text=True)
    own_times = tab.page.get_by_role("table", name="Your best times").get_by_role("link")
    await expect(own_times).to_have_text(["30.00", "40.00"])
    await tab.button("Next").click()
    await expect(ranking(tab)).to_have_count(3)
    await own_times.first.click()
    await expect(tab.result).to_contain_text("30.00")
    await tab.page.go_back()
    await expect(ranking(tab)).to_have_count(3)
    await tab.button("Previous").click()
    await tab.button("Around me").click()
    await expect(ranking(tab).nth(-2)).to_contain_text("10.51")

    await own_times.first.focus()
    await plant_win(await connect(node), redis, "beginner", 9000)
    await expect(tab.page.locator("tr.own .place")).to_have_text("54")
    await tab.page.keyboard.press("Enter")
    await expect(tab.result).to_contain_text("30.00")


async def test_each_filter_has_its_own_rows(visit, own_site, connect):
    redis, node = own_site
    veteran, flagger = await connect(node, name="Veteran"), await connect(node, name="Flagger")
    for level in ("beginner", "intermediate", "expert"):
        await plant_win(veteran, redis, level, 40_000, ago_ms=10 * DAY_MS)
    await plant_win(flagger, redis, "intermediate", 50_000, flag=True)
    await plant_win(await connect(node, name="Logician"), redis, "intermediate", no_guess=True)
    await plant_win(await connect(node, name="Thinker"), redis, "intermediate", hard=True)
    await plant_win(await connect(node, name="Robot", bot=True), redis, "intermediate")
    tab = await visit("/ranks", url=node.url)
    await expect(ranking(tab)).to_contain_text(["Veteran", "Flagger"])
    for label, on, off, row in [
        ("Period", "This week", "All time", "Flagger"),
        ("Flags", "No flags", "Any style", "Veteran"),
        ("Boards", "No guessing", "Classic", "Logician"),
        ("Boards", "Hard", "Classic", "Thinker"),
        ("Players", "Bots", "People", "Robot"),
        ("Level", "Combined", "Intermediate", "Veteran.*120.00"),
    ]:
        await tab.pick(label, on)
        await expect(ranking(tab)).to_have_text([re.compile(f"^1{row}")])
        await tab.pick(label, off)

    # A choice that the measure rules out is set aside, and comes back.
    await tab.pick("Period", "This week")
    await tab.pick("Ranked by", "Streak")
    await expect(ranking(tab)).to_have_count(2)
    await expect(tab.page.get_by_role("combobox", name="Period")).to_be_hidden()
    await tab.pick("Ranked by", "Speed")
    speeds = await flagger.ask("leaderboard", level="intermediate", by="speed")
    (speed,) = (row["value"] for row in speeds["rows"] if row["name"] == "Flagger")
    await expect(ranking(tab).locator("b")).to_have_text([f"{speed:.2f}"])
    await tab.pick("Ranked by", "Bots’ win rate")
    await tab.says("livemines bot")


async def test_an_unlisted_win_has_no_replay_and_can_be_reported(visit, own_site, connect):
    redis, node = own_site
    await plant_win(await connect(node, name="Hermit"), redis, "expert", 90_000, listed=False)
    tab = await visit("/ranks?level=expert", url=node.url, device=PHONE)
    await expect(ranking(tab)).to_contain_text(["90.00"])
    await expect(ranking(tab)).to_be_in_viewport(ratio=1)
    await expect(tab.link("90.00")).to_have_count(0)
    await ranking(tab).get_by_role("button").tap()
    await tab.page.get_by_role("dialog").get_by_role("button", name="Report").tap()
    await expect(tab.notices).to_contain_text("Thank")


async def test_a_result_tells_of_a_streak_and_a_title_and_offline_saves_no_streak(visit, own_site):
    redis, node = own_site
    tab = await visit(url=node.url)
    player = await tab.player()

    async def win(time_ms):
        game = plant_game(redis, player, "intermediate", time_ms, left=1)
        await tab.go(f"/watch/{game}")
        await tab.shows(4, 4, "0")
        await tab.clear_board(redis, game)

    await ending_recorded(redis, plant_game(redis, player, "intermediate", 900_000))
    await win(110_000)
    feats = tab.result.locator(".feats")
    for text in ("New title: Scout", "2 in a row", "Your best speed", "to Sweeper (under 100 s)"):
        await expect(feats).to_contain_text(text)
    await win(800_000)
    await expect(feats).to_contain_text(re.compile(r"Your 1\d\d\.\d\d s is [\d.]+ s from Sweeper"))

    await tab.go("/")
    await tab.click(8, 8)
    await tab.shows(8, 8, "0")
    await tab.page.context.set_offline(True)
    await tab.page.keyboard.press("F2")
    await tab.page.context.set_offline(False)
    await tab.go("/")
    await tab.page.keyboard.press("F2")
    await tab.go(f"/player/{player['id']}")
    await expect(tab.page.locator(".ladders li")).to_contain_text(["Rookie.", "Scout", "Rookie."])
    await tab.says("Won3 of 4")
    await expect(tab.page.locator("dt:text-is('Streak')")).to_have_count(0)


async def test_a_players_page_and_their_pace_against_their_best(visit, own_site, connect):
    redis, node = own_site
    await plant_win(await connect(node), redis, "intermediate", 200_000)
    tab = await visit("/settings", url=node.url)
    for time_ms in (900_000, 600_000):
        await tab.stored(plant_game(redis, await tab.player(), "intermediate", time_ms))
    await tab.link("Your history").click()
    await tab.says("Best600.00Rank2Won2 of 2Win rate100%Streak2")
    chart = tab.page.get_by_role("img", name="From a first time of 900.00")
    await expect(chart.locator("circle")).to_have_count(2)

    await tab.go("/")
    await tab.click(8, 8)
    await tab.shows(8, 8, "0")
    await tab.click_all(reveals_to_win(stored_game(redis, await tab.game_id()))[:-1])
    await tab.says(re.compile(r"\d+\.\d s ahead of your best · Rank 1 is 200.00"))
