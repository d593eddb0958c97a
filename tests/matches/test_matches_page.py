import re

import pytest
from playwright.async_api import expect

from tests.support.boards import mines_of
from tests.support.tab import PHONE

PATIENT = "--match-first-move-seconds", "90"
WIDE = {"viewport": {"width": 1440, "height": 900}}


async def game_of(tab):
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    await tab.ask("pong", type="ping")
    return [it["game"] for it in tab.sent if it["type"] == "watch"][-1]


async def test_a_seeker_who_plays_meanwhile_is_called_races_and_is_rated(start_site, visit):
    redis, node = await start_site(*PATIENT)
    ann = await visit("/race", url=node.url, device=WIDE)
    ben = await visit("/race", url=node.url, device=PHONE)
    await ben.button("Quick match: Beginner").tap()
    await ben.page.reload()
    await expect(ann.page.locator("nav .seekers")).to_contain_text("1 seeking")
    await expect(ben.button("Race Puddle Bot")).to_be_visible()
    await ben.link("Play meanwhile").tap()
    await ben.game_id()
    await ann.button("Quick match: Beginner").dblclick()
    await expect(ben.page).to_have_title("The race is on.")
    notice = await ben.notices.locator("p").last.bounding_box()
    menu = await ben.page.locator(".choices > .button").first.bounding_box()
    assert notice["x"] + notice["width"] <= menu["x"]
    await ben.link("Go to the race").tap()
    await ben.button("React").tap()
    hers, his = await game_of(ann), await game_of(ben)
    await expect(ann.page.locator(".bars li:not(.own) .note")).to_have_text("–")
    await ben.button("Good luck!").tap()
    await expect(ann.notices).to_contain_text("Good luck!")
    await ben.tap(*mines_of(redis, his)[0])
    await ann.clear_board(redis, hers)

    await ann.says("Victory!")
    await ben.says(re.compile(r"Defeat.*By \d+% of the board.*14\d\d\?−\d+"))
    await expect(ann.page.locator(".replay-grid .board")).to_have_count(2)
    await ann.page.get_by_role("switch", name="Mute").check()
    await ben.button("Wow!").tap()
    await ben.button("Rematch").tap()
    await ann.says("wants a rematch")
    assert "Wow!" not in await ann.notices.text_content()
    await ann.button("Next opponent").click()
    await ben.says("has moved on")
    await ann.says("Still looking")
    await expect(ann.link("Back to your race")).to_have_count(0)
    await ann.button("Race Puddle Bot").click()
    await expect(ann.page.get_by_role("list", name="Progress")).to_contain_text("Puddle Bot")
    await ann.clear_board(redis, await game_of(ann))
    await ann.button("Next: Thimble Bot").click()
    await expect(ann.page.get_by_role("list", name="Progress")).to_contain_text("Thimble Bot")
    await ann.go("/race")
    await expect(ann.page.locator(".ladder button:enabled small")).to_have_text(["Beaten", "Race"])

    await ben.go("/ranks")
    await ben.pick("Ranked by", "Rating")
    await ben.pick("Level", "Beginner")
    await ben.page.locator("tr.own a").tap()
    await expect(ben.page.get_by_role("img", name="The rating went from 1500")).to_be_visible()


@pytest.mark.long
async def test_an_offer_is_declined_turned_off_and_accepted(start_site, visit):
    url = (await start_site(*PATIENT))[1].url
    ann, ben = await visit("/race", url=url), await visit("/race", url=url, device=PHONE)
    cat = await visit(f"/watch/{await ben.play()}", url=url, device=PHONE)
    await cat.button("Offer a match").tap()
    await cat.button("Send the offer").tap()
    await expect(ben.page).to_have_title(re.compile("offers you a match"))
    await ben.button("Decline").tap()
    await expect(cat.notices).to_contain_text("declined")

    await ann.go(f"/player/{(await ben.player())['id']}")
    await ben.go("/race")
    await ben.page.get_by_role("switch", name="Take match offers").uncheck()
    await ann.button("Offer a match").click()
    await ann.button("Send the offer").click()
    await expect(ann.page.get_by_role("alert")).to_contain_text("not taking match offers")
    await ben.page.get_by_role("switch", name="Take match offers").check()
    await ben.ask("pong", type="ping")
    await ann.button("Send the offer").click()
    await ben.button("Accept").tap()
    await game_of(ann), await game_of(ben)
    assert await ann.rows() == await ben.rows()


async def test_a_match_that_begins_in_a_hidden_tab_says_so_in_its_title(visit, own_site, connect):
    _, node = own_site
    tab, rival = await visit("/race", url=node.url), await connect(node)
    await tab.button("Quick match: Beginner").click()
    await expect(tab.link("Play meanwhile")).to_be_visible()
    await tab.hide()
    await rival.ask("seek", level="beginner")
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    await expect(tab.page).to_have_title("Your race is starting!")


@pytest.mark.long
async def test_nobody_waits_for_a_rematch_with_a_closed_tab(start_site, visit):
    redis, node = await start_site("--race-away-seconds", "1", *PATIENT)
    ann, ben = await visit("/race", url=node.url), await visit("/race", url=node.url)
    for tab in (ann, ben):
        await tab.button("Quick match: Beginner").click()
    for tab in (ann, ben):
        await tab.click(*mines_of(redis, await game_of(tab))[0])
    await ben.button("Rematch").click()
    await ann.says("wants a rematch")
    await ben.page.close()
    await ann.says("has moved on")
    await expect(ann.button("Rematch")).to_be_hidden()
    await visit(ann.page.url, beside=ben)
    await expect(ann.button("Rematch")).to_be_visible()
