"""Touches with a fingertip's radius, which Chromium treats unlike Playwright's one-pixel taps."""

from tests.support.tab import PHONE

RADIUS_PX = 16


async def phone(visit, **options):
    """Timers wait for `page.clock`, so a slow machine cannot turn a tap into a long-press."""
    tab = await visit("/learn", device=PHONE, **options)
    await tab.page.clock.install(time=0)
    await tab.page.clock.pause_at(3600)
    return tab


class Fingers:
    def __init__(self, page, devtools):
        self.page = page
        self.devtools = devtools
        self.radius = RADIUS_PX

    @classmethod
    async def on(cls, tab):
        return cls(tab.page, await tab.page.context.new_cdp_session(tab.page))

    async def send(self, kind, *points, at=None):
        """`at` is the event's time, in seconds since the epoch."""
        size = {"radiusX": self.radius, "radiusY": self.radius}
        touches = [{"x": x, "y": y, "id": number, **size} for number, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": touches}
        if at:
            event["timestamp"] = at
        await self.devtools.send("Input.dispatchTouchEvent", event)

    async def rest(self, ms):
        await self.page.clock.fast_forward(ms)

    async def tap(self, point, hold_ms=0):
        await self.send("Start", point)
        if hold_ms:
            await self.rest(hold_ms)
        await self.send("End")

    async def drag(self, starts, ends, rest_ms=0):
        await self.send("Start", *starts)
        if rest_ms:
            await self.rest(rest_ms)
        await self.send("Move", *ends)
        await self.send("End")
