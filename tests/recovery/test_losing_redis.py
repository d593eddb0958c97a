"""Redis comes back empty or older, and is mended from the database."""

import pytest
from redis import RedisCluster

from livemines._games.logs import log_keys
from livemines._redis.keys import central
from tests.support.archives import ArchiveSite, sql
from tests.support.boards import lose, plant_game, plant_win, reveals_to_win, stored_game, win
from tests.support.processes import until
from tests.support.races import start
from tests.support.redis_groups import Cluster
from tests.support.snapshots import emptying, rebuilt, snapshot

MEASURES = "time", "speed", "efficiency", "streak", "mastery"


async def record(wire, *players):
    """All that a player can read of the record."""
    asked = [("leaderboard", {"level": "beginner", "by": by}) for by in MEASURES]
    asked += [("leaderboard", {"level": "combined", "period": it}) for it in ("all", "week")]
    asked += [("profile", {"player": player.id}) for player in players]
    asked += [("winners", {"span": "all", "level": "beginner"}), ("account", {})]
    return [await wire.ask(kind, **fields) | {"ref": 0} for kind, fields in asked]


async def test_an_emptied_redis_is_filled_again(
    start_archive_site, database_url, connect, livemines
):
    site = await start_archive_site(database_url, keep=())
    redis, node = site.redis, site.node
    ann, ben, cheat = [await connect(node, name=name) for name in ("Ann", "Ben", "Cheat")]
    for level, time_ms in [("beginner", 9000), ("intermediate", 50_000), ("expert", 99_000)]:
        await plant_win(ann, redis, level, time_ms)
    await plant_win(ben, redis, "beginner", 8000, listed=False)
    await plant_win(cheat, redis, "beginner", 2000)
    removed = (await plant_win(ann, redis, "beginner", 3000))["game"]
    key = (await ann.ask("new_secret", kind="recovery_key"))["secret"]
    await livemines("admin", *site.flags, "remove", removed)
    await livemines("admin", *site.flags, "ban", "Cheat", "--hours", 1)
    unfinished = await ann.new_game("expert")
    await site.settled()
    before = await record(ann, ann, ben, cheat)
    assert [row["name"] for row in before[0]["rows"]] == ["Ben", "Ann"]

    await rebuilt(emptying(redis), node)
    assert await record(ann, ann, ben, cheat) == before
    assert (await ann.move(unfinished, "reveal", 4, 4))["code"] == "not_found"
    assert "removed" in (await ann.ask("replay", game=removed))["result"]["unranked"]
    assert (await ben.ask("rename", name="ANN"))["code"] == "forbidden"
    phone = await connect(node, hello=False)
    assert "banned until" in (await phone.ask("hello", protocol=1, token=cheat.token))["message"]
    assert (await (await connect(node)).ask("sign_in", secret=key))["player"] == ann.player
    assert redis.client.keys("*:jobs:sync_account"), "The ban must still end."


async def test_an_older_redis_brings_nothing_back(start_archive_site, database_url, connect):
    site = await start_archive_site(database_url, keep=())
    redis, node = site.redis, site.node
    ann, ben, gone = [await connect(node, name=name) for name in ("Ann", "Ben", "Gone")]
    lost, going = (plant_game(redis, it.player, time_ms=9000, left=2) for it in (ann, ben))
    of_gone = (await plant_win(gone, redis))["game"]
    await site.settled()
    roll_back = snapshot(redis)
    await ann.ask("watch", game=lost)
    await lose(ann, redis, lost)
    await ann.ask("rename", name="Anna")
    await gone.ask("delete_player")
    await until(lambda: sql(database_url, f"SELECT 1 FROM games WHERE id = '{lost}'"))
    await ann.ask("history", player=ann.id)

    await node.kill()  # No node remembers the newer Redis.
    await roll_back()
    await node.start()
    ann, ben = [await connect(node, token=it.token) for it in (ann, ben)]
    assert ann.player["name"] == "Anna"
    assert (await ann.ask("watch", game=lost))["status"] == "lost"
    x, y = reveals_to_win(stored_game(redis, going))[0]
    assert (await ann.move(lost, "reveal", x, y))["code"] == "game_over"
    await ben.ask("watch", game=going)
    assert "lost data" in (await win(ben, redis, going))["result"]["unranked"]
    assert (await ben.ask("leaderboard", level="beginner"))["rows"] == []
    assert [it["status"] for it in (await ann.ask("history", player=ann.id))["games"]] == ["lost"]
    assert (await ben.ask("replay", game=of_gone))["code"] == "not_found"
    again = await connect(node, hello=False)
    assert (await again.ask("hello", protocol=1, token=gone.token))["code"] == "forbidden"


async def test_a_racers_replay_opens_though_its_race_was_lost(start_archive_site, connect):
    site = await start_archive_site()
    ann, ben = await connect(site.node), await connect(site.node)
    race = (await ann.ask("new_race", level="beginner"))["race"]
    await ben.ask("join_race", race=race)
    game, _ = await start(ann, race, ben)
    await win(ann, site.redis, game)
    await until(lambda: sql(site.url, "SELECT 1 FROM games JOIN results ON id = game"))
    assert (await ann.ask("replay", game=game))["code"] == "forbidden"
    await rebuilt(emptying(site.redis), site.node)

    async def opens():
        return (await ann.ask("replay", game=game))["type"] == "replay"

    await until(opens)


async def test_lost_moves_alone_are_noticed(start_archive_site, connect):
    site = await start_archive_site()
    ann = await connect(site.node)
    await ann.ask("watch", game=(game := plant_game(site.redis, ann.player, left=3)))
    await site.settled()
    epoch, roll_back = await sql(site.url, "SELECT epoch FROM identity"), snapshot(site.redis)
    await ann.move(game, "reveal", *reveals_to_win(stored_game(site.redis, game))[0])
    await until(lambda: sql(site.url, f"SELECT 1 FROM identity WHERE epoch > {epoch[0][0]}"))
    await rebuilt(roll_back, site.node)
    await ann.ask("watch", game=game)
    assert "lost data" in (await win(ann, site.redis, game))["result"]["unranked"]


async def test_a_restart_that_loses_nothing_costs_no_rank(start_archive_site, connect):
    site = await start_archive_site()
    ann = await connect(site.node)
    await ann.ask("watch", game=(game := plant_game(site.redis, ann.player, left=1)))
    await site.settled()
    await site.redis.stop()
    await site.redis.start()
    await until(site.node.is_healthy)
    assert (await win(ann, site.redis, game))["result"]["rank"] == 1
    assert "Rebuilding" not in site.node.log


async def test_a_lost_redis_waits_for_a_database_that_is_down(start_archive_site, connect):
    site = await start_archive_site()
    ann = await connect(site.node, name="Ann")
    await sql(site.url, "ALTER TABLE identity RENAME TO away")
    site.redis.client.flushall()
    await until(lambda: "until the database answers" in site.node.log)
    tab = await connect(site.node, hello=False)
    assert (await tab.ask("hello", protocol=1, token=ann.token))["code"] == "unavailable"
    await sql(site.url, "ALTER TABLE away RENAME TO identity")
    await until(site.node.is_healthy)
    assert (await connect(site.node, token=ann.token)).player == ann.player


@pytest.mark.slow
async def test_one_shard_of_a_cluster_may_be_emptied(start_redis, start_node, connect, tmp_path):
    cluster = await Cluster(start_redis).start()
    with RedisCluster("127.0.0.1", cluster.servers[0].port) as client:
        whole = type("Whole", (), {"client": client, "url": cluster.url})
        site = ArchiveSite(whole, None, f"sqlite:///{tmp_path}/record.sqlite3")
        nodes = [await start_node(*site.flags, "--rate-limits", "off") for _ in range(2)]
        players = [await connect(nodes[n % 2]) for n in range(6)]
        games = [
            (await plant_win(it, whole, time_ms=9000 + n))["game"] for n, it in enumerate(players)
        ]
        await until(lambda: sql(site.url, "SELECT count(*) FROM games HAVING count(*) = 6"))
        await until(lambda: not list(client.scan_iter("*:outbox:*")), "the streaks to be ranked")
        before = await record(players[0], *players)
        central_shard = cluster.holder_of(central("format"))
        for shard in (next(it for it in cluster.servers if it is not central_shard), central_shard):
            await rebuilt(emptying(shard), *nodes)
            assert await record(players[0], *players) == before
        for game in games:
            assert (await players[1].ask("replay", game=game))["status"] == "won"
        assert client.exists(*(log_keys(game).log for game in games)) < len(games)
