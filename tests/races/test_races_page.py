import pytest
from playwright.async_api import expect

from tests.support.boards import mines_of
from tests.support.tab import PHONE


async def make_race(host):
    await host.button("Beginner").click()
    await host.tab_to(host.button("Make a race"))
    return await host.copied("Copy link")


async def game_of(tab):
    """The racer's own game, once the countdown is over."""
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    await tab.ask("pong", type="ping")
    return [it["game"] for it in tab.sent if it["type"] == "watch"][-1]


def standings(tab):
    return tab.page.get_by_role("list", name="Racers").get_by_role("listitem")


@pytest.mark.long
async def test_three_race_without_guessing_across_a_restart_while_a_fourth_watches(
    visit, start_node, other_node, redis
):
    doomed = await start_node("--race-countdown-seconds", "0.5")
    host = await visit("/race", url=doomed.url)
    link = await make_race(host)
    name = (await host.player())["name"]
    second = await visit("/live", url=other_node.url, device=PHONE)
    await second.link(name).first.tap()
    await second.button("Join").evaluate("button => [button.click(), button.click()]")
    third, fourth = await visit(link), await visit(link)
    await third.tab_to(third.button("Join"))
    await expect(standings(fourth)).to_have_count(3)

    await host.tab_to(host.button("Start"))
    games = [await game_of(tab) for tab in (host, second, third)]
    assert await host.rows() == await second.rows() == await third.rows()
    await expect(host.button("Hint")).to_be_hidden()
    assert await host.copied("Copy watch link") == link

    await second.tap(*mines_of(redis, games[1])[0])
    await expect(second.result).to_contain_text("Lost")
    assert "*" not in "".join(await second.rows())
    await expect(host.page.get_by_role("list", name="Progress")).to_contain_text("Out at")
    spy = await visit(f"/watch/{games[0]}", beside=second)
    await spy.says("hidden until the race ends")
    await expect(fourth.page.locator(".board")).to_have_count(0)

    await doomed.kill()
    await expect(host.notices).to_contain_text("Reconnecting")
    await host.says("Your moves are kept")
    await host.clear_board(redis, games[0])
    await doomed.start()
    await expect(host.result).to_contain_text("Cleared")
    await host.button("Standings so far").click()
    await third.go("/race")
    await third.link("Back to your race").click()
    await third.button("Leave race").click()
    await third.button("Leave").click()

    for tab in (host, second, fourth):
        await expect(standings(tab).first).to_contain_text(f"1{name}")
        await expect(standings(tab).first).to_contain_text("1 win")
    await fourth.link("Replays").click()
    await fourth.page.get_by_role("slider").fill("1")
    await expect(fourth.page.locator(".replay-grid .note")).to_contain_text(["%", "%", "%"])
    await fourth.page.get_by_role("slider").press("End")
    await expect(fourth.page.locator(".replay-grid .note")).to_contain_text(
        ["Cleared in", "Lost", "Lost"]
    )
    await fourth.link("Back to the race").click()
    await expect(standings(fourth)).to_have_count(3)

    await host.button("Rematch").click()
    assert await game_of(second) not in games
    await second.says("Round 2")


@pytest.mark.long
async def test_the_host_adds_a_bot_opens_the_boards_and_removes_a_seat(visit):
    host = await visit("/race")
    guest = await visit(await make_race(host))
    await guest.button("Join").click()
    await host.button(f"Remove {(await guest.player())['name']}").click()
    await host.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    await guest.says("The host removed you")
    await expect(guest.button("Join")).to_have_count(0)

    await host.button("Add a fast bot").click()
    await host.button("Open boards").click()
    await guest.says("The boards are open")
    await expect(standings(guest).last).to_contain_text("bot")
    await host.button("Start").click()
    await game_of(host)
    await guest.page.get_by_role("list", name="Boards").get_by_role("link").last.click()
    await expect(guest.result).to_contain_text("Cleared")
