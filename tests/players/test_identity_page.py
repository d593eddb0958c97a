import json
import sys

from playwright.async_api import expect

from tests.support.boards import plant_game
from tests.support.processes import output_of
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
    await sign_in(phone, f" {code.lower()} ")
    await expect(phone.page.get_by_label("Your name")).to_have_value(player["name"])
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


async def test_a_banned_player_is_told_and_can_return_once_unbanned(visit, redis):
    async def admin(action):
        livemines = sys.executable, "-m", "livemines"
        await output_of(*livemines, "admin", "--redis-url", redis.url, action, player["id"])

    tab = await visit()
    player = await tab.player()
    await admin("ban")
    await expect(tab.page.get_by_role("alert")).to_contain_text("banned")
    await tab.page.reload()
    await expect(tab.page.get_by_role("alert")).to_contain_text("banned")
    await admin("unban")
    await tab.button("Try again").click()
    await expect(tab.cells).to_have_count(256)
    assert await tab.player() == player
