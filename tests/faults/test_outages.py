"""One fault at a time, and exactly what a client sees of it."""

import pytest

from livemines._games.logs import log_keys
from tests.support.boards import CORNER, stored_game
from tests.support.processes import until
from tests.support.programs import valkey
from tests.support.redis_groups import is_replica_in_step


async def test_clients_hear_of_each_outage_and_the_node_recovers(connect, start_node, start_redis):
    redis = await start_redis("--appendfsync", "always")
    node = await start_node("--redis-url", redis.url, "--redis-timeout-seconds", 1)
    player = await connect(node)
    game = await player.new_game(layout=CORNER)

    async def refused_until(mend, n, cause):
        refusal = await player.move(game, "flag", n, 1, n=n)
        assert (refusal["code"], refusal["game"], refusal["n"]) == ("unavailable", game, n)
        assert cause in refusal["message"]
        assert refusal["retry_ms"] > 0
        assert (await player.ask("new_game", level="beginner"))["code"] == "unavailable"
        newcomer = await connect(node, hello=False)
        assert (await newcomer.ask("hello", protocol=1))["code"] == "unavailable"
        assert (await node.get("/healthz"))[0] == 503
        assert (await node.get("/"))[0] == 200

        mend()
        await until(node.is_healthy, "the node to recover")
        assert (await player.move(game, "flag", n, 1, n=n))["version"] == n
        await newcomer.hello()

    redis.client.config_set("maxmemory", 1)
    await refused_until(lambda: redis.client.config_set("maxmemory", 0), 1, "full")
    redis.freeze()
    await refused_until(redis.thaw, 2, "out of reach")
    await redis.kill()
    assert (await player.move(game, "flag", 3, 1))["code"] == "unavailable"
    assert (await node.get("/healthz"))[0] == 503
    await redis.start()
    await until(node.is_healthy, "the node to recover")
    assert (await player.move(game, "flag", 3, 1))["version"] == 3
    assert player.rows(game)[1] == "#FFF"
    # One line when an outage begins and one when it ends, however many requests it refused.
    assert node.log.count("is unavailable") == node.log.count("works again") >= 3
    assert len(node.log.splitlines()) <= 11


@pytest.mark.parametrize("workers", [1, 2])
async def test_sigterm_pauses_games_and_sends_clients_elsewhere(
    connect, start_node, other_node, redis, workers
):
    node = await start_node("--workers", workers)
    player, spectator = await connect(node), await connect(other_node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "reveal", 1, 0)
    await spectator.ask("watch", game=game)
    silent = await connect(node, hello=False)

    assert await node.stop() == 0

    assert (await player.closed(), await silent.closed()) == (1012, 1012)
    assert stored_game(redis, game).status == "paused"
    await spectator.expect("update", status="paused")
    back = await connect(other_node, token=player.token)
    assert (await back.move(game, "flag", 0, 0, n=2))["status"] == "playing"
    assert node.complaints == []


async def test_sigterm_is_obeyed_while_redis_is_frozen(connect, start_node, start_redis):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, "--redis-timeout-seconds", 1)
    player = await connect(node)
    await player.move(await player.new_game(layout=CORNER), "reveal", 1, 0)
    redis.freeze()
    assert await node.stop() == 0
    assert await player.closed() == 1012


async def test_a_failover_that_loses_moves_takes_everyone_back_to_one_board(
    connect, start_node, start_redis, start_proxy
):
    primary = await start_redis("--repl-diskless-sync-delay", 0)
    replica = await start_redis("--replicaof", "127.0.0.1", primary.port)
    address = await start_proxy(primary.port)
    node = await start_node("--redis-url", f"redis://127.0.0.1:{address.port}")
    player, spectator = await connect(node), await connect(node)
    game = await player.new_game(layout=CORNER)
    await spectator.ask("watch", game=game)
    await player.move(game, "flag", 0, 0)
    await until(lambda: replica.client.llen(log_keys(game).log) == 2, "the replica")
    replica.client.replicaof("NO", "ONE")
    await player.move(game, "flag", 1, 0)

    address.target_port = replica.port
    await primary.kill()

    for wire in (player, spectator):
        await wire.expect("game", version=1)
        assert wire.rows(game)[0] == "F###"
    await player.move(game, "flag", 2, 0)
    await spectator.expect("update", cells=[[2, 0, "F"]])
    assert spectator.rows(game) == player.rows(game)


@pytest.mark.parametrize("program", ["redis", "valkey"])
async def test_no_move_is_acknowledged_before_enough_replicas_have_it(
    connect, start_node, start_redis, redis_program, program
):
    program = await valkey() if program == "valkey" else redis_program
    primary = await start_redis("--repl-diskless-sync-delay", 0, program=program)
    replica = await start_redis("--replicaof", "127.0.0.1", primary.port, program=program)
    await until(lambda: is_replica_in_step(replica) and primary.client.wait(1, 100), "the replica")
    node = await start_node("--redis-url", primary.url, "--redis-replicas", 1)
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "flag", 0, 0)
    assert stored_game(replica, game).version == 1

    replica.freeze()
    assert (await player.move(game, "flag", 1, 0))["code"] == "unavailable"
    # The primary has the move. A connection that has written nothing must not vouch for it.
    primary.client.client_kill_filter(_type="normal", skipme=True)
    await until(
        lambda: any(c["cmd"] in ("evalsha", "wait") for c in primary.client.client_list()),
        "the node to reconnect",
    )
    assert (await player.move(game, "flag", 1, 0, n=2)).get("code") == "unavailable"
    assert not await node.is_healthy()

    replica.thaw()
    await until(node.is_healthy, "the node to recover")
    assert (await player.move(game, "flag", 1, 0, n=2))["version"] == 2
    assert stored_game(replica, game).version == 2


async def test_a_node_follows_a_failover_behind_one_address(
    connect, start_node, start_redis, start_proxy
):
    old = await start_redis("--repl-diskless-sync-delay", 0)
    new = await start_redis("--replicaof", "127.0.0.1", old.port)
    address = await start_proxy(old.port)
    node = await start_node("--redis-url", f"redis://127.0.0.1:{address.port}")
    player = await connect(node)
    keys = log_keys(game := await player.new_game(layout=CORNER))
    await until(lambda: new.client.exists(keys.log), "the replica")

    new.client.replicaof("NO", "ONE")
    old.client.replicaof("127.0.0.1", new.port)
    assert (await player.move(game, "flag", 0, 0))["code"] == "unavailable"
    address.target_port = new.port  # Open connections stay with the old server.

    await until(node.is_healthy, "the node to recover")
    assert (await player.move(game, "flag", 0, 0))["version"] == 1
    await until(lambda: keys.players.encode() in new.client.pubsub_shardchannels(), "pub/sub")
    assert node.log.count("is unavailable") == node.log.count("works again") == 1
