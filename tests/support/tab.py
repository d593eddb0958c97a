"""A browser tab, driven as a player would drive it."""

import json
import re

from playwright.async_api import expect

from tests.support.boards import reveals_to_win, stored_game
from tests.support.processes import until

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}

# Revealing (0, 0) opens the two left columns. Then (1, 0) is a 1 whose mine is (2, 0), and a
# chord on it opens (2, 1) alone.
FIELD = [
    "..*...",
    "......",
    "......",
    "..*..*",
    "......",
    "..*...",
]


def module(path):
    """JavaScript that imports one of the page's own modules, from beside its main script."""
    return f'import(new URL("{path}", document.querySelector("script[type=module]").src))'


CONNECTION = module("net/connection.js")
ASK = f"""async ([request, answer]) => {{
    const {{ connection }} = await {CONNECTION};
    return connection.askWithRetry(request, answer, new AbortController().signal);
}}"""

NAVIGATE = """url => {
    if (url === location.href) return;
    history.pushState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
}"""

PAN_TO = """cell => {
    const stage = cell.closest(".stage").getBoundingClientRect();
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    if (left < stage.left || right > stage.right || top < stage.top || bottom > stage.bottom) {
        cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    return cell.getBoundingClientRect();
}"""


class Tab:
    def __init__(self, page, url):
        self.page = page
        self.url = url.rstrip("/")
        self.grid = page.locator("[role=grid]").first
        self.cells = self.grid.locator("[role=gridcell]")
        self.pressed = self.grid.locator(".pressed")
        self.timer = page.get_by_role("timer")
        self.counter = page.locator(".counter")
        self.result = page.get_by_role("region", name="Result")
        self.notices = page.locator(".notices")
        self.speech = page.locator(".speech")
        self.coach = page.get_by_role("region", name="Coach")
        self.sent = []
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def _note(self, frame):
        self.sent.append(json.loads(frame))

    async def go(self, address):
        """Takes a path or a whole link. A page that is already open is not loaded again."""
        url = self.url + re.sub(r"^https?://[^/]+", "", address)
        if self.page.url.startswith(f"{self.url}/"):
            await self.page.evaluate(NAVIGATE, url)
        else:
            await self.page.goto(url)

    async def ask(self, answer, **request):
        """Asks the server over the page's own connection, as the page's player."""
        return await self.page.evaluate(ASK, [request, answer])

    async def play(self, layout=FIELD):
        """Opens a new game with known mines, and gives its id."""
        game = await self.ask("game", type="new_game", level="custom", layout=layout)
        await self.go(f"/watch/{game['game']}")
        await expect(self.page.get_by_text("Your game")).to_be_visible()
        return game["game"]

    async def open_menu(self):
        """The levels and the other ways to play, where a small screen folds them away."""
        await expect(self.page.locator(".choices")).to_be_visible()
        if await (opener := self.page.get_by_title("More ways to play")).is_visible():
            await opener.click()

    async def choose_level(self, level):
        await self.open_menu()
        await self.page.locator(f".levels [value={level}]").click()

    async def pick(self, label, option):
        """Chooses in one of a list's filters."""
        await self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    async def game_id(self):
        """The game on the Play screen, once the server has made it."""
        read = "JSON.parse(localStorage.getItem('livemines.game'))?.id"
        return await until(lambda: self.page.evaluate(read))

    async def player(self):
        await self.ask("pong", type="ping")
        return await self.page.evaluate(f"async () => (await {CONNECTION}).connection.player")

    async def stored(self, game):
        return await self.ask("game", type="watch", game=game)

    async def moves(self):
        """The moves sent so far. The round trip makes sure that none is still unreported."""
        await self.ask("pong", type="ping")
        return [(it["action"], it["x"], it["y"]) for it in self.sent if it["type"] == "move"]

    async def rows(self):
        return await self.grid.locator("[role=row]").evaluate_all(
            "rows => rows.map(row => [...row.children].map(cell => cell.dataset.cell).join(''))"
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    async def says(self, text):
        await expect(self.page.locator("main")).to_contain_text(text)

    async def copied(self, button):
        """Presses a button, and gives what it puts on the clipboard."""
        await self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await self.page.bring_to_front()
        await self.button(button).click()
        await expect(self.notices).to_contain_text("copied")
        return await self.page.evaluate("navigator.clipboard.readText()")

    async def downloaded(self, button):
        async with self.page.expect_download() as download:
            await self.button(button).click()
        return await (await download.value).path()

    async def tab_to(self, control):
        """Reaches a control and works it, by keyboard alone."""
        await expect(control).to_be_visible()
        for _ in range(60):
            if await control.evaluate("it => it === document.activeElement"):
                return await self.page.keyboard.press("Enter")
            await self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def mark(self, says):
        return self.grid.locator(f"[data-says='{says}']")

    async def clear_board(self, redis, game):
        await self.click_all(reveals_to_win(stored_game(redis, game)))

    async def click_all(self, points):
        """Measures the board once, so a board that shifted would be clicked amiss."""
        (left, top), (right, bottom) = await self.centre(0, 0), await self.centre(1, 1)
        for x, y in points:
            await self.page.mouse.click(left + x * (right - left), top + y * (bottom - top))

    def cell(self, x, y):
        return self.grid.locator(f"[role=row]:nth-child({y + 1}) > :nth-child({x + 1})")

    async def shows(self, x, y, character):
        await expect(self.cell(x, y)).to_have_attribute("data-cell", character)

    async def shows_open(self, x, y):
        await self.shows(x, y, re.compile(r"\d"))

    async def centre(self, x, y):
        box = await self.cell(x, y).evaluate(PAN_TO)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def hover(self, x, y):
        await self.page.mouse.move(*await self.centre(x, y))

    async def click(self, x, y, button="left"):
        await self.page.mouse.click(*await self.centre(x, y), button=button)

    async def tap(self, x, y):
        await self.page.touchscreen.tap(*await self.centre(x, y))

    async def hide(self):
        """Headless tabs never lose visibility, so this does what the browser would."""
        await self.page.evaluate("""() => {
            Object.defineProperty(document, "hidden", { value: true, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""")

    async def seconds(self):
        return float(await self.timer.text_content())
