from playwright.async_api import expect

from _livemines_core.stats import difficulty
from tests.support.boards import mines_of, reveals_to_win, stored_game
from tests.support.processes import until
from tests.support.tab import PHONE


async def test_play_watch_and_rank(visit, own_site):
    redis, node = own_site
    player = await visit(url=node.url)
    watcher = await visit("/ranks", url=node.url)
    await expect(watcher.page.get_by_text("No times yet")).to_be_visible()
    await expect(player.cells).to_have_count(256)
    await expect(player.counter).to_have_text("40")
    await expect(player.timer).to_have_text("0.00")
    while True:
        game = await player.game_id()
        await player.click(8, 8)
        await player.shows(8, 8, "0")
        if (bbbv := difficulty(stored_game(redis, game).facts.layout).bbbv) in range(30, 70):
            break
        await player.page.keyboard.press("F2")

    name = await player.page.locator(".whoami bdi").text_content()
    await watcher.go("/live")
    await watcher.page.get_by_role("link", name=name).click()
    await watcher.shows(8, 8, "0")
    await expect(player.page.get_by_text("1 watching")).to_be_visible()
    await watcher.click(*mines_of(redis, game)[0])
    assert await watcher.moves() == []

    async def slow_enough_for_a_person():
        return await player.seconds() > bbbv / 12 + 0.5

    *most, last = reveals_to_win(stored_game(redis, game))
    await player.click_all(most)
    await until(slow_enough_for_a_person)
    await player.click(*last)
    for text in ("Cleared", "Personal best", "Rank 1", f"3BV{bbbv}", "Efficiency100%"):
        await expect(player.result).to_contain_text(text)
    await expect(player.counter).to_have_text("0")
    time = await player.timer.text_content()
    await expect(watcher.result).to_contain_text(time)
    assert await watcher.rows() == await player.rows()

    await watcher.go("/ranks")
    first = watcher.page.get_by_role("row").nth(1)
    await expect(first).to_contain_text(f"1 {name} {time}", use_inner_text=True)
    await player.page.keyboard.press("F2")
    await expect(player.result).to_have_count(0)
    await player.page.reload()
    await expect(player.page.get_by_role("button", name="Intermediate")).to_contain_text(time)


async def test_a_closed_tab_comes_back_to_its_board_and_a_clock_that_waited(visit, redis):
    first = await visit()
    await first.click(0, 0, "right")
    await first.click(8, 8)
    await first.shows(8, 8, "0")
    game, board = await first.game_id(), await first.rows()
    await first.page.close()
    await until(lambda: stored_game(redis, game).status == "paused")
    waited_at = stored_game(redis, game).clock_ms // 10 / 100

    second = await visit(beside=first)
    await second.shows(0, 0, "F")
    assert await second.rows() == board
    assert await second.seconds() == waited_at
    await second.click(0, 0, "right")
    await expect(second.timer).not_to_have_text(f"{waited_at:.2f}")


async def test_only_hiding_the_tab_that_moved_last_pauses_and_the_result_tells(visit):
    first = await visit()
    game = await first.play(["..*.", "....", "..*."])
    second = await visit(f"/watch/{game}", beside=first)
    await first.click(0, 0)
    await second.shows(0, 0, "0")
    await second.click(3, 0)
    await first.shows(3, 0, "1")

    await first.hide()
    assert (await first.stored(game))["status"] == "playing"
    await second.hide()
    await expect(first.page.locator(".prompt")).to_contain_text("Paused")

    async def pause_shows():
        state = await first.stored(game)
        return state["elapsed_ms"] - state["time_ms"] > 20

    await until(pause_shows)
    for point in [(2, 1), (3, 1), (3, 2)]:
        await first.click(*point)
    await expect(second.result).to_contain_text("Rankings count pauses too")
    assert (await second.result.text_content()).lower().count("not ranked") == 1


async def test_a_no_guess_game_stays_the_choice_and_an_unlisted_one_is_unlisted(visit, redis):
    tab = await visit(device=PHONE)
    for role, name in (("button", "No guessing"), ("switch", "Show in lobby")):
        await tab.open_menu()
        await tab.page.get_by_role(role, name=name).tap()
    await tab.says("No guessing. Open any cell")
    await tab.page.reload()
    await tab.button("New game").tap()
    await tab.tap(0, 0)
    await tab.shows(0, 0, "0")
    header = stored_game(redis, await tab.game_id()).facts.header
    assert (header.no_guess, header.listed) == (True, False)
