"""A control that has just come under the pointer takes no press."""

import pytest

from tests.support.processes import until
from tests.support.tab import DESKTOP, PHONE, module

ROWS = f"""async () => {{
    const {{ button }} = await {module("ui/widgets.js")};
    window.pressed = [];
    const rows = ["Ann", "Bob", "Cy", "Di"].map((name, row) => {{
        const label = row < 2 ? "Remove" : `Remove ${{name}}`;
        const control = button(label, () => (pressed.push(name), control.remove()));
        return Object.assign(control, {{ id: name, style: "display: block; width: 200px" }});
    }});
    const list = document.body.appendChild(document.createElement("div"));
    list.style = "position: fixed; inset: 0; z-index: 99";
    list.append(...rows);
    // The guard's moment lasts until the test ends it, however slow the machine is.
    const {{ animate }} = Element.prototype;
    Element.prototype.animate = function (...terms) {{
        (window.moment = animate.apply(this, terms)).pause();
    }};
}}"""


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
async def test_a_row_that_moves_up_under_the_pointer_waits_a_moment(visit, device):
    tab = await visit("/privacy", device=device)
    await tab.says("stored")
    page = tab.page
    await page.evaluate(ROWS)
    box = await page.locator("#Ann").bounding_box()
    point = box["x"] + 100, box["y"] + 10
    press = page.mouse.click if device is DESKTOP else page.touchscreen.tap

    async def press_at_once():
        await until(lambda: page.evaluate("window.moment?.playState === 'paused'"))
        await press(*point)
        await page.evaluate("document.getAnimations().forEach(it => it.cancel())")

    await press(*point)
    await press_at_once()
    assert await page.evaluate("pressed") == ["Ann"]
    if device is DESKTOP:
        await page.mouse.move(point[0] + 1, point[1])
        point = point[0] + 1, point[1]
        await page.evaluate("Bob.remove()")  # Nobody here pressed anything.
        await press_at_once()
        await press(*point)
        assert await page.evaluate("pressed") == ["Ann", "Cy"]
