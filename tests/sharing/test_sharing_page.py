import re

from playwright.async_api import expect

from tests.support.tab import PHONE

SHEET = """
    window.shared = [];
    navigator.share = async (data) => {
        shared.push(data);
        if (window.refusal) throw new DOMException("", refusal);
    };
"""
LAYOUT = ["..*.", "....", "..*.", "...."]


async def test_a_friend_takes_up_a_challenge_and_both_see_the_comparison(visit, redis):
    ann = await visit()
    game = await ann.play(LAYOUT)
    await ann.clear_board(redis, game)
    link = await ann.copied("Challenge a friend")
    await ann.says("Nobody has played it yet")
    assert game not in link

    bob = await visit(link, device=PHONE)
    await bob.says("challenges you")
    await bob.button("Accept the challenge").click()
    await bob.shows_open(0, 0)
    await bob.tap(3, 0)
    await bob.shows_open(3, 0)
    await bob.page.reload()
    await bob.shows_open(3, 0)
    await expect(bob.page.locator(".bars li")).to_have_count(2)
    assert await bob.page.locator("[data-cell]").count() == 16  # The ghost shows no cells.
    assert game not in await bob.page.content()
    await bob.tap(2, 0)
    await expect(bob.result).to_contain_text("wins: you hit a mine")
    await bob.button("Compare").click()
    for tab in (bob, ann):
        await expect(tab.page.get_by_role("table")).to_contain_text("Lost at")

    await ann.go("/settings")
    await ann.page.get_by_role("table", name="Challenges").get_by_role("link").click()
    await ann.link("Compare").click()
    await expect(ann.page.locator(".replay-grid li")).to_have_count(2)
    await ann.go(f"/replay/{game}")
    assert await ann.copied("Challenge a friend") == link


async def test_the_share_sheet_gets_links_and_the_dailys_pace_and_streak(visit, redis):
    tab = await visit("/daily", script=SHEET)
    await tab.link("Play beginner").click()
    await expect(tab.grid.locator("[data-cell='0']").first).to_be_visible()
    game = (await tab.ask("daily", type="daily"))["levels"][0]["game"]
    await tab.clear_board(redis, game)
    await tab.button("Share").click()
    await tab.page.wait_for_function("() => shared.length")
    [shared] = await tab.page.evaluate("shared")
    assert re.search(r"Cleared in .*\n[▁-█]{10}\n🔥 1 day in a row\n.*/daily$", shared["text"])
    await expect(tab.button("Challenge a friend")).to_have_count(0)

    await tab.go(f"/replay/{game}")
    await tab.page.evaluate("window.refusal = 'AbortError'")  # The player closes the sheet.
    await expect(tab.button("Save…")).to_be_visible()
    await expect(tab.button("Challenge a friend")).to_have_count(0)
    await tab.button("Share link").click()
    assert (await tab.page.evaluate("shared"))[1] == {"url": f"{tab.url}/replay/{game}"}
    await expect(tab.notices).not_to_contain_text("copied")
    await expect(tab.page.get_by_role("dialog")).to_have_count(0)
    await tab.page.evaluate("window.refusal = 'NotAllowedError'")
    assert await tab.copied("Share link") == f"{tab.url}/replay/{game}"
