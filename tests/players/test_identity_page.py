import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.support.boards import ending_recorded, plant_game
from tests.support.processes import until
from tests.support.tab import PHONE


async def secret_from(tab, button):
    await tab.button(button).click()
    secret = await tab.page.locator(".secret").text_content()
    await tab.page.keyboard.press("Escape")
    return secret


async def sign_in(tab, secret):
    await tab.page.get_by_label("Code or recovery key").fill(secret)
    await tab.page.keyboard.press("Enter")


async def test_a_player_moves_to_a_phone_signs_it_out_and_recovers(visit, other_node):
    desk, phone = (
        await visit("/settings"),
        await visit("/settings", url=other_node.url, device=PHONE),
    )
    player, code = await desk.player(), await secret_from(desk, "Add a device")
    await phone.page.get_by_label("Your name").fill("Admin")
    await phone.button("Save").click()
    await expect(phone.page.locator(".problem").first).not_to_be_empty()
    await sign_in(phone, f" {code.lower()} ")
    await expect(phone.page.get_by_label("Your name")).to_have_value(player["name"])
    await expect(phone.page.locator(".problem").first).to_be_empty()
    await phone.page.reload()
    assert await phone.player() == player
    await sign_in(phone, code)
    await phone.says("wrong, used or out of date")

    key = await secret_from(desk, "Make a recovery key")
    await desk.button("Sign out other devices").click()
    await expect(phone.notices).to_contain_text("new guest")
    assert await phone.player() != player
    await sign_in(phone, key)
    await expect(phone.notices).to_contain_text(f"You are now {player['name']}")


async def test_a_replay_follows_a_rename_and_goes_with_its_deleted_player(visit, redis):
    owner = await visit("/settings")
    player = await owner.player()
    await owner.stored(game := plant_game(redis, player))
    name = (await owner.ask("welcome", type="rename", name="=1+1 <b>"))["player"]["name"]
    viewer = await visit(f"/replay/{game}")
    await expect(viewer.page.get_by_role("heading", level=1)).to_have_text(name)

    data = json.loads((await owner.downloaded("Download my data")).read_text())
    assert data["profile"]["player"]["name"] == name
    assert [it["game"] for it in data["games"]] == [game]

    await owner.button("Delete my player").click()
    async with owner.page.expect_event("load"):
        await owner.button("Delete for good").click()
    assert (await owner.player())["id"] != player["id"]
    await viewer.page.reload()
    await viewer.says("That did not work")


async def test_a_running_game_leaves_every_screen_with_its_deleted_player(visit, connect, node):
    owner = await visit()
    game = await owner.game_id()
    await owner.click(4, 4)
    viewer = await visit(f"/watch/{game}")
    await viewer.shows_open(4, 4)
    token = await owner.page.evaluate("JSON.parse(localStorage['livemines.identity']).token")
    await (await connect(node, token=token)).ask("delete_player")
    await viewer.says("There is no game")
    await owner.says("Open any cell")
    await owner.shows(4, 4, "#")


async def test_a_banned_player_is_told_and_can_return_once_unbanned(visit, redis, livemines):
    async def admin(action):
        done = await livemines("admin", "--redis-url", redis.url, action, player["id"])
        assert done.returncode == 0, done

    tab = await visit()
    player = await tab.player()
    await admin("ban")
    await expect(tab.page.get_by_role("alert")).to_contain_text("banned")
    await tab.page.reload()
    await expect(tab.page.get_by_role("alert")).to_contain_text("banned")
    await expect(tab.page.locator("main h2")).to_have_text("Banned")
    await tab.link("What is stored").click()
    await tab.says("Days that an unfinished game is kept")
    await tab.page.reload()
    await tab.says("Days that an unfinished game is kept")
    await tab.page.go_back()
    await admin("unban")
    await tab.button("Try again").click()
    await expect(tab.cells).to_have_count(256)
    assert await tab.player() == player


def count_sent(tab, kind):
    return sum(request["type"] == kind for request in tab.sent)


async def lose_answer(proxy, press, took_effect):
    """The server acts on a press, and the link breaks before the page hears of it."""
    proxy.dropping_replies = True
    await press()
    await until(took_effect, "the request to take effect")
    proxy.dropping_replies = False
    proxy.cut()


async def test_no_lost_answer_costs_a_key_a_code_or_the_truth(
    visit, connect, node, redis, start_proxy
):
    def secrets(kind):
        query = "SELECT count(*) FROM secrets WHERE player = ? AND kind = ?"
        with closing(sqlite3.connect(redis.database_url.removeprefix("sqlite:///"))) as database:
            return database.execute(query, (owner.id, kind)).fetchone()[0]

    async def works(key):
        return "player" in await (await connect(node)).ask("sign_in", secret=key)

    proxy, owner = await start_proxy(node.port), await connect(node)
    old_key, code = [
        (await owner.ask("new_secret", kind=kind))["secret"]
        for kind in ("recovery_key", "device_code")
    ]
    tab = await visit("/settings", url=proxy.url)
    await tab.player()
    await lose_answer(proxy, lambda: sign_in(tab, code), lambda: secrets("token") == 2)
    await expect(tab.notices).to_contain_text(f"You are now {owner.player['name']}")

    await tab.button("Make a recovery key").click()
    await expect(tab.button("Replace it")).to_be_visible()
    proxy.refusing = True
    await lose_answer(proxy, tab.button("Replace it").click, lambda: secrets("recovery_key") == 2)
    await expect(tab.page.get_by_role("dialog")).to_contain_text("Waiting for the server")
    assert await works(old_key)
    proxy.refusing = False
    await expect(tab.page.get_by_text("earlier key no longer works")).to_be_visible()
    new_key = await tab.page.locator(".secret").text_content()
    assert (await works(old_key), await works(new_key)) == (False, True)
    await tab.page.keyboard.press("Escape")

    await lose_answer(
        proxy, tab.button("Sign out other devices").click, lambda: secrets("token") == 1
    )
    await expect(tab.notices).to_contain_text("other devices are signed out")

    await tab.button("Delete my player").click()
    async with tab.page.expect_event("load"):
        await lose_answer(proxy, tab.button("Delete for good").click, lambda: not secrets("token"))
    await expect(tab.notices).to_contain_text("Your player is deleted")
    assert count_sent(tab, "delete_player") == 1
    assert (await tab.player())["id"] != owner.id


async def test_a_button_sends_once_however_it_is_pressed(visit, node, start_proxy):
    proxy = await start_proxy(node.port)
    tab = await visit("/settings", url=proxy.url)
    name = (await tab.player())["id"]
    await tab.button("Sign out other devices").dblclick(delay=100)  # Answered in between.
    await expect(tab.notices).to_contain_text("signed out")  # Until then it takes no press.
    await tab.button("Sign out other devices").focus()
    for _ in range(3):  # Held down, which is one more press.
        await tab.page.keyboard.down("Enter")
        await tab.player()
    await tab.page.keyboard.up("Enter")
    assert count_sent(tab, "sign_out_others") == 2

    proxy.dropping_replies = True
    await tab.page.get_by_label("Your name").fill(name)
    for _ in range(2):
        await tab.button("Add a device").click()
        await tab.button("Save").click()
    await tab.says("Waiting for the server")
    assert (count_sent(tab, "new_secret"), count_sent(tab, "rename")) == (1, 1)
    proxy.dropping_replies = False
    proxy.cut()
    await expect(tab.page.locator(".secret")).to_have_count(1)
    await expect(tab.notices).to_contain_text("Your name is saved")
    assert (await tab.player())["name"] == name


async def test_a_sign_in_reaches_every_tab_and_outlasts_the_loss_of_storage(visit, connect, node):
    owner = await connect(node)
    key = (await owner.ask("new_secret", kind="recovery_key"))["secret"]
    playing = await visit()
    guests_game = await playing.game_id()
    tab = await visit("/settings", beside=playing)
    await sign_in(tab, key)
    await expect(playing.notices).to_contain_text(f"You are now {owner.player['name']}")

    async def has_new_game():
        return await playing.game_id() != guests_game

    async def cookie_is_owners():
        return [it for it in await tab.page.context.cookies() if it["value"].startswith(owner.id)]

    await until(has_new_game)
    assert (await owner.ask("watch", game=await playing.game_id()))["seat"] == 0
    await until(cookie_is_owners)
    await playing.page.close()

    await tab.page.evaluate("localStorage.clear()")
    await tab.page.route("**/api/session", lambda route: route.fulfill(status=503), times=1)
    await tab.page.reload()
    assert await tab.player() == owner.player
    assert await tab.page.evaluate("document.cookie") == ""


async def test_a_recovery_key_is_suggested_once_after_a_ranked_win(visit, redis):
    tab = await visit("/settings")
    player = await tab.player()
    await tab.go(f"/watch/{(game := plant_game(redis, player, left=1))}")
    await expect(tab.page.get_by_text("Your game")).to_be_visible()
    await expect(tab.button("Make a recovery key")).to_have_count(0)
    await tab.clear_board(redis, game)
    await tab.button("Make a recovery key").click()
    await expect(tab.page.locator(".secret")).to_have_text(re.compile(r"^(\w{4}-){5}\w{4}$"))

    asked = count_sent(tab, "account")
    await ending_recorded(redis, game := plant_game(redis, player, time_ms=20_000))
    await tab.page.reload()
    assert (await tab.stored(game))["result"]["rank"]
    await tab.player()
    assert count_sent(tab, "account") == asked
    await expect(tab.notices).to_be_empty()


@pytest.mark.long
async def test_while_redis_hangs_a_rename_waits_in_view_and_nobody_becomes_a_guest(visit, own_site):
    redis, node = own_site
    tab = await visit("/settings", url=node.url)
    player = await tab.player()
    await until(tab.page.context.cookies)
    redis.freeze()
    try:
        await tab.page.get_by_label("Your name").fill("Patient")
        await tab.button("Save").click()
        await tab.says("Waiting for the server")
        await tab.page.evaluate("localStorage.clear()")
        returning = await visit("/settings", beside=tab)
        await expect(returning.notices).to_contain_text("out of reach")
    finally:
        redis.thaw()
    await expect(tab.notices).to_contain_text("Your name is saved")
    assert (await returning.player())["id"] == player["id"]
