"""Co-op and the daily board."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.boards import mines_of, stored_game
from tests.support.tab import PHONE


@pytest.mark.long
async def test_the_invited_share_a_board_across_nodes_and_get_a_review(visit, start_node, redis):
    doomed = await start_node()
    host = await visit()
    await host.tab_to(host.button("Play together"))
    invitation = await host.copied("Copy invitation")
    friend = await visit(invitation, url=doomed.url, device=PHONE)
    await expect(host.page.get_by_role("list", name="Players").locator("li")).to_have_count(2)
    await friend.says("Your game")
    stranger = await visit(friend.page.url)
    game = host.page.url.rpartition("/")[2]
    names = [(await tab.player())["name"] for tab in (host, friend)]

    for key in ("ArrowLeft", "ArrowRight", "Space"):
        await host.page.keyboard.press(key)
    await friend.shows(8, 8, "0")
    await expect(friend.mark(f"last move of {names[0]}")).to_have_count(1)
    first, second, *_ = mines_of(redis, game)
    await stranger.click(*first)
    assert await stranger.moves() == []
    await expect(stranger.button("Copy invitation")).to_have_count(0)
    await stranger.link("Follow").click()
    await stranger.shows(8, 8, "0")
    await expect(stranger.link("Follow")).to_have_count(0)

    await doomed.kill()
    await host.click(*first, "right")
    await friend.tap(*second)
    await host.shows(*first, "F")
    await doomed.start()
    await expect(host.result).to_contain_text(re.compile("blunder|Bad luck"))
    await expect(host.mark(f"last move of {names[1]}")).to_have_count(1)
    assert stored_game(redis, game).counts == (2, 1)
    assert await friend.rows() == await host.rows()

    await friend.button("Next board").tap()
    await expect(host.result).to_have_count(0)
    await stranger.shows(8, 8, "#")
    await stranger.go(invitation)
    await stranger.says("Your game")
    await stranger.click(0, 0, "right")
    for tab in (host, friend):
        await tab.shows(0, 0, "F")


@pytest.mark.long
async def test_the_daily_board_is_one_attempt_and_a_secret_until_played(
    visit, other_node, start_node, redis
):
    doomed = await start_node()
    first = await visit("/daily", url=doomed.url)
    await first.tab_to(first.link("Play intermediate"))
    await expect(first.grid).to_have_attribute("aria-readonly", "false")
    start = await first.rows()
    game = (await first.ask("daily", type="daily"))["levels"][1]["game"]
    await doomed.kill()
    await first.click(*mines_of(redis, game)[0])
    await doomed.start()
    await expect(first.result).to_contain_text("Lost")
    # The bars come from the server, so a press waits for it.
    await doomed.kill()
    copying = asyncio.create_task(first.copied("Share"))
    await expect(first.button("Share")).to_have_class(re.compile("busy"))
    await doomed.start()
    shared = await copying
    assert re.fullmatch(
        r"livemines daily [\d-]+, Intermediate\nLost at \d+%\n▁{10}\n\S+/daily", shared
    )
    await first.page.reload()
    await expect(first.result).to_contain_text("Lost")

    second = await visit(f"/replay/{game}", url=other_node.url, device=PHONE)
    await second.says("this would spoil it")
    await second.link("Go to the daily boards").tap()
    await second.link("Play intermediate").tap()
    await expect(second.grid).to_have_attribute("aria-readonly", "false")
    assert await second.rows() == start
    await second.tap(*mines_of(redis, game)[1])
    await expect(second.result).to_contain_text("Lost")
    await second.go(f"/replay/{game}")
    await second.says("Daily intermediate")
