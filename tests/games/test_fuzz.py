"""Whatever a client sends: no traceback, no hang, and no change that it had no right to make."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from _livemines_core import view
from _livemines_core.events import ACTIONS
from _livemines_core.protocol.players import DeletePlayer, SignIn
from livemines._games.logs import log_keys
from tests.core.naive import NaiveGame
from tests.support.boards import CORNER, lose, stored_game
from tests.support.junk import frames
from tests.support.wire import Wire

BOARD = ["*....", "..*..", ".....", "...**"]


@pytest.fixture
async def scene(connect, start_node, start_redis):
    """A victim's games, and a strategy for frames that name them or the sender's own."""
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, "--rate-limits", "off")
    victim, sender = await connect(node), await connect(node)
    games = []
    for wire in (victim, sender):
        games += [await wire.new_game(layout=CORNER, coop=coop) for coop in (False, False, True)]
        await lose(wire, redis, games[-3])
        await wire.move(games[-2], "reveal", 1, 0)
    races = [(await wire.ask("new_race", level="beginner"))["race"] for wire in (victim, sender)]
    strategy = frames(
        without=(DeletePlayer, SignIn),  # These would end the sender's part in the scene.
        game=[*games, "nothing", "}{"],
        race=[*races, games[0]],
        player=[victim.id, sender.id, "nobody"],
    )

    def victims_logs():
        return [redis.client.lrange(log_keys(game).log, 0, -1) for game in games[:3]]

    return node, sender, strategy, victims_logs, victims_logs()


@settings(max_examples=150)
@given(data=st.data())
async def test_no_frames_break_a_node_or_touch_anothers_game(scene, data):
    node, sender, strategy, victims_logs, untouched = scene
    sender.forget()
    for frame in data.draw(st.lists(strategy, min_size=3, max_size=8)):
        await sender.socket.send(frame)
    # Slow requests are answered in turn, so this comes after every other answer of that kind.
    await sender.send("replay", game="the last")
    await sender.expect("error", code="not_found", game="the last")

    assert not [message for message in sender.heard if message.get("code") == "unavailable"]
    assert victims_logs() == untouched
    assert node.complaints == []


steps = st.tuples(
    st.integers(0, 1),
    st.sampled_from([1, 1, 1, 1, 1, 0, -2, 2]),
    st.tuples(st.sampled_from(ACTIONS), st.integers(0, 5), st.integers(0, 4)) | st.just("resend"),
)


@settings(max_examples=60)
@given(steps=st.lists(steps, min_size=5, max_size=30))
async def test_any_moves_from_two_tabs_leave_the_game_that_a_naive_model_does(
    node, other_node, redis, steps
):
    first = await (await Wire.open(node.ws_url)).hello()
    tabs = first, await (await Wire.open(other_node.ws_url)).hello(token=first.token)
    game, model, taken = await first.new_game(layout=BOARD), NaiveGame(BOARD), []
    await tabs[1].ask("watch", game=game)
    try:
        for tab, ahead, move in steps:
            n = max(1, len(taken) + ahead)
            if move == "resend":
                move = taken[n - 1] if n <= len(taken) else ("flag", 0, 0)
            if n <= len(taken):
                expected = "game" if move == taken[n - 1] else "out_of_order"
            elif model.status in ("won", "lost"):
                expected = "game_over"
            elif move[1:] not in model.cells:
                expected = "bad_message"
            else:
                expected = "update" if n == len(taken) + 1 else "out_of_order"

            answer = await tabs[tab].move(game, *move, n=n)

            assert answer.get("code", answer["type"]) == expected
            if expected == "update":
                taken.append(move)
                model.move(*move)
                await tabs[1 - tab].expect(game=game, version=len(taken))
            assert [wire.rows(game) for wire in tabs] == [model.picture()] * 2
        stored = stored_game(redis, game)
        assert (view.rows(stored), stored.version) == (model.picture(), len(taken))
    finally:
        for wire in tabs:
            await wire.close()
