import json
import re

import pytest
from playwright.async_api import expect

from tests.support.boards import plant_win, stored_game
from tests.support.tab import DESKTOP, FIELD, PHONE

STILL = {**DESKTOP, "reduced_motion": "reduce"}


async def lose_by_a_blunder(tab):
    game = await tab.play()
    for click in [(0, 0), (2, 0, "right"), (1, 0), (2, 3)]:
        await tab.click(*click)
    await expect(tab.result).to_contain_text("Lost")
    return game


async def test_a_replay_steps_scrubs_and_plays_to_the_board_that_was_played(visit, other_node):
    player = await visit()
    game, last = await lose_by_a_blunder(player), await player.rows()
    viewer = await visit(f"/replay/{game}", url=other_node.url, device=STILL)
    await viewer.shows(0, 0, "0")
    await viewer.page.keyboard.press("l")
    await viewer.shows(2, 0, "F")
    await expect(viewer.counter).to_have_text("3")
    for _ in range(2):
        await viewer.button("Step back").click()
    await viewer.shows(0, 0, "#")
    await viewer.page.get_by_role("slider").press("End")
    await viewer.shows(2, 3, "!")
    await viewer.page.get_by_role("slider").press("Home")
    await viewer.shows(2, 3, "#")

    await viewer.button("4×").click()
    await viewer.button("Play").click()
    await viewer.shows(2, 3, "!")
    assert await viewer.rows() == last
    await expect(viewer.timer).to_have_text(await player.timer.text_content())


async def test_a_failed_review_is_tried_again_and_its_error_does_not_return(visit):
    tab = await visit(device=STILL)
    game = await lose_by_a_blunder(tab)
    reviews = []

    def relay(socket):
        server = socket.connect_to_server()

        def ask(frame):
            if (request := json.loads(frame))["type"] == "review":
                reviews.append(request)
                if len(reviews) == 1:
                    frame = json.dumps(request | {"game": "nothing"})
            server.send(frame)

        socket.on_message(ask)

    await tab.page.route_web_socket(re.compile("/ws"), relay)
    await tab.page.goto(f"{tab.url}/replay/{game}")
    await tab.button("Try again").click()
    await tab.says("A blunder")
    await tab.page.set_viewport_size(PHONE["viewport"])
    await expect(tab.page.locator(".aside .review")).to_have_count(1)
    await expect(tab.button("Try again")).to_have_count(0)


async def test_a_loss_is_judged_and_leads_to_its_moment_its_drill_and_a_retry(visit):
    tab = await visit(device=STILL)
    game = await lose_by_a_blunder(tab)
    await expect(tab.result).to_contain_text("A blunder")
    await tab.button("Show me").click()
    await expect(tab.mark("safe").first).to_be_visible()
    await tab.link("Replay").click()
    await tab.page.locator(".pin.loss").click()
    await tab.shows(2, 3, "#")
    await expect(tab.cell(2, 3)).to_have_accessible_name("covered, row 4, column 3, next move")
    await tab.link("Practise").click()
    await tab.says("Drill: ")

    await tab.go(f"/retry/{game}")
    await tab.shows(1, 0, "1")
    await tab.click(2, 3, "right")
    await tab.shows(2, 3, "F")
    await tab.moves()
    await tab.page.reload()
    await tab.shows(2, 3, "F")


async def test_a_ghost_runs_on_the_players_clock_and_beating_it_is_not_ranked(
    visit, node, redis, connect
):
    game = (await plant_win(await connect(node), redis, "beginner", 1500))["game"]
    tab = await visit(f"/replay/{game}", device=PHONE)
    await tab.link("Race this time").tap()
    you, ghost = (tab.page.locator(".bars li").nth(at).locator(".note") for at in (0, 1))
    await tab.shows(4, 4, "0")
    await expect(tab.page.locator(".ghost-clock")).to_be_visible()
    await tab.says("1.50 s counts as")
    await expect(you).not_to_have_text("0%")
    await expect(ghost).to_have_text(await you.text_content())
    await tab.clear_board(redis, tab.page.url.rpartition("=")[2])
    await expect(tab.result).to_contain_text("is not ranked")
    # Both clocks start with the move after the opening.
    ghost_time = (1500 - (await tab.ask("replay", type="replay", game=game))["moves"][1][0]) // 10
    own_time = stored_game(redis, tab.page.url.rpartition("=")[2]).clock_ms // 10
    margin = f"by {abs(ghost_time - own_time) / 100:.2f} s"
    verdict = f"You beat the ghost {margin}" if own_time < ghost_time else f"ghost won {margin}"
    await expect(tab.result).to_contain_text("A tie" if own_time == ghost_time else verdict)
    await tab.link("Compare").tap()
    await expect(tab.page.locator(".replay-grid li")).to_have_count(2)
    await tab.page.get_by_role("slider").press("End")
    times = [re.compile(f"in {it / 100:.2f} s") for it in (own_time, ghost_time)]
    await expect(tab.page.locator(".replay-grid .note")).to_have_text(times)


async def load(tab, *, text=None, file=None):
    await tab.go("/")
    await tab.button("Load a board").click()
    if file:
        await tab.page.get_by_label("Or choose").set_input_files(file)
    else:
        await tab.page.get_by_label("Paste rows").fill(text)
    await tab.button("Play it").click()


async def mines_after_a_loss(tab):
    await tab.says("Your game")
    await tab.click(2, 0)
    await expect(tab.result).to_be_visible()
    return [row.replace("#", ".").replace("!", "*") for row in await tab.rows()]


@pytest.mark.long
async def test_a_board_goes_out_and_comes_back_as_mbf_and_as_text(visit, tmp_path):
    tab = await visit(f"/replay/{await lose_by_a_blunder(await visit())}")
    await tab.button("Save…").click()
    saved = await tab.downloaded("Save the board (MBF)")
    await tab.button("Save…").click()
    text = await tab.copied("Copy the board as text")
    notepad = tmp_path / "board.txt"
    notepad.write_text("\r\n" + "  \r\n".join(FIELD) + "\r\n\r\n", encoding="utf-16")
    for board in ({"file": saved}, {"text": text}, {"file": notepad}):
        await load(tab, **board)
        assert await mines_after_a_loss(tab) == FIELD


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("cut.mbf", bytes([6, 6, 0, 4, 2, 0]), "4 mines"),
        ("film.txt", b"." * 70_000, "too large"),
    ],
    ids=["cut short", "huge"],
)
async def test_a_damaged_file_is_explained(visit, tmp_path, name, content, fault):
    (tmp_path / name).write_bytes(content)
    await load(tab := await visit(), file=tmp_path / name)
    await expect(tab.page.get_by_role("alert")).to_contain_text(fault)
