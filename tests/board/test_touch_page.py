import re
import time

import pytest
from playwright.async_api import expect

from tests.support.boards import mines_of
from tests.support.fingers import Fingers, phone
from tests.support.processes import until
from tests.support.tab import PHONE


@pytest.fixture
async def tab(visit):
    tab = await phone(visit)
    await tab.play()
    await tab.tap(0, 0)
    await tab.shows(1, 0, "1")
    tab.sent.clear()
    return tab


@pytest.mark.parametrize(
    ("fires_contextmenu", "ending"),
    [(False, "End"), (True, "End"), (True, "Cancel")],
    ids=["iOS", "Android", "cancelled"],
)
async def test_a_long_press_places_exactly_one_flag(tab, fires_contextmenu, ending):
    fingers = await Fingers.on(tab)
    await tab.page.evaluate("() => { navigator.vibrate = () => (window.vibrated = true) }")
    await fingers.send("Start", await tab.centre(2, 0))
    await expect(tab.page.locator(".hold-ring")).to_be_attached()
    await tab.page.clock.run_for(300)
    await expect(tab.cell(2, 0)).to_contain_class("flagging")
    if fires_contextmenu:
        menu_opens = await tab.cell(2, 0).evaluate("""cell => cell.dispatchEvent(
            new PointerEvent("contextmenu", { bubbles: true, cancelable: true }))""")
        assert not menu_opens
    await fingers.send(ending)
    assert await tab.moves() == [("flag", 2, 0)]
    assert await tab.page.evaluate("window.vibrated")


async def test_only_a_finger_that_lifts_where_it_landed_makes_a_move(tab):
    fingers = await Fingers.on(tab)
    await fingers.tap(await tab.centre(2, 0), hold_ms=400)
    await fingers.tap(await tab.centre(1, 0), hold_ms=400)  # A satisfied number.
    x, y = covered = await tab.centre(3, 3)
    await fingers.drag([covered], [(x, y + 60)], rest_ms=400)
    await fingers.send("Start", covered)
    for crept in range(3, 30, 3):
        await fingers.send("Move", (x + crept, y))
        await fingers.rest(150)
    await fingers.send("End")
    off_board = await tab.timer.evaluate("it => it.getBoundingClientRect()")
    for order in (1, -1):
        first, second = [covered, (off_board["x"], off_board["y"])][::order]
        await fingers.send("Start", first)
        await fingers.send("Start", first, second)
        await fingers.send("End")
    await fingers.send("Start", covered)
    await fingers.send("Cancel")
    assert await tab.moves() == [("flag", 2, 0)]
    await expect(tab.grid.locator(".flagging, .pressed")).to_have_count(0)


async def test_a_tap_is_one_move_where_mouse_events_follow_it(tab):
    """As in iOS 26, where only a cancelled `touchend` stops them."""
    await tab.page.evaluate("""() => addEventListener("touchend", (touch) => {
        if (touch.defaultPrevented) return;
        for (const type of ["mousedown", "mouseup", "click"]) {
            touch.target.dispatchEvent(new MouseEvent(type, { bubbles: true }));
        }
    })""")
    await tab.tap(2, 1)
    assert await tab.moves() == [("reveal", 2, 1)]


async def test_a_pen_flags_with_its_barrel_button_and_reveals_with_its_tip(tab):
    devtools = await tab.page.context.new_cdp_session(tab.page)

    async def pen(cell, *steps):
        x, y = await tab.centre(*cell)
        for kind, button, buttons in steps:
            event = {"type": f"mouse{kind}", "button": button, "buttons": buttons, "clickCount": 1}
            event |= {"x": x, "y": y, "pointerType": "pen"}
            await devtools.send("Input.dispatchMouseEvent", event)

    down, up = ("Pressed", "left", 1), ("Released", "left", 0)
    await pen((2, 0), ("Pressed", "right", 2), ("Released", "right", 0))
    await pen((2, 3), down, ("Pressed", "right", 3), ("Released", "right", 1), up)
    await pen((2, 1), down, up)
    assert await tab.moves() == [("flag", 2, 0), ("flag", 2, 3), ("reveal", 2, 1)]


async def test_the_press_that_closes_the_menu_is_no_move(visit):
    tab = await phone(visit)
    await tab.go("/")
    await tab.game_id()
    for press in (tab.tap, tab.click):
        await tab.open_menu()
        await expect(tab.button("Load a board")).to_be_visible()
        await press(0, 7)
        await expect(tab.button("Load a board")).to_be_hidden()
    await tab.tap(1, 7)
    assert await tab.moves() == [("reveal", 1, 7)]


async def test_a_hold_visibly_fills_for_as_long_as_the_setting_says(tab):
    await tab.go("/settings")
    await tab.page.get_by_label("Long-press delay").fill("800")
    await tab.page.go_back()
    await tab.shows(1, 0, "1")
    fingers = await Fingers.on(tab)
    await fingers.send("Start", await tab.centre(2, 1))
    ring = tab.page.locator(".hold-ring")
    await expect(ring).to_have_css("animation-duration", "0.8s")
    await expect(ring).not_to_have_css("--held", "0deg")
    await tab.page.clock.run_for(750)
    await fingers.send("End")
    await expect(ring).to_have_count(0)
    await tab.shows(2, 1, "1")
    assert await tab.moves() == [("reveal", 2, 1)]


async def test_flag_mode_flags_and_a_tap_on_a_number_chords_in_either_mode(tab):
    switch = tab.page.get_by_role("switch", name="Flag mode")
    assert (await switch.bounding_box())["y"] > 0.75 * PHONE["viewport"]["height"]
    await switch.tap()
    await tab.tap(2, 0)
    await tab.tap(1, 0)
    await tab.shows(2, 1, "1")
    await switch.tap()
    await tab.tap(1, 1)
    await tab.shows(2, 2, "1")
    assert await tab.moves() == [("flag", 2, 0), ("chord", 1, 0), ("chord", 1, 1)]


async def test_expert_turns_and_pans_and_zooms_to_every_corner_without_a_move(visit):
    tab = await phone(visit)
    await tab.go("/")
    await tab.choose_level("expert")
    await expect(tab.cells).to_have_count(480)
    await tab.game_id()
    await tab.button("Whole board").tap()
    await expect(tab.grid).to_be_in_viewport(ratio=1)
    fitted = await tab.grid.bounding_box()
    assert fitted["height"] > fitted["width"]
    await expect(tab.cells.nth(29)).to_have_accessible_name("covered, row 30, column 1")

    fingers = await Fingers.on(tab)
    await fingers.drag([(170, 380), (220, 380)], [(140, 380), (250, 380)])
    await expect(tab.cell(0, 0)).not_to_be_in_viewport()
    stage = await tab.page.locator(".stage").bounding_box()
    top, bottom = stage["y"] + 20, stage["y"] + stage["height"] - 20
    for x, y in [(0, 0), (29, 0), (29, 15), (0, 15)]:
        across, down = (350, 40) if y else (40, 350), (bottom, top) if x else (top, bottom)
        for _ in range(3):
            await fingers.drag([(across[0], down[0])], [(across[1], down[1])])
        await expect(tab.cell(x, y)).to_be_in_viewport(ratio=1)
    await tab.page.clock.run_for(1000)
    assert await tab.moves() == []

    await tab.tap(0, 15)
    await tab.shows(0, 15, "0")


async def test_a_quick_pan_glides_on_and_the_touch_that_catches_it_is_no_move(visit):
    tab = await phone(visit)
    await tab.play(["*" + "." * 11] + ["." * 12] * 59)
    fingers = await Fingers.on(tab)
    scrolled = tab.page.locator(".stage")
    # Made in the page, since the time between real touches depends on the machine's load.
    await scrolled.evaluate("""() => {
        for (const [step, type] of ["down", "move", "move", "up"].entries()) {
            const at = { clientX: 200, clientY: 500 - 30 * step, pointerType: "touch" };
            const event = new PointerEvent(`pointer${type}`, { ...at, isPrimary: true });
            dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 15 * step }));
        }
    }""")
    assert await scrolled.evaluate("it => it.scrollTop") == 60
    await tab.page.clock.run_for(50)
    await fingers.tap((200, 400))
    caught = await scrolled.evaluate("it => it.scrollTop")
    await tab.page.clock.run_for(500)
    assert await scrolled.evaluate("it => it.scrollTop") == caught > 100
    assert await tab.moves() == []


async def test_the_page_can_be_installed(visit):
    tab = await visit(device=PHONE)
    devtools = await tab.page.context.new_cdp_session(tab.page)
    manifest = await devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    problems = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}


@pytest.mark.parametrize("size", [(390, 664), (664, 390), (600, 960)])
async def test_expert_suits_a_finger_and_the_result_never_hides_the_mine(visit, redis, size):
    tab = await visit(device=PHONE | {"viewport": {"width": size[0], "height": size[1]}})
    await tab.choose_level("expert")
    await expect(tab.cell(0, 0)).to_have_css("width", "32px")
    await expect(tab.page.locator(".overview")).to_be_visible()
    await tab.button("Whole board").tap()
    await expect(tab.grid).to_be_in_viewport(ratio=1)
    await expect(tab.page.locator(".overview")).to_be_hidden()
    await tab.tap(0, 0)
    await tab.shows(0, 0, "0")
    await tab.tap(*(mine := max(mines_of(redis, await tab.game_id()), key=sum)))
    await expect(tab.result).to_contain_text(re.compile("blunder|Bad luck"))
    on_top = """cell => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === cell;
    }"""
    await until(lambda: tab.cell(*mine).evaluate(on_top), "the mine to be in view")


async def test_a_double_tap_on_play_makes_no_move_on_the_daily_board(visit):
    tab = await visit("/daily", device=PHONE)
    box = await tab.link("Play beginner").bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    fingers, now = await Fingers.on(tab), time.time()

    async def tap(after_seconds):
        await fingers.send("Start", point, at=now + after_seconds)
        await fingers.send("End", at=now + after_seconds + 0.05)

    await tap(0)
    await expect(tab.grid).to_have_attribute("aria-readonly", "false")
    assert await tab.grid.evaluate(
        "(it, at) => it.contains(document.elementFromPoint(...at))", list(point)
    )
    await tap(0.2)
    assert await tab.moves() == []


async def test_a_double_click_on_a_card_leaves_flag_mode_under_it_alone(visit):
    tab = await visit(device=PHONE)
    await tab.game_id()
    await tab.tap(4, 4)
    await tab.shows_open(4, 4)
    await tab.button("Hint").tap()
    await tab.button("No thanks").dblclick()
    await expect(tab.page.get_by_role("switch", name="Flag mode")).not_to_be_checked()


async def test_a_double_tap_on_a_switch_in_the_menu_plays_no_cell(visit):
    tab = await visit(device=PHONE)
    await tab.game_id()
    await tab.open_menu()
    box = await tab.page.get_by_text("Show in lobby").bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    fingers, now = await Fingers.on(tab), time.time()
    for after_seconds in (0, 0.2):
        await fingers.send("Start", point, at=now + after_seconds)
        await fingers.send("End", at=now + after_seconds + 0.05)
        await expect(tab.page.get_by_text("Show in lobby")).to_be_hidden()
        await tab.game_id()
        assert await tab.grid.evaluate(
            "(it, at) => it.contains(document.elementFromPoint(...at))", list(point)
        )
    assert await tab.moves() == []
