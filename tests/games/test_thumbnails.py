"""Viewers who ask for the same thumbnail share the work, and none sees more or less for it."""

from tests.support.boards import lose


async def test_each_of_many_viewers_is_shown_the_game_as_it_stands(connect, node):
    player, viewers = await connect(node), [await connect(node) for _ in range(6)]
    game = await player.new_game("expert")
    for x, viewer in enumerate(viewers):
        if x % 2:
            await player.move(game, "flag", x, 1)
        state = await viewer.ask("watch", game=game, preview=True)
        assert (state["rows"], state.get("seat")) == (player.rows(game), None)
    assert (await player.ask("watch", game=game, preview=True))["seat"] == 0
    last = await player.move(game, "flag", 7, 1)
    for viewer in viewers:
        await viewer.expect("update", version=last["version"])
        assert viewer.rows(game) == player.rows(game)


async def test_a_thumbnail_of_the_daily_board_is_not_passed_on(connect, node, redis):
    player, stranger = await connect(node), await connect(node)
    game = (await player.ask("play_daily", level="expert"))["game"]
    await lose(player, redis, game)
    other_tab = await connect(node, token=player.token)
    assert (await other_tab.ask("watch", game=game, preview=True))["type"] == "game"
    assert (await stranger.ask("watch", game=game, preview=True))["code"] == "forbidden"
