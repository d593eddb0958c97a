import time

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.async_api import expect

from _livemines_core.calendar import DAY_MS, day_of
from tests.matches.test_matches_page import game_of
from tests.support.boards import lose, plant_game
from tests.support.processes import run_livemines, until
from tests.support.races import games_in
from tests.support.tab import DESKTOP, PHONE

# Each screen, and some text that shows once it has loaded.
SCREENS = {
    "/daily": "Not played yet",
    "/daily?day={yesterday}": "Best streak",
    "/daily/beginner": "Begin my attempt",
    "/race": "New race",
    "/club/{club}": "Download CSV",
    "/club/{club}?view=settings": "Delete the club",
    "/live": "cleared",
    "/tv": "Follow",
    "/ranks?level=intermediate": "Your best times",
    "/player/{player}": "best so far",
    "/player/{player}/career": "Personal records",
    "/winners?span=all": "Record set",
    "/replay/{won}": "On the timeline",
    "/replays/{won},{won}": "Pick a board",
    "/retry/{won}": "Ghost race",
    "/watch/{won}?bare": "mines left",
    "/learn": "Keeping score",
    "/guide": "Your first board",
    "/puzzles/mistakes": "Your mistakes",
    "/puzzles/rush": "Best runs",
    "/drill/1-1": "Find the 1-1",
    "/settings": "Long-press delay",
    "/privacy": "Your network address",
    "/moderation": "This is for moderators",
    "/watch/nothing": "That did not work",
    "/nowhere": "There is no such page",
}


async def check(tab):
    await expect(tab.page.locator(".loading:visible")).to_have_count(0)
    if not await tab.page.evaluate("'axe' in window"):
        await tab.page.evaluate(AXE_SCRIPT)
    # Carrying the passed rules out of the page would cost more than checking them.
    run = "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => ({ violations }))"
    results = AxeResults(await tab.page.evaluate(run))
    assert results.violations_count == 0, f"{tab.page.url}\n{results.generate_report()}"
    overflow = "main => main.scrollWidth - main.clientWidth"
    assert await tab.page.locator("main").evaluate(overflow) == 0, tab.page.url


@pytest.mark.parametrize(
    ("theme", "device"),
    [
        ("Light", DESKTOP),
        pytest.param("Dark", PHONE, marks=pytest.mark.long),
        pytest.param("Classic", DESKTOP, marks=pytest.mark.long),
        pytest.param("Light", PHONE, marks=pytest.mark.long),
        pytest.param("Dark", DESKTOP, marks=pytest.mark.long),
        pytest.param("Classic", PHONE, marks=pytest.mark.long),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value["viewport"]["width"]),
)
async def test_axe_finds_no_violation(visit, own_site, connect, theme, device):
    redis, node = own_site
    other = await connect(node)

    async def newcomer():
        tab = await visit("/settings", url=node.url, device={**device, "reduced_motion": "reduce"})
        await tab.page.get_by_role("button", name=theme).click()
        await expect(tab.page.locator("html")).to_have_attribute("data-theme", theme.lower())
        return tab

    tab = await newcomer()
    await tab.play(["..*."])
    await tab.click(0, 0)
    await tab.click(3, 0)
    await expect(tab.result).to_contain_text("Cleared")
    await check(tab)
    challenge = await tab.copied("Challenge a friend")
    await tab.says("Nobody has played it yet")
    await check(tab)

    await tab.go("/")
    await tab.choose_level("beginner")
    await tab.click(4, 4)
    await tab.shows(4, 4, "0")
    for key in "oohhh":
        await tab.page.keyboard.press(key)
    await expect(tab.coach).to_contain_text("Close")
    await check(tab)
    await tab.choose_level("custom")
    await check(tab)

    player = await tab.player()
    for time_ms in (40_000, 30_000):
        await tab.stored(won := plant_game(redis, player, "intermediate", time_ms))
    await other.move(await other.new_game("beginner"), "reveal", 4, 4)
    yesterday = day_of(int(time.time() * 1000) - DAY_MS)
    club = (await tab.ask("club", type="new_club", name="Lunch", handicap=True))["club"]
    await tab.ask("game", type="play_club_board", club=club, board=0)
    for route, text in SCREENS.items():
        await tab.go(route.format(player=player["id"], won=won, yesterday=yesterday, club=club))
        await tab.says(text)
        await check(tab)

    await tab.go("/race")
    await tab.button("Quick match: Beginner").click()
    await expect(tab.link("Play meanwhile")).to_be_visible()
    await check(tab)
    await other.ask("seek", level="beginner")
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    await check(tab)
    await lose(other, redis, *await games_in(1, other))
    await tab.clear_board(redis, await game_of(tab))
    await tab.says("Victory!")
    await check(tab)

    race = (await other.ask("new_race", level="beginner"))["race"]
    await tab.go(f"/race/{race}")
    await tab.button("Join").click()
    await tab.says("You have a seat")
    await check(tab)
    await other.ask("start_race", race=race)
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    await check(tab)

    # Someone else, since a racer gets no projector and a challenger no invitation.
    tab = await newcomer()
    await tab.go(f"/race/{race}?projector=1")
    await expect(tab.page.locator(".projector")).to_contain_text("0 of 2 done")
    await check(tab)
    await tab.go(challenge)
    await tab.says("challenges you")
    await check(tab)
    await tab.go(f"/replay/{won}")
    await tab.button("Report result").click()
    await expect(dialog := tab.page.get_by_role("dialog")).to_be_visible()
    await check(tab)
    await dialog.get_by_role("button", name="Report result").click()
    await expect(dialog).to_have_count(0)
    await run_livemines("admin", "promote", (await tab.player())["id"], "--redis-url", redis.url)
    await tab.go("/moderation")
    await expect(tab.button("Remove the result")).to_be_visible()
    await check(tab)


async def test_an_ending_moves_only_for_those_who_allow_motion(visit):
    tab = await visit()
    await tab.play(["*."])
    await tab.click(1, 0)
    await expect(tab.result).not_to_have_css("animation-name", "none")
    await expect(tab.cell(1, 0)).to_have_css("animation-name", "open")
    for theme, motion in [("classic", "no-preference"), ("light", "reduce")]:
        await tab.page.emulate_media(reduced_motion=motion)
        await tab.page.evaluate("it => document.documentElement.dataset.theme = it", theme)
        for part in (tab.result, tab.cell(1, 0)):
            await expect(part).to_have_css("animation-name", "none")
        await until(lambda: tab.page.evaluate("document.getAnimations().length === 0"))
