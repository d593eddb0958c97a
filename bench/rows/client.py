"""The web client's input-to-paint time and first-load size.

Input-to-paint runs from a mouse event's timestamp until the next frame has been painted on the
main thread, in headless Chromium. It includes the wait for that frame, so the baseline is a bare
page that recolours one element. "Work" leaves the wait out.
"""

import asyncio
import random
import shutil
import statistics
from collections.abc import AsyncIterator

from playwright.async_api import Browser, Page, async_playwright

from ..figure import Figure, at_most
from ..lab import Lab, unpin

PRESSES = 100
MOST_KB = 130.4  # That of the last release.
RANKED_BY = {"16×16": (16, 16, 40), "30×16": (30, 16, 99), "100×100": (100, 100, 2000)}

BARE_PAGE = """<body style="margin:0"><div style="height:100vh" oncontextmenu="return false"
    onmousedown="this.style.background = `hsl(${Math.random() * 360} 50% 50%)`"></div>"""

# A message posted from a frame's callback is delivered once that frame has been painted.
PROBE = """() => {
    window.samples = [];
    let began, handled;
    addEventListener("mousedown", ({ timeStamp }) => {
        began = performance.now();
        requestAnimationFrame(() => {
            const frame = performance.now();
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => {
                const painted = performance.now();
                samples.push([painted - timeStamp, handled - began + painted - frame]);
            };
            port2.postMessage(0);
        });
    }, { capture: true });
    addEventListener("mousedown", () => { handled = performance.now(); });
}"""

LOADED = """() => [...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].map((entry) => entry.encodedBodySize)"""


async def flag_at_random(page: Page, selector: str) -> tuple[float, float, float]:
    """Median and 95th-percentile input-to-paint, and median work, in milliseconds."""
    area = await page.locator(selector).bounding_box()
    assert area
    await page.evaluate(PROBE)
    chance = random.Random(1)
    for _ in range(PRESSES):
        x = area["x"] + area["width"] * chance.uniform(0.1, 0.9)
        y = area["y"] + area["height"] * chance.uniform(0.1, 0.9)
        await page.mouse.move(x, y)
        await asyncio.sleep(chance.uniform(0.02, 0.04))  # Out of step with the frames.
        await page.mouse.click(x, y, button="right", delay=20)
    totals, work = zip(*await page.evaluate("samples"), strict=True)
    return (
        statistics.median(totals),
        statistics.quantiles(totals, n=20)[-1],
        statistics.median(work),
    )


async def begin_game(page: Page, size: tuple[int, int, int]) -> None:
    await page.locator("button[value=custom]").click()
    for box, value in zip(await page.locator("dialog input").all(), size, strict=True):
        await box.fill(str(value))
    await page.keyboard.press("Enter")
    await page.keyboard.press("Space")  # Shows the cursor.
    await page.keyboard.press("Space")
    await page.locator("[data-status=playing]").wait_for()


async def measure(browser: Browser, url: str) -> list[Figure]:
    page = await browser.new_page()
    await page.set_content(BARE_PAGE)
    times = {"bare page": await flag_at_random(page, "div")}

    for name, size in RANKED_BY.items():
        await page.close()
        page = await browser.new_page()
        await page.goto(url, wait_until="networkidle")
        files = await page.evaluate(LOADED)
        await begin_game(page, size)
        times[name] = await flag_at_random(page, ".stage")

    bare, kb = times.pop("bare page")[0], sum(files) / 1000
    return [
        Figure(
            "First load, compressed",
            f"{kb:.1f} KB in {len(files)} files",
            goal=f"≤ {MOST_KB} KB",
            met=round(kb, 1) <= MOST_KB,
        ),
        *(
            at_most(
                1.3,
                f"Input to paint, a flag on {name}: median",
                f"{median:.1f} ms (p95 {p95:.1f}, work {work:.1f})",
                f"bare page {bare:.1f} ms",
                median / bare,
            )
            for name, (median, p95, work) in times.items()
        ),
    ]


async def paint_and_size(lab: Lab) -> AsyncIterator[Figure]:
    node = await lab.node(await lab.redis())
    unpin(0)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for figure in await measure(browser, f"http{node.url[2:]}/"):
            yield figure
