import json

import pytest

from livemines._rankings.outbox import _open_game_key
from tests.support.archives import sql
from tests.support.boards import win
from tests.support.processes import until

LEVEL = "intermediate"  # A beginner board is now and then cleared by its first click.


async def begin(wire, **options):
    await wire.move(game := await wire.new_game(LEVEL, **options), "reveal", 4, 4)
    return game


async def for_a_new_game(wire, other_tab):
    await wire.ask("dismiss_game", game=(bad := await begin(wire)))
    return bad, wire, await wire.new_game(LEVEL)


async def for_a_board_made_earlier_in_another_tab(wire, other_tab):
    spare = await other_tab.new_game(LEVEL)
    return await begin(wire), other_tab, spare


async def by_way_of_another_level(wire, other_tab):
    bad = await begin(wire)
    await wire.new_game("expert")
    return bad, wire, await wire.new_game(LEVEL, listed=False)


async def by_going_offline(wire, other_tab):
    bad = await begin(wire)
    await wire.close()
    return bad, other_tab, await other_tab.new_game(LEVEL)


@pytest.mark.parametrize(
    "leave",
    [
        for_a_new_game,
        for_a_board_made_earlier_in_another_tab,
        by_way_of_another_level,
        by_going_offline,
    ],
)
async def test_leaving_a_bad_board_ends_a_streak_until_it_is_won(
    leave, node, other_node, connect, redis
):
    wire = await connect(node, bot=True)
    other_tab = await connect(other_node, token=wire.token)
    await win(wire, redis, await wire.new_game(LEVEL))
    bad, tab, good = await leave(wire, other_tab)
    await win(tab, redis, good)

    async def shows(*figures):
        levels = (await tab.ask("profile", player=tab.id))["levels"]
        (it,) = (it for it in levels if it["level"] == LEVEL and not it["no_guess"])
        ranking = await tab.ask("leaderboard", level=LEVEL, by="streak", bots=True)
        ranked = ranking.get("you", {}).get("value")
        return (it["won"], it["given_up"], it["win_streak"], ranked) == figures

    await until(lambda: shows(2, 1, 1, 1))
    assert (await tab.ask("feats", game=good))["streak"] == 1
    await tab.ask("watch", game=bad)
    await win(tab, redis, bad)
    await until(lambda: shows(3, 0, 3, 3))


async def test_a_start_that_is_noted_late_does_not_give_up_a_later_game(node, connect, redis):
    wire = await connect(node, bot=True)
    earlier, key = await wire.new_game(LEVEL), _open_game_key(wire.id, LEVEL)
    await begin(wire)
    row = json.loads(await until(lambda: redis.client.hget(key, "row")))
    redis.client.hset(key, "row", json.dumps(row | {"started_at": row["started_at"] + 3_600_000}))
    await wire.move(earlier, "reveal", 4, 4)
    theirs = f"SELECT game, status FROM results WHERE player = '{wire.id}'"
    [stored] = await until(lambda: sql(redis.database_url, theirs))
    assert tuple(stored) == (earlier, "given_up")
