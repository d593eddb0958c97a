from playwright.async_api import expect

from tests.support.tab import DESKTOP


async def press(tab, *keys):
    for key in keys:
        await tab.page.keyboard.press(key)


async def test_the_keys_work_on_arrival_and_after_a_change_of_level(visit):
    tab = await visit()
    await expect(tab.cell(8, 8)).to_be_focused()
    await press(tab, "Space")
    await expect(tab.speech).to_contain_text("Cursor on covered, row 9, column 9")
    assert await tab.moves() == []
    await press(tab, "f", "ArrowRight", "ArrowDown", "Space")
    await tab.shows(8, 8, "F")
    await tab.shows(9, 9, "0")
    await expect(tab.cell(9, 9)).to_be_focused()

    await tab.page.get_by_role("button", name="Beginner").press("Enter")
    await expect(tab.cell(4, 4)).to_be_focused()
    await expect(tab.cell(4, 4)).to_have_css("outline-style", "dashed")
    await press(tab, "Enter")
    await expect(tab.speech).to_contain_text("Cursor on covered, row 5, column 5")
    await expect(tab.cell(4, 4)).to_have_css("outline-style", "solid")
    await press(tab, "Enter")
    await tab.shows(4, 4, "0")

    await press(tab, "?")
    await expect(tab.page.get_by_role("dialog", name="Keys")).to_contain_text("F2")
    await press(tab, "Escape")
    await expect(tab.cell(4, 4)).to_be_focused()


async def test_a_cursor_that_cannot_be_seen_makes_no_move(visit):
    tab = await visit()
    await tab.play()
    await tab.click(0, 0)
    await tab.shows(1, 0, "1")
    tab.sent.clear()
    await press(tab, "End", "PageDown", "+", "+", "+")
    await expect(tab.cell(5, 5)).to_be_in_viewport(ratio=1)
    await tab.page.locator(".stage").evaluate("it => it.scrollTo(0, 0)")
    await press(tab, "Space")
    await expect(tab.cell(5, 5)).to_be_in_viewport(ratio=1)

    await press(tab, "h")
    await tab.tab_to(tab.button("Show where"))
    await expect(tab.button("Show why")).to_be_focused()
    await press(tab, "Enter")
    await expect(tab.button("Close")).to_be_focused()
    await press(tab, "Enter")
    await expect(tab.cell(5, 5)).to_have_css("outline-style", "dashed")
    await press(tab, "Enter")
    await expect(tab.cell(5, 5)).to_be_focused()
    assert await tab.moves() == []


async def test_f_flags_under_any_layout(visit):
    tab = await visit()
    await tab.play()
    await press(tab, "Home", "PageUp")
    devtools = await tab.page.context.new_cdp_session(tab.page)
    # Russian, Arabic, Dvorak's F, and Dvorak's U, which is where QWERTY has F.
    for key, code in [("\u0430", "KeyF"), ("\u0628", "KeyF"), ("f", "KeyY"), ("u", "KeyF")]:
        event = {"type": "rawKeyDown", "key": key, "code": code}
        await devtools.send("Input.dispatchKeyEvent", event)
        await press(tab, "ArrowRight")
    assert await tab.moves() == [("flag", x, 0) for x in range(3)]


async def test_a_replays_keys_work_after_a_click_on_its_scrubber(visit):
    tab = await visit(device=DESKTOP | {"reduced_motion": "reduce"})
    game = await tab.play()
    await tab.click(0, 0)
    await tab.click(2, 0)
    await expect(tab.result).to_be_visible()
    await tab.go(f"/replay/{game}")
    await tab.page.get_by_role("slider").click()
    await tab.page.clock.install(time=0)
    await tab.page.clock.pause_at(3600)
    await press(tab, "End")
    await tab.shows(2, 0, "!")
    await press(tab, "j")
    await tab.shows(2, 0, "#")
    await press(tab, "l")
    await tab.shows(2, 0, "!")
    await press(tab, "Space")
    await expect(tab.button("Pause")).to_be_visible()
    await press(tab, "k")
    await expect(tab.button("Play")).to_be_visible()


async def test_a_whole_game_by_ear(visit):
    tab = await visit()
    await tab.play(["..*.", "....", "..*."])
    focus = tab.page.locator(":focus")
    await press(tab, "Home", "PageUp", "ArrowUp")
    await expect(focus).to_have_accessible_name("covered, row 1, column 1")
    await press(tab, "Space")
    await expect(tab.speech).to_have_text("Opened 6 cells.")
    await press(tab, "ArrowRight", "ArrowRight", "f")
    await expect(tab.speech).to_have_text("Flagged. 1 mine left.")
    await expect(focus).to_have_accessible_name("flagged, row 1, column 3")
    await press(tab, "ArrowLeft", "n")
    await expect(tab.speech).to_have_text(
        "1 covered, 1 flagged. Left blank. Right flagged. "
        "Down left blank. Down 2. Down right covered."
    )
    await press(tab, "Enter")
    await expect(tab.speech).to_have_text("Opened 2, row 2, column 3.")

    await expect(tab.grid.locator("[tabindex]")).to_have_count(1)
    await press(tab, "Tab")
    await expect(tab.grid.locator(":focus")).to_have_count(0)
    await press(tab, "Shift+Tab")
    await expect(tab.cell(1, 0)).to_be_focused()
    await expect(tab.timer).to_have_attribute("aria-live", "off")
    await expect(tab.page.locator("[aria-live=polite] [role=timer]")).to_have_count(0)

    await press(tab, "End", "Space", "ArrowDown", "Space", "ArrowDown", "Space")
    await expect(tab.speech).to_contain_text("Won in")
    await expect(tab.cell(3, 2)).to_be_focused()
