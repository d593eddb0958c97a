import re

import pytest
from playwright.async_api import expect

from livemines._games.logs import log_keys
from tests.support.boards import stored_game
from tests.support.processes import until


@pytest.fixture
async def proxy(node, start_proxy):
    return await start_proxy(node.port)


async def settled(tab, redis, game, count):
    """Waits until the server has exactly this many moves, and the tab agrees with it."""
    await until(lambda: stored_game(redis, game).counts[0] >= count)
    await expect(tab.notices).to_be_empty()
    await expect(tab.pressed).to_have_count(0)
    state = await tab.stored(game)
    assert (state["n"], state["rows"]) == (count, await tab.rows())


async def test_ten_quick_clicks_over_a_slow_link_all_land_in_order(visit, proxy, redis):
    tab = await visit(url=proxy.url)
    game = await tab.play()
    await tab.click(0, 0)
    await tab.shows(1, 0, "1")
    proxy.delay = 0.15
    # Each chord needs the flag just before it.
    clicks = [(2, 0, "right"), (1, 0), (2, 3, "right"), (1, 3), (5, 0, "right")]
    clicks += [(5, 0, "right"), (3, 0), (3, 3), (2, 5, "right"), (3, 5)]
    for click in clicks:
        await tab.click(*click)
    await settled(tab, redis, game, 11)
    assert await tab.rows() == ["01F1##", "011###", "011###", "01F1##", "022###", "01F1##"]
    await expect(tab.page.locator(".delay")).to_have_text(re.compile(r"^([3-9]\d\d|\d{4,}) ms$"))


async def test_input_shows_before_any_answer_and_survives_a_break(visit, proxy, redis):
    tab = await visit(url=proxy.url)
    game = await tab.play()
    proxy.dropping_replies = True
    await tab.click(2, 0, "right")
    await tab.click(0, 0)
    await tab.shows(2, 0, "F")
    await expect(tab.counter).to_have_text("3")
    await expect(tab.cell(0, 0)).to_contain_class("pressed")

    # Those two are stored but unanswered. The next never leaves the page.
    await until(lambda: stored_game(redis, game).counts[0] == 2)
    proxy.refusing = True
    proxy.cut()
    await expect(tab.notices).to_contain_text("Reconnecting")
    await tab.click(2, 1)
    proxy.refusing = proxy.dropping_replies = False
    await settled(tab, redis, game, 3)
    await tab.shows(2, 1, "1")


async def test_a_click_straight_after_f2_lands_on_the_new_board(visit, proxy, redis):
    tab = await visit(url=proxy.url)
    old = await tab.game_id()
    proxy.delay = 0.15
    await tab.click(0, 0, "right")
    await tab.page.keyboard.press("F2")
    await tab.click(0, 0)
    await tab.shows(0, 0, "0")
    new = await tab.game_id()
    assert new != old
    assert stored_game(redis, old).counts == stored_game(redis, new).counts == (1,)


async def test_a_move_whose_number_another_tab_took_is_not_lost(visit, proxy, redis):
    first = await visit(url=proxy.url)
    game = await first.play()
    second = await visit(f"/watch/{game}", beside=first)
    await expect(second.cells).to_have_count(36)
    proxy.dropping_replies = True
    await first.click(2, 0, "right")
    await second.click(2, 3, "right")
    await second.click(2, 5, "right")
    await first.click(5, 3, "right")
    await until(lambda: stored_game(redis, game).counts[0] == 2)
    proxy.cut()
    proxy.dropping_replies = False
    for tab in (first, second):
        await settled(tab, redis, game, 4)
        await expect(tab.counter).to_have_text("0")


async def test_a_backlog_outlasts_a_killed_server_and_its_rate_limit(visit, start_node, redis):
    node = await start_node()
    tab = await visit(url=node.url)
    game = await tab.play()
    await node.kill()
    await expect(tab.notices).to_contain_text("Reconnecting")
    await tab.page.keyboard.press("f")  # Shows the cursor.
    for _ in range(91):
        await tab.page.keyboard.press("f")
    await node.start()
    await settled(tab, redis, game, 91)
    await tab.shows(3, 3, "F")
    assert len(await tab.moves()) > 91, "The limit was never reached"


async def test_a_board_that_goes_back_is_accepted_and_said(visit, start_node, redis):
    node = await start_node()
    tab = await visit(url=node.url)
    game = await tab.play()
    await tab.click(2, 0, "right")
    await tab.click(0, 0)
    await tab.shows(0, 0, "0")
    await node.kill()
    redis.client.ltrim(log_keys(game).log, 0, 1)  # As a replica that was behind would have it.
    await node.start()
    await expect(tab.notices).to_contain_text("gone back")
    await tab.shows(0, 0, "#")
    await tab.click(2, 1)
    await tab.shows(2, 1, "1")


async def test_a_forgotten_token_starts_a_new_guest_and_says_so(visit):
    forgotten = """localStorage["livemines.identity"] = '{"format": 1, "token": "old"}'"""
    tab = await visit(script=forgotten)
    await expect(tab.notices).to_contain_text("new guest")
    await tab.click(8, 8)
    await tab.shows(8, 8, "0")
