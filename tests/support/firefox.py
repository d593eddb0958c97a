"""Real Firefox over WebDriver BiDi, since Playwright drives only its own patched build."""

import json
import re
import shutil
import subprocess
from contextlib import asynccontextmanager
from itertools import count

import pytest
from websockets.asyncio.client import connect

from tests.support.browser import REPORT_VIOLATIONS
from tests.support.processes import Process, clean_environment, until
from tests.support.tab import DESKTOP, PAN_TO

LEFT, RIGHT = 0, 2
NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


class FirefoxTab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.errors = []

    async def ask(self, method, **params):
        await self._socket.send(
            json.dumps({"id": next(self._ids), "method": method, "params": params})
        )
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self):
        await self.ask("session.new", capabilities={})
        await self.ask("session.subscribe", events=["log.entryAdded"])
        self._context = (await self.ask("browsingContext.create", type="tab"))["context"]
        await self.ask("browsingContext.setViewport", context=self._context, **DESKTOP)
        report = f"() => {{ {REPORT_VIOLATIONS} }}"
        await self.ask("script.addPreloadScript", functionDeclaration=report)
        return self

    async def go(self, url):
        await self.ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def reload(self):
        await self.ask("browsingContext.reload", context=self._context, wait="complete")

    async def evaluate(self, expression):
        answer = await self.ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        assert self.errors == [], self.errors
        return json.loads(answer["result"]["value"])

    async def until(self, expression):
        try:
            return await until(lambda: self.evaluate(expression), expression)
        except AssertionError as error:
            if not self.errors:
                error.add_note(await self.evaluate("`${location}\\n${document.body.innerText}`"))
            raise

    async def shows(self, x, y, character):
        await self.until(f"{_cell(x, y)}?.dataset.cell === '{character}'")

    async def click(self, x, y, *buttons):
        """Presses the buttons together over a cell, then lets them go."""
        box = await self.evaluate(f"({PAN_TO})({_cell(x, y)})")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": it, "button": b} for it in ("pointerDown", "pointerUp") for b in buttons]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        await self.ask("input.performActions", context=self._context, actions=[mouse])


def _cell(x, y):
    return f"document.querySelectorAll('[role=grid] [role=row]')[{y}]?.children[{x}]"


@asynccontextmanager
async def firefox_tab(profile):
    """A tab of a headless Firefox whose profile is the given empty folder."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Neither firefox-esr nor firefox is on PATH")
    prefs = NO_BACKGROUND_NETWORKING.items()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in prefs)
    )
    log = profile / "firefox.log"
    firefox = _start(program, profile, log)

    def address():
        assert firefox.running, log.read_text()
        return re.search(r"BiDi listening on (\S+)\n", log.read_text())

    try:
        url = (await until(address, "Firefox to listen", 90))[1]
        async with connect(f"{url}/session", proxy=None, ping_interval=None) as socket:
            yield (tab := await FirefoxTab(socket).open())
            assert tab.errors == [], tab.errors
    finally:
        await firefox.stop()


def _start(program, profile, log):
    flags = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"
    # Without this variable, a release build ignores `services.settings.server`.
    env = clean_environment(HOME=str(profile), MOZ_DISABLE_NONLOCAL_CONNECTIONS="1")
    firefox = Process()
    with log.open("w") as output:
        firefox.process = subprocess.Popen([program, *flags], env=env, stdout=output, stderr=output)
    return firefox
