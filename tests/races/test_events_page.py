"""An event, as its host, its racers and its projector show it."""

import csv
import re

import pytest
from playwright.async_api import expect

from tests.races.test_races_page import game_of, standings
from tests.support.boards import lose, mines_of, win
from tests.support.processes import until
from tests.support.races import games_in
from tests.support.tab import PHONE

ON_SCREEN = """lanes => lanes.every((lane) => {
    const {top, right, bottom} = lane.getBoundingClientRect();
    const legible = parseFloat(getComputedStyle(lane).fontSize) >= 13;
    return top >= 0 && right <= innerWidth && bottom <= innerHeight && legible;
})"""


@pytest.mark.long
async def test_a_teacher_runs_an_event_that_a_pupil_joins_by_its_code(visit, connect, node, redis):
    host = await visit("/race")
    await host.button("Host an event").click()
    await host.page.get_by_label("Name", exact=True).fill("<b>5B</b> cup")
    await host.page.get_by_label("Rounds").select_option("2")
    await host.button("Make the event").click()
    await expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
    code = await host.page.locator(".invitation code").inner_text()

    pupil = await visit("/race", device=PHONE)
    await pupil.page.get_by_label("Race code").fill(code.lower())
    await pupil.button("Find").tap()
    await pupil.says("<b>5B</b> cup")
    await pupil.button("Join").tap()
    await pupil.says("Type the name")
    await pupil.page.get_by_label("Your name").fill("1-2-1")
    await pupil.page.keyboard.press("Enter")
    await expect(standings(host)).to_contain_text(["1-2-1"])
    rival = await connect(node)
    await rival.ask("join_race", race=host.page.url.rsplit("/", 1)[1])

    await pupil.go("/learn")
    await host.link("Projector view").click()
    await host.button("Start").click()
    await expect(pupil.page).to_have_title(re.compile("race is (starting|on)"))
    await pupil.link("Go to the race").tap()
    await game_of(pupil)
    await win(rival, redis, *await games_in(1, rival))
    await pupil.says("2nd of 2")
    await host.button("End round").click()
    await host.button("End it now").click()
    await pupil.says("The host ended the round")
    latecomer = await connect(node)
    race = host.page.url.rsplit("/", 1)[1].partition("?")[0]
    await latecomer.ask("join_race", race=race)
    await expect(standings(host)).to_have_count(3)
    await expect(host.page.locator(".podium li")).to_have_count(2)
    await latecomer.send("leave_race", race=race)
    await expect(standings(host)).to_have_count(2)
    await host.button("Start next round").click()
    await lose(rival, redis, *await games_in(2, rival))
    await pupil.clear_board(redis, await game_of(pupil))
    await expect(host.page.get_by_role("list", name="Podium")).to_contain_text("2 pts")

    await host.link("Back to the room").click()
    await host.go("/race")
    await host.link("<b>5B</b> cup").click()
    await host.page.locator("summary", has_text="Round 2").click()
    await expect(host.page.get_by_role("table", name="Round 2")).to_contain_text("1-2-1")
    async with host.page.expect_download() as saving:
        await host.button("Download CSV").click()
    lines = (await (await saving.value).path()).read_text("utf-8-sig").splitlines()
    own = [row for row in csv.DictReader(lines) if row["name"] == "'1-2-1"]
    assert [(row["place"], row["total"]) for row in own] == [("2", "0"), ("1", "2")]

    await pupil.go(f"/player/{(await pupil.player())['id']}")
    await pupil.says(re.compile(f"1st of 2, against .{rival.player['name']}"))
    await expect(pupil.page.get_by_role("cell", name="Cleared").first).to_be_visible()


@pytest.mark.long
async def test_the_bare_projector_fits_two_hundred_racers(visit, connect, node):
    host = await connect(node)
    race = (await host.ask("new_race", level="beginner", rounds=1, host_plays=False))["race"]
    for _ in range(200):
        wire = await connect(node)
        await wire.ask("join_race", race=race)
        await wire.close()
    wall = await visit(f"/race/{race}?bare")
    await wall.page.set_viewport_size({"width": 1920, "height": 1080})
    await host.ask("start_race", race=race)
    await wall.says("0 of 200 done")
    await expect(standings(wall)).to_have_count(200)
    await until(lambda: standings(wall).evaluate_all(ON_SCREEN), "every lane to be on the screen")
    await expect(wall.page.get_by_role("navigation")).to_be_hidden()
    await host.ask("end_round", race=race)
    await host.expect("race", over=True)


@pytest.mark.long
async def test_an_idle_racer_is_warned_and_told_why_they_are_out(visit, node, start_node, connect):
    async def racing_on(node):
        host = await connect(node)
        race = (await host.ask("new_race", level="beginner"))["race"]
        idler = await visit(f"/race/{race}", url=node.url)
        await idler.button("Join").click()
        await host.expect("race", seats=2)
        await host.ask("start_race", race=race)
        return idler

    warned = await racing_on(node)
    await expect(warned.grid).to_have_attribute("aria-readonly", "false")
    # The page's clock stops 71 s into the 90 that a racer has.
    await warned.page.evaluate("() => { const at = Date.now() + 71_000; Date.now = () => at; }")
    await expect(warned.notices).to_contain_text("or you are out")

    quick = await start_node("--race-idle-seconds", "0.5", "--race-countdown-seconds", "0.1")
    await (await racing_on(quick)).says("you made no move for too long")


async def test_a_host_neither_ends_the_wrong_round_nor_leaves_by_mistake(
    visit, connect, node, redis, start_proxy
):
    network = await start_proxy(node.port)
    host = await visit("/learn", url=network.url)
    plan = {"level": "beginner", "rounds": 2, "host_plays": False, "name": "Cup"}
    race = (await host.ask("race", type="new_race", **plan))["race"]
    racers = [await connect(node), await connect(node)]
    for racer in racers:
        await racer.ask("join_race", race=race)
    await host.go(f"/race/{race}")
    await host.button("Start").click()
    await host.button("End round").click()
    question = host.page.get_by_role("dialog")
    await expect(question).to_be_visible()
    for racer, game in zip(racers, await games_in(1, *racers), strict=True):
        await lose(racer, redis, game)
    await expect(question).to_have_count(0)

    await host.button("Hold next round").click()
    await host.button("Leave").click()
    await expect(question).to_contain_text(re.compile(f"{racers[0].player['name']}. becomes"))
    network.refusing = True
    network.cut()
    await question.get_by_role("button", name="Leave").click()
    await expect(question).to_contain_text("out of reach")
    network.refusing = False
    await host.player()
    await question.get_by_role("button", name="Leave").click()
    await racers[0].expect("race", host=racers[0].id)
    await expect(host.link("Cup")).to_be_visible()


@pytest.mark.parametrize("question", ["Leave", "Hand over", "Remove"])
async def test_a_hosts_question_closes_when_they_no_longer_host(visit, connect, node, question):
    host, racer = await visit("/learn"), await connect(node)
    plan = {"level": "beginner", "rounds": 2, "host_plays": False}
    race = (await host.ask("race", type="new_race", **plan))["race"]
    await racer.ask("join_race", race=race)
    await host.go(f"/race/{race}")
    await host.page.get_by_role("button", name=question).click()
    await expect(host.page.get_by_role("dialog")).to_be_visible()
    await host.ask("race", type="hand_over", race=race, player=racer.id)
    await expect(host.page.get_by_role("dialog")).to_have_count(0)


async def test_a_removed_racer_has_no_total_in_the_csv(visit, connect, node, redis):
    host, cheat = await visit("/learn"), await connect(node)
    race = (await host.ask("race", type="new_race", level="beginner", rounds=1))["race"]
    await cheat.ask("join_race", race=race)
    await host.go(f"/race/{race}")
    await host.button("Start").click()
    await win(cheat, redis, *await games_in(1, cheat))
    await host.ask("race", type="end_round", race=race)
    await host.says("The host ended the round")
    await expect(host.button(f"Remove {cheat.player['name']}")).to_be_hidden()
    await host.button("Disqualify a racer").click()
    await host.button("Remove").click()
    question = host.page.get_by_role("dialog").filter(has_text="They lose their seat")
    await expect(question).to_contain_text(cheat.player["name"])
    await question.get_by_role("button", name="Remove").click()
    await expect(standings(host)).to_have_count(1)
    lines = (await host.downloaded("Download CSV")).read_text("utf-8-sig").splitlines()
    first, second = csv.DictReader(lines)
    assert (first["points"], first["total"], first["final_place"]) == ("2", "0", "")
    assert (second["result"], second["final_place"]) == ("stopped", "1")


async def test_a_playing_host_keeps_the_projector_their_controls_and_the_event(
    visit, connect, node, redis
):
    host = await visit("/learn")
    plan = {"level": "beginner", "rounds": 2, "name": "Tied cup"}
    race = (await host.ask("race", type="new_race", **plan))["race"]
    racers = [await connect(node) for _ in range(3)]
    for racer in racers:
        await racer.ask("join_race", race=race)
    await host.go(f"/race/{race}")
    wall = await visit(f"/race/{race}?projector", beside=host)
    await wall.button("Start").click()
    games = await games_in(1, *racers)
    await wall.says("0 of 4 done")
    await expect(wall.link("Play in a new tab")).to_be_visible()

    await host.button("Hold next round").click()
    await host.click(*mines_of(redis, await game_of(host))[0])
    await host.button("Standings so far").wait_for()
    await host.button("Leave race").click()
    await expect(host.page.get_by_role("dialog")).to_contain_text(racers[0].player["name"])
    await host.page.keyboard.press("Escape")
    for racer, game in zip(racers[:2], games, strict=False):
        await win(racer, redis, game)
    await wall.go("/live")
    await wall.link("Tied cup").click()
    await host.button("End round").click()
    await host.button("End it now").click()
    await host.says("holding the next round")
    await expect(host.page.locator(".podium [data-place='3'] .name")).to_have_count(2)
    lines = (await host.downloaded("Download CSV")).read_text("utf-8-sig").splitlines()
    ends = [(row["result"], row["final_place"]) for row in csv.DictReader(lines)]
    assert ends == [("won", "1"), ("won", "2"), ("mine", "3"), ("stopped", "3")]


async def test_looking_at_an_old_event_keeps_the_link_to_the_last_one(visit, connect, node, redis):
    host, racers = await visit("/learn"), [await connect(node), await connect(node)]
    plan = {"type": "new_race", "level": "beginner", "rounds": 1, "host_plays": False}
    old = (await host.ask("race", name="Old cup", **plan))["race"]
    for racer in racers:
        await racer.ask("join_race", race=old)
    await host.ask("race", type="start_race", race=old)
    for racer, game in zip(racers, await games_in(1, *racers), strict=True):
        await lose(racer, redis, game)
    await racers[0].expect("race", over=True)
    new = (await host.ask("race", name="New cup", **plan))["race"]
    for race, name in (new, "New cup"), (old, "Old cup"):
        await host.go(f"/race/{race}")
        await host.says(name)
    await host.go("/race")
    await expect(host.link("New cup")).to_be_visible()
    await expect(host.link("Old cup")).to_have_count(0)


@pytest.mark.parametrize("way_out", ["Leave", "Learn"])
@pytest.mark.long
async def test_a_match_played_while_waiting_does_not_lose_the_call_to_an_event(
    visit, own_site, connect, way_out
):
    redis, node = own_site
    host, rival = await connect(node), await connect(node)
    race = (await host.ask("new_race", level="beginner", rounds=2))["race"]
    pupil = await visit(f"/race/{race}", url=node.url)
    await pupil.page.get_by_label("Your name").fill("Pupil")
    await pupil.button("Join").click()
    await pupil.says("You have a seat")
    await pupil.go("/race")
    await pupil.button("Quick match: Beginner").click()
    await rival.ask("seek", level="beginner")
    await lose(rival, redis, *await games_in(1, rival))
    await pupil.clear_board(redis, await game_of(pupil))
    await pupil.says("Victory")
    await pupil.button(way_out).or_(pupil.link(way_out)).click()

    await host.ask("start_race", race=race)
    await expect(pupil.link("Go to the race")).to_have_attribute("href", f"/race/{race}")


async def test_a_latecomer_is_promised_no_round_after_the_last(visit, connect, node):
    host, racer = await connect(node), await connect(node)
    race = (await host.ask("new_race", level="beginner", rounds=1))["race"]
    await racer.ask("join_race", race=race)
    await host.ask("start_race", race=race)
    await games_in(1, host, racer)
    late = await visit(f"/race/{race}")
    await late.says("The race is on")
    assert "next round" not in await late.page.locator("main").inner_text()
    await expect(late.button("Join")).to_be_hidden()
    await late.link("Projector view").click()
    await late.says("0 of 2 done")
    await expect(late.page.get_by_role("region", name="Invitation")).to_be_hidden()
