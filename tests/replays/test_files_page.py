"""The pointer and replay files, in the browser."""

import json
import re

import pytest
from playwright.async_api import expect

from _livemines_core.pointer import LEFT, TOUCH, samples_of
from tests.support.processes import until
from tests.support.replay_files import read_back, small_evf
from tests.support.tab import PHONE

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("main").dispatchEvent(event);
}"""


def batches(tab):
    return [it for it in tab.sent if it["type"] == "pointer"]


async def stored_path(tab, game):
    [found] = (await tab.ask("pointers", type="pointers", game=game))["paths"]
    return list(samples_of(found["path"]))


async def tip_is_over(tab, x, y):
    async def is_there():
        tip, cell = await tab.page.locator(".arrow").bounding_box(), await tab.centre(x, y)
        return tip and abs(tip["x"] - cell[0]) < 9 and abs(tip["y"] - cell[1]) < 9

    await until(is_there)


@pytest.mark.long
async def test_a_mouse_is_seen_live_in_the_replay_and_as_a_ghost(visit):
    player, spectator = await visit("/settings"), await visit("/settings")
    game = await player.play()
    await spectator.go(f"/watch/{game}")
    await player.says("1 watching")
    await player.click(0, 0)
    await player.shows_open(0, 0)
    await player.hover(4, 2)
    await tip_is_over(spectator, 4, 2)
    await until(lambda: any(it["keep"] for it in batches(player)))
    await player.click(2, 3)
    await expect(player.result).to_be_visible()
    assert (4, 2) in [it.cell for it in await stored_path(player, game)]

    await spectator.go(f"/replay/{game}")
    await spectator.says(re.compile(r"Path: \d+ cells"))
    await spectator.page.get_by_role("switch", name="Trail").check()
    await expect(spectator.page.locator(".trail")).to_have_attribute("points", re.compile(r"\d"))
    await spectator.button("Save…").click()
    video = read_back((await spectator.downloaded("Save the replay (EVF)")).read_bytes())
    assert (video.cl, video.is_completed) == (2, False)
    await spectator.go(f"/retry/{game}?ghost=1")
    await expect(spectator.page.locator(".thumbnail .pointers")).to_be_attached()

    await player.go("/settings")
    data = json.loads((await player.downloaded("Download my data")).read_text())
    assert [it["game"] for it in data["pointers"]] == [game]
    await player.page.get_by_role("switch", name="Record my pointer").uncheck()
    sent = len(batches(player))
    await player.play()
    await player.click(0, 0)
    await player.shows_open(0, 0)
    await player.click(2, 3)
    await expect(player.result).to_be_visible()
    await player.moves()
    assert len(batches(player)) == sent


@pytest.mark.long
async def test_touches_are_kept_where_they_land_on_a_turned_board(visit):
    tab = await visit("/settings", device=PHONE)
    game = await tab.play(["." * 20 + "*" + "." * 9] * 4)
    await expect(tab.grid).to_have_class(re.compile("turned"))
    await tab.tap(3, 1)
    await tab.shows_open(3, 1)
    await tab.tap(5, 2)
    await until(lambda: len(batches(tab)))  # With nobody watching, after a few seconds.
    await tab.tap(25, 3)
    await expect(tab.result).to_be_visible()
    assert (5, 2) in [it.cell for it in await stored_path(tab, game) if it.buttons == TOUCH | LEFT]


async def test_files_are_dropped_chosen_listed_and_deleted(visit, tmp_path):
    tab = await visit("/")
    await expect(tab.grid).to_be_visible()
    await tab.page.evaluate(DROP, ["a.evf", list(small_evf("<i>Ann"))])
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("<i>Ann Imported")
    await tab.says("The board was cleared")
    await expect(tab.link("Race this time")).to_be_visible()

    async def load(**files):
        await tab.go("/")
        await tab.open_menu()
        await tab.button("Load a board").click()
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        await dialog.locator("[type=file]").set_input_files([tmp_path / name for name in files])
        await tab.button("Play it").click()

    dialog = tab.page.get_by_role("dialog")
    await load(one=small_evf("Bo"))
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("Bo Imported")
    await load(cut=b"*rmv\0\1" + bytes(80_000), whole=small_evf("Cy"))
    await expect(dialog.get_by_role("listitem")).to_contain_text(["damaged", "Imported."])

    await tab.button("Close").click()
    await tab.open_menu()
    await tab.button("Load a board").click()
    await expect(dialog.get_by_role("link")).to_have_text(["Cy", "Bo", "<i>Ann"])
    await tab.button("Delete").first.click()
    await tab.page.get_by_role("dialog", name="Cy").get_by_role("button", name="Delete").click()
    await expect(dialog.get_by_role("link")).to_have_text(["Bo", "<i>Ann"])

    await tab.go("/settings")
    listed = tab.page.get_by_role("table", name="Your imports")
    await expect(listed).to_contain_text("test · imported")
    await tab.page.evaluate(DROP, ["board.txt", list("..*\r\n...".encode("utf-16"))])
    await expect(tab.cells).to_have_count(6)
