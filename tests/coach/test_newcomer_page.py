"""What someone who has never played is told: one line, a guided board, and a plain result."""

from playwright.async_api import expect

from tests.support.tab import PHONE


async def test_the_line_on_flags_leads_to_a_guided_board_that_cannot_be_lost(visit):
    tab = await visit()
    tip = tab.page.locator(".tip")
    await expect(tip).to_contain_text("Right-click a cell to flag it.")
    await tab.link("Learn in a minute").click()
    await expect(tip).to_contain_text("Click the ringed cell")
    await tab.click(3, 3)  # Not the move that is asked for.
    await expect(tip).to_contain_text("Not that cell.")
    await tab.click(1, 1)
    await tab.click(3, 3)
    await expect(tip).to_contain_text("wrong move")
    await tab.click(3, 3, "right")
    await tab.click(4, 3)
    await expect(tip).to_contain_text("Click the number")
    await tab.click(4, 3)
    await tab.click(6, 3)
    await expect(tip).to_contain_text("That one is a mine")
    await tab.click_all([(3, 5), (4, 5), (5, 5), (6, 4), (6, 5), (4, 6), (5, 6)])
    await expect(tab.coach).to_contain_text("Cleared!")
    await expect(tab.counter).to_have_text("0")
    await tab.link("Play a game").click()
    await expect(tab.cells).to_have_count(256)
    await expect(tip).to_have_count(0)


async def test_on_a_phone_the_line_lasts_until_it_is_dismissed(visit):
    tab = await visit(device=PHONE)
    await tab.game_id()
    await tab.page.reload()
    await tab.says("Hold a cell to flag it.")
    await tab.button("Dismiss this tip").tap()
    await tab.page.reload()
    await expect(tab.grid).to_be_in_viewport(ratio=1)
    await expect(tab.page.locator(".tip")).to_have_count(0)


async def test_a_loss_is_put_plainly_fits_sideways_and_its_details_stay_open(visit):
    tab = await visit(device=PHONE | {"viewport": {"width": 667, "height": 340}})
    dock, explanation = tab.page.locator(".dock"), tab.result.get_by_text("is the fewest")
    figure = tab.result.get_by_text("3BV/s")

    async def lose():
        await tab.play(["...", "...", "*..", "..*"])
        await tab.tap(0, 0)
        await tab.shows(2, 2, "1")
        await tab.tap(0, 2)
        await expect(tab.result).to_contain_text("had to be a mine. Here is why. The circled 1")
        await expect(tab.mark("clue")).to_have_count(1)
        await tab.result.evaluate("it => Promise.all(it.getAnimations().map(a => a.finished))")
        assert await dock.evaluate("it => it.scrollHeight - it.clientHeight") == 0

    await lose()
    await expect(figure).to_be_hidden()
    await expect(tab.link("Practise")).to_be_hidden()
    await tab.result.get_by_text("Details").tap()
    await expect(explanation).to_be_visible()
    await tab.page.reload()
    await lose()
    await expect(figure).to_be_visible()
    await expect(explanation).to_be_hidden()
