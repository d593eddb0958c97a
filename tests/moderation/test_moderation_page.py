import json
import re

from playwright.async_api import expect

from _livemines_core.pointer import Sample, pack
from livemines._replays.pointer_store import _keys
from tests.support.boards import plant_win
from tests.support.processes import run_livemines


async def promote(redis, tab):
    done = await run_livemines(
        "admin", "--redis-url", redis.url, "promote", (await tab.player())["id"]
    )
    assert done.returncode == 0, done


async def confirmed(tab, label, question):
    await tab.button(label).click()
    await tab.page.get_by_role("dialog", name=question).get_by_role("button", name=label).click()
    await expect(tab.page.get_by_role("dialog")).to_have_count(0)


async def test_a_report_reaches_a_moderator_who_is_asked_before_acting(visit, empty_site, connect):
    redis, node = empty_site
    cheat = await connect(node, name="<b>Swift</b>")
    game = (await plant_win(cheat, redis, "expert", 25_000))["game"]
    path = [Sample(100 * i, 40 + 2 * i, 40 + i % 30, 0) for i in range(200)]
    redis.client.set(_keys(game, cheat.id)[1], pack(path))

    tab = await visit("/moderation", url=node.url)
    await tab.says("This is for moderators")
    for route, label in (
        (f"/replay/{game}", "Report result"),
        (f"/player/{cheat.id}", "Report name"),
    ):
        await tab.go(route)
        await confirmed(tab, label, label)

    await promote(redis, tab)
    await tab.go("/settings")
    await tab.link("Moderation").click()
    await tab.says("machine's rhythm")
    await expect(tab.page.locator(".evidence .pointers")).to_be_visible()
    await confirmed(tab, "Remove the result", "<b>Swift</b>")
    await confirmed(tab, "Replace the name", "<b>Swift</b>")
    await tab.says("Nothing is waiting")
    assert "Swift" not in (await cheat.expect("welcome"))["player"]["name"]
    assert (await cheat.ask("leaderboard", level="expert"))["rows"] == []

    await plant_win(cheat, redis, "expert", 26_000)
    await tab.button("Suspicious results").click()
    await confirmed(tab, "Ban for a week", "for a week?")
    assert await cheat.closed() == 4401
    await tab.button("Audit log").click()
    await tab.says("for 168 h")
    await tab.says(re.compile("from .<b>Swift</b>. to "))
    await tab.button("Unban").click()
    await expect(tab.button("Unban")).to_have_count(0)
    await connect(node, token=cheat.token)


async def test_the_sites_name_notice_and_contact_show(visit, start_node):
    flags = "--site-name", "Mine <Club>", "--notice", "Closed at <b>9</b>", "--contact", "a@b.test"
    node = await start_node(*flags, "--keep-archived-days", "12")
    tab = await visit("/", url=node.url)
    await expect(tab.page.locator(".site-notice p")).to_have_text("Closed at <b>9</b>")
    await expect(tab.page).to_have_title("Play · Mine <Club>")
    await expect(tab.page.locator(".brand")).to_have_text(["Mine <Club>"] * 2)
    await tab.page.locator(".site-notice button").click()
    await tab.go("/settings")
    saved = await tab.downloaded("Download my data")
    assert {"profile", "ratings", "moderation", "games"} <= json.loads(saved.read_text()).keys()
    await tab.link("What is stored").click()
    await tab.page.reload()
    await tab.says("Contact: a@b.test")
    await tab.says("Days that an ended game is kept: 12")
    await expect(tab.page.locator(".site-notice")).to_be_hidden()


async def test_the_reports_show_a_ban_whose_answer_was_lost(
    visit, empty_site, connect, start_proxy
):
    redis, node = empty_site
    rude, reporter = await connect(node), await connect(node)
    await reporter.ask("report", about="name", id=rude.id)
    network = await start_proxy(node.port)
    tab = await visit("/learn", url=network.url)
    await promote(redis, tab)
    await tab.go("/moderation")
    await tab.says("The name was reported")

    network.dropping_replies = True
    await tab.button("Ban for a week").click()
    await tab.page.get_by_role("dialog").get_by_role("button", name="Ban").click()
    assert await rude.closed() == 4401
    network.dropping_replies = False
    network.cut()
    await expect(tab.page.locator("summary")).to_contain_text("Banned")


async def test_a_player_who_is_renamed_and_banned_keeps_their_rights(visit, empty_site, connect):
    redis, node = empty_site
    desk, rude = await visit("/learn", url=node.url), await visit("/learn", url=node.url)
    await promote(redis, desk)
    player = (await rude.ask("welcome", type="rename", name="Rude"))["player"]["id"]
    neighbour = await connect(node, name="Neighbour")
    key = (await neighbour.ask("new_secret", kind="recovery_key"))["secret"]
    await neighbour.ask("report", about="name", id=player)
    await rude.ask("welcome", type="rename", name="Polite")
    await desk.go("/moderation")
    await desk.says(re.compile("the name was .Rude"))

    await confirmed(desk, "Replace the name", "Polite")
    await expect(rude.notices).to_contain_text("A moderator changed your name")
    await rude.button("Close").click()
    await rude.page.reload()
    await rude.player()
    await expect(rude.notices).to_be_empty()

    await desk.ask("done", type="moderate", action="ban", player=player, address_hours=1)
    await rude.says("Banned")
    await rude.page.reload()
    data = json.loads((await rude.downloaded("Download my data")).read_text())
    assert data["profile"]["player"]["id"] == player
    await rude.button("Delete my player").click()
    async with rude.page.expect_event("load"):
        await rude.button("Delete for good").click()
    assert (await neighbour.ask("profile", player=player))["code"] == "not_found"

    await rude.go("/settings")
    await expect(rude.notices).to_contain_text("cannot join from your network")
    field = rude.page.get_by_label("Code or recovery key")
    await field.fill("wrong")
    await field.press("Enter")
    await rude.says("wrong, used or out of date")
    await field.fill(key)
    await field.press("Enter")
    await expect(rude.page.get_by_label("Your name")).to_have_value("Neighbour")
