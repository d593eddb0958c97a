"""Real Chromium. Any page error or content-security violation fails the test that caused it."""

import asyncio
import shutil
import sys

import pytest
from playwright.async_api import Error, async_playwright, expect

from tests.support.tab import DESKTOP, Tab

PATIENCE_MS = 30_000
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # Emulating one is slow.
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`${event.violatedDirective} blocked ${event.blockedURI}`)))"""
DROP_NEWER_FEATURES = "delete AbortSignal.any"  # The oldest supported browsers lack it.


async def launch(playwright):
    # The headless shell opens a page with under half the CPU, since it builds no browser window.
    for name in ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return await playwright.chromium.launch(executable_path=path, args=NO_GPU)
    installer = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "playwright", "install", "chromium"
    )
    await installer.wait()
    return await playwright.chromium.launch(args=NO_GPU)


@pytest.fixture(scope="session")
async def browser():
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        try:
            chromium = await launch(playwright)
        except Error as error:
            pytest.skip(f"No Chromium on PATH or from Playwright: {error.message.splitlines()[0]}")
        yield chromium
        await chromium.close()


@pytest.fixture
async def own_site(start_redis, start_node):
    """A Redis and a node with nobody else's games, names or times."""
    redis = await start_redis()
    flags = "--redis-url", redis.url, "--rate-limits", "off", "--race-countdown-seconds", "0.5"
    return redis, await start_node(*flags)


@pytest.fixture
async def visit(browser, node):
    """Opens a page as a new person, or `beside` another tab as the same one."""
    contexts, errors = [], []

    async def visit(route="/", *, url=node.url, device=DESKTOP, beside=None, script=None):
        if beside:
            context, url = beside.page.context, beside.url
        else:
            # A service worker fetches the whole client, which few tests need.
            context = await browser.new_context(**{"service_workers": "block"} | device)
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda event: errors.append(event.error.stack))
            await context.add_init_script(f"{REPORT_VIOLATIONS}; {DROP_NEWER_FEATURES}")
            contexts.append(context)
        tab = Tab(await context.new_page(), url)
        if script:
            await tab.page.add_init_script(script)
        await tab.go(route)
        return tab

    yield visit
    for context in contexts:
        await context.close()
    assert errors == []
