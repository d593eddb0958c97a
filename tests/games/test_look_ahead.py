"""Who is told the numbers ahead, and when."""

from tests.support.boards import reveals_to_win, stored_game
from tests.support.processes import until
from tests.support.races import start
from tests.support.tab import FIELD

# After (0, 0), the numbers prove (2, 1), (2, 2) and (2, 4) safe.
PROVED = {(2, 1): "1", (2, 2): "1", (2, 4): "2"}


def ahead(message):
    return {(x, y): digit for x, y, digit in message.get("ahead", ())}


async def play_until_told(wire, redis, game):
    """A few dealt boards begin with a step that look-ahead does not take."""
    told = ahead(wire.games[game])
    while not told:
        told = ahead(await wire.move(game, "reveal", *reveals_to_win(stored_game(redis, game))[0]))
    return told


def told_nothing(wire):
    return not any("ahead" in message for message in wire.heard)


async def test_only_a_player_who_asked_is_told(node, other_node, connect):
    asker, teammate = await connect(node, look_ahead=True), await connect(node)
    game = await asker.ask("new_game", level="custom", layout=FIELD, coop=True)
    identifier = game["game"]
    assert "ahead" not in game
    await teammate.ask("join_game", game=identifier, invite=game["invite"])
    other_tab = await connect(other_node, token=asker.token, look_ahead=True)
    plain_tab = await connect(node, token=asker.token)
    spectator = await connect(node, look_ahead=True)
    thumbnail = await connect(node, token=asker.token, look_ahead=True)
    for wire in (other_tab, plain_tab, spectator, thumbnail):
        await wire.ask("watch", game=identifier, preview=wire is thumbnail)

    await teammate.move(identifier, "reveal", 0, 0)
    told = ahead(await asker.expect("update"))
    assert PROVED.items() <= told.items()
    assert ahead(await other_tab.expect("update")) == told
    assert ahead(await other_tab.ask("watch", game=identifier)) == told
    assert "ahead" not in await asker.move(identifier, "flag", 2, 1)
    assert ahead(await asker.ask("watch", game=identifier)) == told
    await spectator.ask("watch", game=identifier)
    for wire in (plain_tab, thumbnail):
        await wire.expect("update")
    assert all(map(told_nothing, (teammate, plain_tab, spectator, thumbnail)))


async def test_nothing_is_told_while_the_clock_stands(node, connect):
    wire = await connect(node, look_ahead=True)
    game = await wire.new_game(layout=FIELD)
    told = ahead(await wire.move(game, "reveal", 0, 0))
    wire.forget()
    await wire.send("pause", game=game)
    await wire.expect("update", status="paused")
    await wire.ask("watch", game=game)
    assert told_nothing(wire)
    assert ahead(await wire.move(game, "flag", 5, 5)) == told
    assert "ahead" not in await wire.move(game, "reveal", 2, 0)
    assert "ahead" not in await wire.ask("watch", game=game)


async def test_the_updates_add_up_to_the_whole_set(node, redis, connect):
    wire = await connect(node, look_ahead=True)
    daily = await wire.ask("play_daily", level="beginner")
    game = daily["game"]
    known = await play_until_told(wire, redis, game)
    layout = stored_game(redis, game).facts.layout
    while known:
        (x, y), digit = known.popitem()
        assert digit == layout.digits[y * layout.grid.stride + x]
        assert layout.grid.cell(x, y) & layout.safe
        known |= ahead(await wire.move(game, "reveal", x, y))
        known = {(x, y): it for (x, y), it in known.items() if wire.rows(game)[y][x] == "#"}
        assert ahead(await wire.ask("watch", game=game)) == known


async def test_a_racer_is_told_of_their_own_board_alone(node, other_node, redis, connect):
    host, rival = await connect(node, look_ahead=True), await connect(other_node, look_ahead=True)
    spectator = await connect(node, look_ahead=True)
    race = (await host.ask("new_race", level="expert", no_guess=True, open_boards=True))["race"]
    await rival.ask("join_race", race=race)
    game, rivals_game = await start(host, race, rival)
    assert ahead(rival.games[rivals_game]) == ahead(host.games[game])
    told = await play_until_told(host, redis, game)

    rival.forget()
    await rival.ask("watch", game=game)
    assert (await spectator.ask("watch", game=game))["type"] == "game"
    (x, y), digit = told.popitem()
    assert [x, y, digit] in (await host.move(game, "reveal", x, y))["cells"]
    await spectator.expect("update", game=game)
    await rival.ask("ping")
    assert told_nothing(spectator)
    assert told_nothing(rival)


async def test_layouts_that_differ_beyond_the_proved_cells_give_the_same_frames(node, connect):
    async def frames(layout):
        wire = await connect(node, look_ahead=True)
        game = await wire.new_game(layout=layout)
        moves = [("reveal", 0, 0), ("flag", 2, 0), ("chord", 1, 0)]
        heard = [await wire.move(game, *move) for move in moves]
        return [(update["cells"], update.get("ahead")) for update in heard]

    left = ["..*.*.", "...*..", "....*.", "..**..", "....*.", "..*..."]
    first = await frames([row + end for row, end in zip(left, "*.....", strict=True)])
    assert first == await frames([row + end for row, end in zip(left, ".....*", strict=True)])
    assert first[0][1]


async def test_the_server_can_turn_it_off(start_node, connect):
    wire = await connect(await start_node("--look-ahead", "off"), look_ahead=True)
    game = await wire.new_game(layout=FIELD)
    await wire.move(game, "reveal", 0, 0)
    await wire.ask("watch", game=game)
    assert told_nothing(wire)


async def test_resuming_can_only_add_time_that_has_passed(node, connect):
    wire, stranger = await connect(node, look_ahead=True), await connect(node)
    game = await wire.new_game(layout=FIELD)
    await wire.move(game, "reveal", 0, 0)
    for claimed in (0, 10**9):
        await wire.send("pause", game=game)
        paused = await wire.expect("update", status="paused")
        assert (await stranger.ask("resume", game=game, time_ms=0))["code"] == "forbidden"
        await wire.send("resume", game=game, time_ms=claimed)
        assert ahead(await wire.expect("update", status="playing", since=paused["version"]))
        now = await wire.ask("watch", game=game)
        assert paused["time_ms"] <= now["time_ms"] <= now["elapsed_ms"]
    assert (await wire.ask("resume", game=game, time_ms=10**9))["version"] == now["version"]


async def test_a_late_pause_takes_the_clock_back_but_not_before_the_last_move(node, connect):
    wire = await connect(node)
    game = await wire.new_game(layout=FIELD)
    await wire.move(game, "reveal", 0, 0)
    moved_ms = (await wire.move(game, "flag", 2, 0))["time_ms"]

    async def has_run_on():
        return (await wire.ask("watch", game=game))["time_ms"] > moved_ms + 20

    await until(has_run_on)
    for stopped_ms, expected in ((moved_ms + 10, moved_ms + 10), (0, moved_ms), (10**9, moved_ms)):
        await wire.send("pause", game=game, time_ms=stopped_ms)
        now = await wire.ask("watch", game=game)
        assert (now["status"], now["time_ms"]) == ("paused", expected)
        assert now["elapsed_ms"] > moved_ms + 20


async def test_a_first_move_need_not_wait_for_its_games_id(node, connect):
    wire = await connect(node)
    move = {"n": 1, "action": "reveal", "x": 0, "y": 0}
    await wire.send("new_game", level="custom", layout=FIELD, ref=70)
    await wire.send("move", game="ref:70", **move)
    game = (await wire.expect("game", ref=70))["game"]
    await wire.expect("update", game=game, n=1)
    assert (await wire.ask("move", game=game, **move))["n"] == 1

    # The move that follows a refused request does not land in the game before.
    await wire.send("new_game", level="custom", ref=71)
    assert (await wire.ask("move", game="ref:71", **move))["code"] == "not_found"
