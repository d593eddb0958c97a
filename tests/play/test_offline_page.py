"""Playing with a slow network, a broken one, or none."""

import json
import re
import time

import pytest
from playwright.async_api import expect

from tests.support.boards import reveals_to_win, stored_game
from tests.support.processes import until
from tests.support.races import start
from tests.support.tab import DESKTOP

WITH_WORKERS = DESKTOP | {"service_workers": "allow"}
# Browsers count loopback as secure, so what they withhold from other addresses is taken away here.
AS_OVER_PLAIN_HTTP = """for (const name of ["serviceWorker", "locks", "clipboard", "storage"])
    delete Navigator.prototype[name];
delete window.caches;
delete Crypto.prototype.randomUUID;"""
OFFLINE_GAME = "JSON.parse(localStorage['livemines.offline-game'])"
CACHED = """async () => navigator.serviceWorker.controller && Promise.all((await caches.keys()).map(
    async (name) => (await (await caches.open(name)).keys()).map((it) => it.url)))"""


@pytest.fixture
async def proxy(node, start_proxy):
    return await start_proxy(node.port)


async def disconnect(tab, proxy):
    proxy.refusing = True
    proxy.cut()
    await expect(tab.page.locator(".delay")).to_have_text("offline")


async def test_a_game_goes_on_without_the_server_and_outlasts_its_tab(visit, proxy, redis):
    tab = await visit(url=proxy.url)
    game = await tab.play()
    await tab.click(0, 0)
    await tab.shows(1, 0, "1")
    proved, unknown = [await tab.cell(2, y).evaluate("it => it.outerHTML") for y in (2, 3)]
    assert proved == unknown.replace("4", "3"), "Only the row in its name may differ"

    await disconnect(tab, proxy)
    await until(lambda: stored_game(redis, game).status == "paused")
    paused_ms = stored_game(redis, game).clock_ms
    await tab.click(2, 0, "right")
    await tab.click(1, 0)
    await tab.shows(2, 1, "1")
    await until(lambda: tab.timer.evaluate(f"it => it.textContent * 1000 > {paused_ms + 500}"))
    await tab.click(5, 5)
    await expect(tab.notices).to_contain_text("needs the server")
    await tab.click(2, 2)
    await tab.shows(2, 2, "#")

    await tab.page.close()
    proxy.refusing = False
    await visit("/learn", beside=tab)
    await until(lambda: (it := stored_game(redis, game)).counts == (5,) and it.status == "paused")
    assert stored_game(redis, game).clock_ms >= paused_ms + 500


async def test_a_racer_opens_proved_cells_without_the_server(visit, node, proxy, connect, redis):
    host = await connect(node)
    race = (await host.ask("new_race", level="expert", no_guess=True))["race"]
    tab = await visit(f"/race/{race}", url=proxy.url)
    await tab.button("Join").click()
    await host.expect("race", where=lambda it: len(it["players"]) == 2)
    await start(host, race)
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    seats = (await host.ask("watch_race", race=race))["players"]
    (game,) = (seat["game"] for seat in seats if seat["player"] != host.id)
    while not (ahead := (await tab.stored(game)).get("ahead")):  # A few boards begin with none.
        await tab.click(*reveals_to_win(stored_game(redis, game))[0])
    x, y, digit = ahead[0]

    await disconnect(tab, proxy)
    await tab.click(x, y)
    await tab.shows(x, y, digit)
    (before,) = stored_game(redis, game).counts
    proxy.refusing = False
    await until(lambda: stored_game(redis, game).counts == (before + 1,))


async def test_with_no_worker_an_untouched_offline_board_gives_way_to_the_servers(visit, proxy):
    tab = await visit(url=proxy.url, script=AS_OVER_PLAIN_HTTP)
    first = await tab.game_id()
    await disconnect(tab, proxy)
    await tab.page.keyboard.press("F2")
    await tab.says("Offline game")
    await expect(tab.notices).to_be_empty()
    await expect(tab.button("Copy watch link")).to_be_hidden()
    proxy.refusing = False
    assert await tab.game_id() != first
    await expect(tab.button("Copy watch link")).to_be_visible()
    await expect(tab.page.locator("main")).not_to_contain_text("Offline game")


async def test_after_one_visit_the_page_loads_and_plays_with_no_network(visit, proxy):
    tab = await visit(url=proxy.url, device=WITH_WORKERS)
    await tab.choose_level("beginner")
    (cached,) = await until(lambda: tab.page.evaluate(CACHED))
    texts = {url.rpartition("/")[2] for url in cached if "/locales/" in url}
    assert texts == {"en.json", "en.later.json"}
    await disconnect(tab, proxy)
    await tab.page.reload()
    await tab.says("Offline game")
    await tab.click(4, 4)
    await tab.shows(4, 4, "0")
    rows = await tab.rows()

    await tab.page.reload()
    await tab.shows(4, 4, "0")
    assert await tab.rows() == rows
    layout = (await tab.page.evaluate(OFFLINE_GAME))["layout"]
    covered = [i for i, it in enumerate("".join(rows)) if it == "#" and layout[i] != "*"]
    await tab.click_all((i % 9, i // 9) for i in covered)
    await expect(tab.result).to_contain_text("played offline")
    best = json.loads(await tab.page.evaluate("localStorage['livemines.best']"))
    assert best["beginner"] // 10 == round(await tab.seconds() * 100)
    await tab.go("/learn")
    await tab.says("1-2-1")


async def test_leaving_an_offline_game_says_why_the_next_screen_waits(visit, proxy):
    tab = await visit(url=proxy.url)
    await tab.game_id()
    await disconnect(tab, proxy)
    await tab.button("New game").click()
    await expect(tab.notices).to_be_empty()
    # Read at once, since the next attempt to connect brings the notice too.
    leave = "it => (it.click(), document.querySelector('.notices').textContent)"
    assert "Reconnecting" in await tab.link("Ranks").evaluate(leave)


async def test_the_servers_game_and_the_offline_ones_are_all_kept(visit, proxy):
    tab = await visit(url=proxy.url)

    async def begin():
        await tab.click(8, 8)
        await tab.shows(8, 8, "0")
        return await tab.rows()

    async def go_back(name, rows):
        await tab.page.locator(".unfinished").click()
        await tab.page.get_by_role("dialog").get_by_role("button", name=re.compile(name)).click()

        async def is_back():
            return await tab.rows() == rows

        await until(is_back)

    online = await begin()
    await disconnect(tab, proxy)
    await tab.page.keyboard.press("F2")
    await expect(tab.notices).to_contain_text("kept on the server")
    await begin()
    await tab.page.keyboard.press("F2")  # Only a restart throws an offline game away.
    intermediate = await begin()
    await tab.choose_level("expert")
    await expect(tab.notices).to_contain_text("offline game is kept")
    expert = await begin()

    proxy.refusing = False
    await expect(tab.button("2 other games going")).to_be_visible()
    await go_back(r"Intermediate.*\d{4}", online)
    await go_back("Intermediate.*offline", intermediate)
    await tab.page.reload()
    await go_back("Expert.*offline", expert)


async def test_the_own_clock_stops_when_the_board_is_cleared_with_no_server(visit, proxy, redis):
    tab = await visit(url=proxy.url)
    game = await tab.play(["..*", "...", "..*"])
    await tab.click(0, 0)
    await tab.shows(1, 1, "2")
    await disconnect(tab, proxy)
    await tab.click(2, 1)
    await tab.shows(2, 1, "2")
    cleared, began = await tab.seconds(), stored_game(redis, game).facts.started_at
    await until(lambda: time.time() * 1000 > began + cleared * 1000 + 1000)
    assert await tab.seconds() == cleared
    proxy.refusing = False
    await expect(tab.result).to_contain_text("Cleared")
    assert await tab.seconds() == cleared
    assert stored_game(redis, game).elapsed_at(0) > cleared * 1000 + 1000
