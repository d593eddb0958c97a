from playwright.async_api import expect

from tests.support.boards import lose, mines_of
from tests.support.tab import FIELD, PHONE


async def test_the_lobby_moves_and_leaves_out_unlisted_games(visit, own_site, connect):
    redis, node = own_site
    shown, hidden = await connect(node, name="Shown"), await connect(node, name="Hidden")
    game = await shown.new_game(layout=FIELD)
    await shown.move(game, "reveal", 0, 0)
    await hidden.move(await hidden.new_game(layout=FIELD, listed=False), "reveal", 0, 0)
    lobby = await visit("/live", url=node.url, device=PHONE)
    tile = lobby.link("Shown")
    await expect(tile).to_contain_text("Custom · 38% cleared")
    await shown.move(game, "flag", *mines_of(redis, game)[0])
    await expect(tile.locator("[data-cell=F]")).to_have_count(1)
    await expect(lobby.page.locator(".tiles a")).to_have_count(1)

    await lobby.tab_to(tile)
    await expect(lobby.cell(2, 0)).to_have_accessible_name("flagged, row 1, column 3, last move")
    assert (await shown.expect("watchers"))["count"] == 1


async def test_tv_picks_the_best_game_and_moves_on_when_it_ends(visit, own_site, connect):
    redis, node = own_site
    tv = await visit("/tv", url=node.url)
    await tv.says("Nobody is playing")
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
    player = await visit("/learn")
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
