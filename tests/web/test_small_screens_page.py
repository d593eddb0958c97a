"""The narrowest phone: nothing runs off the edge or under something else."""

import pytest
from playwright.async_api import expect

from tests.support.boards import ending_recorded, mines_of, plant_game
from tests.support.fingers import Fingers
from tests.support.processes import until
from tests.support.tab import PHONE

UPRIGHT = PHONE | {"viewport": {"width": 360, "height": 640}}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}

# Which of these elements leave the window, or lie over the one before.
MISPLACED = """elements => elements.map(it => it.getBoundingClientRect()).filter(it => it.width)
    .filter((it, at, all) => it.right > innerWidth || it.left < (all[at - 1]?.right ?? 0))"""

# Which of the elements that match a selector lie partly under one of these.
COVERED = """(covers, selector) => [...document.querySelectorAll(selector)].filter(element => {
    const it = element.getBoundingClientRect();
    return covers.map(cover => cover.getBoundingClientRect()).some(over =>
        Math.min(it.right, over.right) - Math.max(it.left, over.left) > 1 &&
        Math.min(it.bottom, over.bottom) - Math.max(it.top, over.top) > 1);
}).map(element => element.className)"""
CONTROLS = ".hud > *, .choices > .button, .toolbar, nav"


async def test_names_and_controls_fit_at_320_px(visit, own_site, connect):
    redis, node = own_site
    device = PHONE | {"viewport": {"width": 320, "height": 568}}
    tab = await visit("/ranks?level=expert&mode=no-guess", url=node.url, device=device)
    await tab.link("Play a game").tap()  # An empty ranking leads to its own kind of game.
    await tab.says("No guessing. Open any cell")
    await expect(tab.cells).to_have_count(480)
    assert tab.page.url == f"{tab.url}/"
    assert await tab.page.evaluate("document.fonts.load('1em Nunito').then(it => it.length)") == 1

    game = await tab.ask("game", type="new_game", level="expert", coop=True)
    await tab.go(f"/watch/{game['game']}")
    await tab.says("Co-op")
    assert await tab.page.locator(".toolbar > *").evaluate_all(MISPLACED) == []

    other = await connect(node)
    await other.ask("rename", name="W" * 20)
    await tab.go(f"/watch/{await other.new_game('beginner')}?bare")
    await tab.says("WWW")
    assert await tab.page.locator(".gauge, .hud bdi").evaluate_all(MISPLACED) == []

    player = await tab.player()
    for level in ("beginner", "intermediate", "expert"):
        await ending_recorded(redis, plant_game(redis, player, level, 150_000))
    await tab.go("/ranks?level=combined")
    name = tab.page.locator("table bdi")
    await expect(name).to_have_text(player["name"])
    assert (await tab.page.locator("table .player").bounding_box())["width"] > 100
    assert await tab.page.locator("main").evaluate("it => it.scrollWidth") == 320


@pytest.mark.parametrize("device", [UPRIGHT, ON_ITS_SIDE], ids=["upright", "on its side"])
async def test_notices_lie_over_no_control(visit, redis, node, start_proxy, device):
    proxy = await start_proxy(node.port)
    tab = await visit("/?level=intermediate", url=proxy.url, device=device)
    game = await tab.game_id()
    await tab.tap(4, 4)
    await tab.shows_open(4, 4)
    proxy.refusing = True
    proxy.cut()
    await expect(tab.notices).to_contain_text("Reconnecting")
    await tab.tap(*mines_of(redis, game)[0])
    await expect(tab.notices.get_by_text("That move needs the server")).to_be_visible()
    assert await tab.notices.locator("p").evaluate_all(COVERED, CONTROLS) == []


async def test_a_tall_result_leaves_every_row_in_view(visit, redis):
    tab = await visit("/settings", device=UPRIGHT)
    game = plant_game(redis, await tab.player(), left=1)
    await tab.go(f"/watch/{game}")
    await tab.says("Your game")
    await tab.clear_board(redis, game)
    await expect(tab.button("Make a recovery key")).to_be_visible()
    await expect(tab.notices).to_be_empty()

    async def whole():
        covers = tab.page.locator(".outcome, .hud")
        return await covers.evaluate_all(COVERED, "[role=row]") == []

    await until(whole)
    await tab.page.get_by_text("Details", exact=True).tap()
    await tab.says("This sitting")
    await until(whole)


async def test_a_swipe_on_a_replay_scrolls_to_its_review(visit, redis):
    tab = await visit("/settings", device=UPRIGHT)
    await tab.go(f"/replay/{plant_game(redis, await tab.player())}")
    await expect(tab.result).not_to_be_in_viewport()
    await tab.shows_open(4, 4)
    fingers = await Fingers.on(tab)
    await fingers.drag([(180, 400)], [(180, 150)])
    await until(lambda: tab.page.locator("main").evaluate("it => it.scrollTop > 200"))


async def test_back_returns_to_the_place_in_a_long_screen(visit):
    tab = await visit("/learn", device=UPRIGHT)
    drill = tab.page.locator("a[href^='/drill']").last
    await drill.tap()
    await tab.says("All drills")
    await tab.page.go_back()
    await expect(drill).to_be_in_viewport()


async def test_a_challenge_leaves_new_game_uncovered(visit, node, connect):
    tab, rival = await visit(device=UPRIGHT), await connect(node)
    player = await tab.player()
    await until(lambda: any(it["type"] == "watch_challenges" for it in tab.sent))
    await tab.player()  # The request to hear of challenges has been dealt with.
    await rival.ask("challenge", player=player["id"], level="intermediate")
    await expect(tab.button("Decline")).to_be_visible()
    assert await tab.notices.locator("p").evaluate_all(COVERED, ".hud > *") == []


async def test_a_form_at_the_foot_of_the_screen_shows_why_it_failed(visit):
    tab = await visit("/settings", device=UPRIGHT)
    await tab.page.get_by_label("Code or recovery key").fill("wrong")
    await tab.button("Sign in").evaluate("it => it.scrollIntoView({ block: 'end' })")
    await tab.button("Sign in").tap()
    problem = tab.page.locator(".problem:not(:empty)")
    await expect(problem).to_be_in_viewport(ratio=0.9)


async def phone_of(wire, visit):
    """A phone that is signed in as the wire's player."""
    code = await wire.ask("new_secret", kind="device_code")
    tab = await visit("/learn", device=UPRIGHT)
    await tab.ask("welcome", type="sign_in", secret=code["secret"])
    return tab


async def test_a_phone_says_why_it_has_become_a_new_guest(visit, node, connect):
    tab = await phone_of(elsewhere := await connect(node), visit)
    await elsewhere.ask("sign_out_others")
    await expect(tab.notices).to_contain_text("no longer knows your player")
    await expect(tab.notices.locator("p:visible")).to_contain_text("no longer knows your player")


async def test_the_loss_of_a_game_does_not_hide_the_loss_of_its_player(visit, node, connect):
    tab = await phone_of(elsewhere := await connect(node), visit)
    await tab.go("/")
    await tab.tap(4, 4)
    await tab.shows_open(4, 4)
    await tab.page.goto("about:blank")
    await elsewhere.ask("delete_player")
    await tab.go("/")
    await tab.says("Open any cell")
    await expect(tab.notices.locator("p:visible")).to_contain_text("no longer knows your player")


async def test_a_search_for_an_opponent_comes_into_view(visit, own_site):
    _, node = own_site
    sideways = UPRIGHT | {"viewport": {"width": 844, "height": 390}}
    tab = await visit("/race", url=node.url, device=sideways)
    await tab.page.locator(".quick-match .levels button").first.tap()
    await expect(tab.button("Cancel")).to_be_in_viewport(ratio=0.9)
