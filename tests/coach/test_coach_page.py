import re

from playwright.async_api import expect

from tests.support.boards import mines_of, reveals_to_win, stored_game
from tests.support.tab import PHONE


async def test_help_warns_first_and_a_helped_win_is_nobodys_best(visit, redis):
    tab = await visit(device=PHONE)
    await tab.tap(8, 8)
    await tab.shows(8, 8, "0")
    game = await tab.game_id()
    await tab.button("Hint").tap()
    await expect(tab.coach).to_contain_text("will not be ranked")
    await tab.button("No thanks").tap()
    assert "unranked" not in await tab.stored(game)

    await tab.button("Hint").tap()
    await tab.button("Help me anyway").tap()
    await expect(tab.coach).to_contain_text("safe move")
    await tab.button("Close").tap()
    await tab.clear_board(redis, game)
    await expect(tab.result).to_contain_text("The coach helped")
    await expect(tab.result).not_to_contain_text(re.compile("best", re.IGNORECASE))


async def test_a_hint_comes_in_steps_ignores_a_wrong_flag_and_goes_once_used(visit):
    tab = await visit()
    await tab.play()
    await tab.click(0, 0)
    await tab.click(2, 2, "right")
    await tab.shows(1, 0, "1")
    await tab.page.keyboard.press("h")
    await expect(tab.coach).to_contain_text("There is a safe move.")
    await expect(tab.grid.locator(".mark")).to_have_count(0)
    await tab.page.keyboard.press("h")
    await expect(tab.speech).to_contain_text("Look at rows")
    await expect(tab.mark("safe")).to_have_count(0)
    await tab.page.keyboard.press("h")
    await expect(tab.cell(2, 2)).to_have_accessible_name(re.compile("wrong flag"))
    await expect(tab.coach).to_contain_text("remove it")
    await expect(tab.cell(2, 2).locator("[data-label]")).to_have_count(0)
    await tab.click(2, 2, "right")
    await expect(tab.mark("wrong flag")).to_have_count(0)
    await expect(tab.coach).not_to_contain_text("remove it")
    await tab.grid.locator(".cell:has([data-says=safe])").first.click()
    await expect(tab.coach).to_have_count(0)
    await expect(tab.grid.locator(".mark")).to_have_count(0)
    await expect(tab.result).to_have_count(0)


async def test_the_odds_follow_the_game(visit, redis):
    tab = await visit()
    game = await tab.play(["*...", "...*"])
    await tab.click(0, 1)
    await tab.shows(0, 1, "1")
    await tab.button("Odds").click()
    await expect(tab.cell(0, 0)).to_have_accessible_name("covered, row 1, column 1, 33% mine")
    await expect(tab.cell(3, 0)).to_have_accessible_name("covered, row 1, column 4, 25% mine")
    await tab.click(*reveals_to_win(stored_game(redis, game))[0])
    await expect(tab.cell(0, 0)).to_have_accessible_name("covered, row 1, column 1, 50% mine")
    await tab.click(*mines_of(redis, game)[0])
    await expect(tab.grid.locator(".tint")).to_have_count(0)


async def test_a_turned_board_is_described_as_shown_and_the_verdict_survives_back(visit):
    tab = await visit(device=PHONE)
    await tab.play(["." * 30] * 2 + ["." * 28 + "*.", "." * 29 + "*"])
    await expect(tab.grid).to_have_class(re.compile("turned"))
    await tab.tap(0, 0)
    await tab.shows(27, 2, "1")
    await tab.button("Hint").tap()
    await tab.button("Show where").tap()
    await expect(tab.coach).to_contain_text(re.compile(r"rows 2\d to 30, columns \d to 4"))
    await tab.page.set_viewport_size({"width": 780, "height": 390})
    await expect(tab.coach).to_contain_text(re.compile(r"rows \d to 4, columns 2\d to 30"))
    await tab.button("Show why").tap()
    await expect(tab.mark("proves a mine")).to_have_count(1)
    await tab.button("Close").tap()
    await tab.page.set_viewport_size(PHONE["viewport"])
    await expect(tab.grid).to_have_class(re.compile("turned"))
    await tab.tap(28, 2)
    verdict = re.compile(r"A blunder.* Row (29|30), column [34] was safe")
    await expect(tab.result).to_contain_text(verdict)
    await tab.result.get_by_text("Details").tap()
    await tab.link("Practise").tap()
    await tab.says("All drills")
    await tab.page.go_back()
    await expect(tab.result).to_contain_text(verdict)
