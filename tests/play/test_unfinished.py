"""The games that a player can go back to, and the daily attempt that nobody asked for."""

import time

from _livemines_core.calendar import DAY_MS, day_of
from livemines._games.logs import log_keys
from tests.support.boards import CORNER, lose


async def going(wire):
    return [game["game"] for game in (await wire.ask("unfinished"))["games"]]


async def test_every_kind_of_game_is_offered_on_another_device_until_it_ends(
    connect, node, other_node, redis
):
    player, host = await connect(node), await connect(node)
    await player.new_game("beginner")  # Untouched.
    await lose(player, redis, lost := await player.new_game("expert"))
    await player.move(solo := await player.new_game("expert"), "reveal", 4, 4)
    loaded = (await player.ask("import_board", text="\n".join(CORNER)))["game"]
    retried = (await player.ask("retry", game=lost))["game"]
    daily = (await player.ask("play_daily", level="expert"))["game"]
    coop = await host.new_game("expert", coop=True)
    await player.ask("join_game", game=coop, invite=host.games[coop]["invite"])

    phone = await connect(other_node, token=player.token)
    games = {game["game"]: game for game in (await phone.ask("unfinished"))["games"]}
    assert games.keys() == {solo, loaded, retried, daily, coop}
    assert (games[retried]["retry_of"], games[loaded]["dealt"]) == (lost, False)

    await lose(host, redis, coop)
    redis.client.delete(log_keys(loaded).log)
    await player.ask("dismiss_game", game=solo)
    assert set(await going(player)) == {retried, daily}
    await player.move(solo, "flag", 0, 0)
    assert solo in await going(player)


async def test_a_daily_attempt_begins_only_when_asked_and_on_its_own_day(connect, node):
    wire, now = await connect(node), int(time.time() * 1000)
    late = await wire.ask("play_daily", level="beginner", day=day_of(now - DAY_MS))
    assert "cannot be begun" in late["message"]
    assert (await wire.ask("play_daily", level="beginner", begin=False))["code"] == "not_found"
    today = await wire.ask("daily")
    assert not any("game" in level for level in today["levels"])

    begun = await wire.ask("play_daily", level="beginner", day=today["day"])
    assert (await wire.ask("play_daily", level="beginner", begin=False))["game"] == begun["game"]
