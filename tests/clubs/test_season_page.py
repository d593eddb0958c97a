"""A whole season in browsers: one member is on a phone, one joins late and one leaves."""

import csv
import re

from PIL import Image
from playwright.async_api import expect

from _livemines_core.calendar import DAY_MS
from tests.support.archives import sql
from tests.support.boards import mines_of, reveals_to_win, stored_game
from tests.support.tab import PHONE

NAME = "<i>Lunch</i>"


async def join_as(tab, name):
    await tab.page.get_by_label("Your name").fill(name)
    await tab.button("Join the club").click()
    await tab.says("Season 1")


async def table(tab, *rows):
    """Each row's place, name and points."""
    patterns = [re.compile(f"^{place}{name}.*{points}$") for place, name, points in rows]
    await expect(tab.page.locator("tbody tr")).to_have_text(patterns)


async def test_a_season(visit, settable_redis, start_node):
    redis = settable_redis
    node = await start_node("--redis-url", redis.url, "--rate-limits", "off")

    async def play(tab, *, wins, touch=False):
        await tab.button("Play").click()
        await tab.shows_open(4, 4)
        latest = "SELECT game FROM attempts ORDER BY begun_at DESC LIMIT 1"
        [(game,)] = await sql(redis.database_url, latest)
        points = reveals_to_win(stored_game(redis, game)) if wins else mines_of(redis, game)[:1]
        for point in points:
            await (tab.tap if touch else tab.click)(*point)
        await expect(tab.link("Back to the club")).to_be_visible()
        await tab.link("Back to the club").click()
        await expect(tab.button("Download CSV")).to_be_visible()

    async def next_week(title, *tabs):
        await redis.step(7 * DAY_MS, node)
        for tab in tabs:
            await tab.says(title)

    ann = await visit("/race", url=node.url)
    await ann.ask("welcome", type="rename", name="Ann")
    await ann.link("Start or join a club").click()
    await ann.page.get_by_label("Club name").fill(NAME)
    await ann.page.get_by_text("Boards and rules").click()
    for label, count in {"Beginner": 1, "Intermediate": 0, "Expert": 0, "Weeks in a": 3}.items():
        await ann.page.get_by_label(label).select_option(str(count))
    await ann.button("Start the club").click()
    await expect(ann.page.get_by_role("heading", level=1)).to_have_text(NAME)
    await ann.button("Invite friends").click()
    await expect(ann.page.get_by_role("img", name="QR")).to_be_visible()
    link = await ann.page.get_by_label("Link", exact=True).input_value()
    code = await ann.page.locator("dialog code").text_content()
    await ann.button("Close").click()

    bob = await visit(link, url=node.url, device=PHONE)
    await join_as(bob, "Bob")
    cat = await visit(link, url=node.url)
    await join_as(cat, "Cat")
    await play(ann, wins=True)
    await play(cat, wins=False)
    await play(bob, wins=False, touch=True)
    await table(bob, (1, "Ann", 3), (2, "(Bob|Cat)", 0), (2, "(Bob|Cat)", 0))
    await table(cat, (1, "Ann", 3), (2, "(Bob|Cat)", 0), (2, "(Bob|Cat)", 0))
    await cat.link("Side by side").click()
    await expect(cat.page.locator(".thumbnail")).to_have_count(3)
    await cat.page.go_back()
    await cat.button("Settings").click()
    await cat.button("Leave the club").click()
    await cat.page.get_by_role("dialog").get_by_role("button", name="Leave the club").click()
    await cat.says("Start a club")

    await next_week("week 2 of 3", ann, bob)
    await bob.says(re.compile(r"Ann\W* won week 1 of season 1"))
    await play(bob, wins=True, touch=True)
    await play(ann, wins=False)
    await table(ann, (1, "Bob", 2), (2, "Ann", 0))
    await ann.button("Settings").click()
    await ann.page.get_by_text("Handicaps", exact=True).click()
    await ann.button("Save").click()
    await ann.says("hold from next week")
    await ann.button("Week").click()

    dan = await visit("/clubs", url=node.url)
    await dan.page.get_by_label("Club code").fill(code.lower())
    await dan.button("Find the club").click()
    await join_as(dan, "Dan")
    await next_week("week 3 of 3", ann, bob, dan)
    await play(dan, wins=True)
    await play(ann, wins=False)
    await play(bob, wins=False, touch=True)
    await bob.button("Without handicaps").click()
    await table(bob, (1, "Dan", 3), (2, "(Ann|Bob)", 0), (2, "(Ann|Bob)", 0))
    await bob.button("With handicaps").click()

    await next_week("Season 2, week 1", ann, bob)
    await ann.says(re.compile(r"(Ann|Dan)\W* and \W*(Ann|Dan)\W* are the champions of season 1"))
    await ann.button("Previous").click()
    await ann.says("Season 1, week 3 of 3")
    text = (await ann.downloaded("Download CSV")).read_text(encoding="utf-8-sig")
    assert list(csv.reader(text.splitlines()))[1][:3] == ["1", "Dan", "3"]
    with Image.open(await ann.downloaded("Share as a picture")) as picture:
        assert len(picture.getcolors(10**6)) > 100
    await bob.button("Season").click()
    await bob.button("Previous").click()
    await table(bob, (1, "(Ann|Dan)", 3), (1, "(Ann|Dan)", 3), (3, "Bob", 2), (4, "Cat", 0))
    await bob.button("Members").click()
    await expect(bob.page.locator(".figures dd")).to_have_text(["1", "1", "1"])

    await bob.go("/")
    await ann.button("Call everyone to a race").click()
    await expect(bob.button("Join the race")).to_be_visible()
    await bob.button("Join the race").click()
    await ann.says("Bob")
    await expect(bob.page).to_have_url(ann.page.url)
    await bob.go("/race")
    await expect(bob.link("1 board to play")).to_be_visible()
