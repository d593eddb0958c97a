import pytest
from playwright.async_api import expect

from tests.support.boards import lose, mines_of
from tests.support.processes import until
from tests.support.tab import FIELD, PHONE


async def test_the_lobby_moves_and_leaves_out_unlisted_games(visit, own_site, connect):
    redis, node = own_site
    shown, hidden = await connect(node, name="Shown"), await connect(node, name="Hidden")
    game = await shown.new_game(layout=FIELD)
    await shown.move(game, "reveal", 0, 0)
    await hidden.move(await hidden.new_game(layout=FIELD, listed=False), "reveal", 0, 0)
    lobby = await visit("/live", url=node.url, device=PHONE)
    tile = lobby.link("Shown")
    await expect(tile).to_contain_text("Custom · 37% cleared")
    await shown.move(game, "flag", *mines_of(redis, game)[0])
    await expect(tile.locator("[data-cell=F]")).to_have_count(1)
    await expect(lobby.page.locator(".tiles a")).to_have_count(1)

    await lobby.tab_to(tile)
    await expect(lobby.cell(2, 0)).to_have_accessible_name("flagged, row 1, column 3, last move")
    assert (await shown.expect("watchers"))["count"] == 1


async def test_tv_picks_the_best_game_and_moves_on_when_it_ends(visit, own_site, connect):
    redis, node = own_site
    tv = await visit("/tv", url=node.url)
    await tv.says("No game to watch")
    await tv.go("/learn")
    easy, hard = await connect(node, name="Easy"), await connect(node, name="Hard")
    await easy.move(await easy.new_game(layout=["*.", "..", "..", ".*"]), "reveal", 1, 0)
    await hard.move(game := await hard.new_game("expert"), "reveal", 4, 4)
    await tv.go("/tv")
    await expect(tv.page.get_by_role("heading", level=1)).to_have_text("Hard")
    await lose(hard, redis, game)
    await expect(tv.result).to_contain_text("Lost")
    await expect(tv.page.get_by_role("heading", level=1)).to_have_text("Easy")


async def test_a_follower_on_another_node_goes_from_game_to_game_in_a_bare_view(visit, start_node):
    doomed = await start_node()
    player = await visit("/race/missing?bare")
    await expect(player.page.get_by_role("alert")).to_be_visible()
    await expect(player.page.get_by_role("navigation")).to_be_hidden()
    await player.go("/learn")
    follower = await visit(f"/follow/{(await player.player())['id']}?bare", url=doomed.url)
    await follower.says("Their next game appears here")
    await player.play()
    await player.click(0, 0)
    await follower.shows(1, 0, "1")
    await expect(follower.page.get_by_role("navigation")).to_be_hidden()

    await doomed.kill()
    await player.play(["*.*"])
    await player.click(0, 0, "right")
    await doomed.start()
    await expect(follower.cells).to_have_count(3)
    await follower.shows(0, 0, "F")


async def test_a_spectator_and_a_follower_are_told_where_the_player_went(visit, node, connect):
    player = await connect(node)
    game = await player.new_game(layout=FIELD)
    await player.move(game, "reveal", 0, 0)
    tab = await visit(f"/watch/{game}")
    await expect(tab.page.locator(".tally")).to_have_text("Live")
    await player.send("pause", game=game)
    await player.new_game(layout=["*.*"])
    await expect(tab.page.locator(".tally")).to_have_text("Paused")
    await expect(tab.page.get_by_text("The player is away")).to_be_hidden()
    await tab.link("has gone to another game").click()
    await expect(tab.cells).to_have_count(3)
    await player.ask("play_daily", level="beginner")
    await tab.says("has gone to the daily board")

    await tab.go("/settings")
    assert (await tab.copied("Copy address")).endswith(f"/follow/{(await tab.player())['id']}")


async def test_a_waiting_follower_is_told_that_the_player_was_deleted(visit, node, connect):
    player = await connect(node)
    tab = await visit(f"/follow/{player.player['id']}")
    await tab.says("Their next game appears here")
    await player.ask("delete_player")
    await tab.says("They may have been deleted")


@pytest.mark.long
async def test_tv_stays_with_a_player_who_thinks(visit, own_site, connect):
    _, node = own_site
    easy, hard = await connect(node, name="Easy"), await connect(node, name="Hard")
    await easy.move(await easy.new_game(layout=["*.", "..", "..", ".*"]), "reveal", 1, 0)
    await hard.move(await hard.new_game("expert"), "reveal", 4, 4)
    tv = await visit("/tv", url=node.url)
    await expect(tv.page.get_by_role("heading", level=1)).to_have_text("Hard")
    await tv.page.evaluate("""() => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 70_000;
    }""")
    tv.sent.clear()
    await until(lambda: [it["type"] for it in tv.sent].count("live") == 2)
    await expect(tv.page.get_by_role("heading", level=1)).to_have_text("Hard")


async def test_a_spectator_is_shown_nothing_as_live_that_is_not(visit, node, connect, start_proxy):
    proxy, player = await start_proxy(node.port), await connect(node)
    await player.move(game := await player.new_game(layout=FIELD), "reveal", 0, 0)
    tab = await visit(f"/watch/{game}", url=proxy.url)
    stage = tab.page.locator(".tally")
    await expect(stage).to_have_text("Live")
    proxy.refusing = True
    proxy.cut()
    await expect(stage).to_have_text("offline")
    await expect(tab.notices).to_have_text("Reconnecting…")
    await expect(tab.page.get_by_text("Your moves are kept")).to_have_count(0)
    stopped = await tab.timer.text_content()
    await tab.page.evaluate("""async () => {
        for (let frames = 0; frames < 20; frames++) await new Promise(requestAnimationFrame);
    }""")
    assert await tab.timer.text_content() == stopped
    proxy.refusing = False
    await expect(stage).to_have_text("Live")
    await expect(tab.timer).not_to_have_text(stopped)

    await player.ask("delete_player")
    await tab.says("There is no game")
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text("Watch a game")
    await expect(tab.button("Offer a match")).to_have_count(0)


async def test_the_overlay_names_the_followed_teammate(visit, node, connect):
    host, mate = await connect(node), await connect(node)
    game = await host.new_game("beginner", coop=True)
    await mate.ask("join_game", game=game, invite=host.games[game]["invite"])
    tab = await visit(f"/follow/{mate.id}?bare")
    await expect(tab.page.locator(".tally")).to_have_text(mate.player["name"])
