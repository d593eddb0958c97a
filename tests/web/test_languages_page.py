"""The choice of language, and whether texts longer than the English still fit."""

import json
import math
import re

import pytest
from playwright.async_api import expect

from livemines._web.catalogues import catalogues
from tests.support.boards import plant_game
from tests.support.processes import until
from tests.support.programs import ROOT
from tests.support.tab import DESKTOP, PHONE

CATALOGUES = catalogues(ROOT / "client_web")
IN_OUR_FONT = "en", "de", "es", "fr", "pt-BR", "ru"  # The others' widths depend on the system.
FETCHED = """performance.getEntriesByType("resource")
    .flatMap(it => it.name.match(/locales\\/(.*)\\.json/)?.[1] ?? [])"""
NARROW = PHONE | {"viewport": {"width": 320, "height": 640}, "reduced_motion": "reduce"}

# Texts that cross the edge of a box around them. A box may end its text in an ellipsis.
SPILLED = """() => {
    const spilled = [], range = new Range();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const parent = text.parentElement;
        if (!parent.checkVisibility() || parent.closest(".unseen, .stage, svg")) continue;
        range.selectNode(text);
        const { left, right, width } = range.getBoundingClientRect();
        for (let box = parent; box && width; box = box.parentElement) {
            const style = getComputedStyle(box), edges = box.getBoundingClientRect();
            const unseen = style.clipPath !== "none" || style.opacity === "0";
            if (unseen || style.textOverflow === "ellipsis") break;
            if (style.display === "contents") continue;
            if (left < edges.left - 1 || right > edges.right + 1) {
                spilled.push(`${text.data} (${box.localName}.${box.className})`);
                break;
            }
            if (["absolute", "fixed"].includes(style.position)) box = document.body;
        }
    }
    return spilled;
}"""

# Each screen, and the key of a text that shows once it has loaded.
SCREENS = {
    "/daily": "play.not_played",
    "/daily/beginner": "play.begin_daily",
    "/race": "races.new",
    "/club/{club}": "clubs.download_csv",
    "/live": "lobby.title",
    "/ranks?level=intermediate": "rankings.own_bests",
    "/player/{player}": "rankings.win_rate",
    "/player/{player}/career": "rankings.record_history",
    "/winners?span=all": "rankings.past_winners",
    "/replay/{won}": "replays.legend",
    "/learn": "coach.learn.scoring",
    "/puzzles/rush": "puzzles.rush.ranking",
    "/drill/1-1": "coach.task.11",
    "/settings": "players.long_press",
    "/privacy": "privacy.title",
    "/race/{race}": "races.take_a_seat",
}


def lengthened(text):
    """Each word grows by two fifths, about as German and Russian do."""
    if isinstance(text, dict):
        return {form: lengthened(it) for form, it in text.items()}
    word = r"(?<![{\w])[A-Za-z]{2,}"
    return re.sub(word, lambda it: it[0] + "ö" * math.ceil(len(it[0]) * 0.4), text)


async def main_screens(tab, texts, redis, other):
    """Opens each in turn, and yields its name."""
    await tab.game_id()
    yield "play"
    await tab.page.get_by_title(texts["play.more_ways"]).click()
    yield "menu"
    await tab.page.locator(".levels [value=intermediate]").click()
    await tab.click(4, 4)
    await tab.shows(4, 4, "0")
    for key in "hh":
        await tab.page.keyboard.press(key)
    await tab.says(texts["coach.close"])
    yield "coach"

    for name, x in {"won": 3, "lost": 2}.items():
        game = await tab.ask("game", type="new_game", level="custom", layout=["..*."])
        await tab.go(f"/watch/{game['game']}")
        await tab.says(texts["lobby.your_game"])
        await tab.click(0, 0)
        await tab.click(x, 0)
        if name == "won":  # They stay open.
            await tab.page.get_by_text(texts["game.details"]).click()
        await tab.says(texts["game.bbbv_explained"])
        yield name

    player = await tab.player()
    for time_ms in (40_000, 30_000):
        await tab.stored(won := plant_game(redis, player, "intermediate", time_ms))
    await other.move(await other.new_game("beginner"), "reveal", 4, 4)
    race = (await other.ask("new_race", level="beginner"))["race"]
    club = (await tab.ask("club", type="new_club", name="Lunch", handicap=True))["club"]
    await tab.ask("game", type="play_club_board", club=club, board=0)
    for route, key in SCREENS.items():
        await tab.go(route.format(player=player["id"], won=won, race=race, club=club))
        await tab.says(texts[key])
        await expect(tab.page.locator(".loading:visible")).to_have_count(0)
        yield route


@pytest.mark.parametrize(
    "language", ["long", *(pytest.param(it, marks=pytest.mark.long) for it in IN_OUR_FONT)]
)
async def test_no_text_overflows_a_narrow_phone(visit, own_site, connect, language):
    redis, node = own_site
    texts = CATALOGUES.get(language) or {k: lengthened(it) for k, it in CATALOGUES["en"].items()}
    tab = await visit("/healthz", url=node.url, device=NARROW)
    await tab.page.route("**/locales/*.json", lambda route: route.fulfill(json=texts))
    await tab.page.goto(node.url)
    spilled = {}
    async for screen in main_screens(tab, texts, redis, await connect(node)):
        await tab.page.evaluate("document.fonts.ready")
        if found := await tab.page.evaluate(SPILLED):
            spilled[screen] = found
    assert not spilled, json.dumps(spilled, indent=1, ensure_ascii=False)


async def test_the_browser_chooses_the_language_until_the_player_does(visit):
    tab = await visit("/watch/nothing", device=DESKTOP | {"locale": "zh-TW"})
    html, menu = tab.page.locator("html"), tab.page.locator("select:has([value=ru])")
    await tab.says("没有对局“nothing”")  # A refusal from the server.
    await expect(html).to_have_attribute("lang", "zh-Hans")
    assert await tab.page.evaluate(FETCHED) == ["zh-Hans", "zh-Hans.later"]

    await tab.go("/settings")
    await tab.says(CATALOGUES["zh-Hans"]["players.translated"])
    offered = await menu.evaluate("menu => [...menu.options].map(it => it.value)")
    assert sorted(offered) == ["", *sorted(CATALOGUES)]
    await menu.select_option("ru")
    await tab.button("应用").click()
    await expect(html).to_have_attribute("lang", "ru")
    await expect(menu).to_have_value("ru")
    assert await tab.page.evaluate(FETCHED) == ["ru", "ru.later"]

    other = await visit("/daily", beside=tab)
    await other.says(re.compile(r"Это поля за \d+ [а-я]+"))  # noqa: RUF001

    await menu.select_option("")
    await tab.button("Применить").click()
    await expect(html).to_have_attribute("lang", "zh-Hans")


@pytest.mark.long
async def test_the_chosen_language_is_the_one_kept_for_offline(visit, node, start_proxy):
    async def kept(language):
        script = "navigator.serviceWorker.controller?.scriptURL ?? ''"
        return (await tab.page.evaluate(script)).endswith(f"={language}")

    proxy = await start_proxy(node.port)
    device = DESKTOP | {"locale": "ko", "service_workers": "allow"}
    tab = await visit("/settings", url=proxy.url, device=device)
    await until(lambda: kept("ko"))
    await tab.page.locator("select:has([value=ja])").select_option("ja")
    await tab.button("적용").click()
    await tab.says("表示言語")
    await until(lambda: kept("ja"))

    proxy.refusing = True
    proxy.cut()
    await tab.page.goto(f"{tab.url}/learn")
    await tab.says("遊び方")
