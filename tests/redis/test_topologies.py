"""The same games on every kind of Redis. tests/faults breaks them."""

from urllib.parse import quote

import pytest

from livemines._games.logs import log_keys
from tests.support.boards import CORNER, plant_win, win
from tests.support.processes import PATIENT, output_of, until
from tests.support.programs import found_or_fetched, valkey
from tests.support.redis_groups import Cluster, Sentinels

PASSWORD = "hunter2"


async def self_signed(folder, name):
    """A certificate, with its key in the same file."""
    await output_of(
        await found_or_fetched("openssl"),
        *("req", "-x509", "-nodes", "-subj", "/CN=test"),
        *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
        *("-addext", f"subjectAltName={name}", "-keyout", "key", "-out", "certificate"),
        cwd=folder,
    )
    both = folder / "both.pem"
    both.write_text((folder / "key").read_text() + (folder / "certificate").read_text())
    return str(both)


@pytest.fixture(scope="session")
async def certificate(tmp_path_factory):
    return await self_signed(tmp_path_factory.mktemp("tls"), "IP:127.0.0.1")


@pytest.fixture(params=["valkey", "redis over TLS"])
async def flavour(request, certificate):
    return (
        {"program": await valkey()} if request.param == "valkey" else {"certificate": certificate}
    )


@pytest.fixture
def play_across_nodes(connect, start_node):
    """Win a watched, ranked game and leave more open. Gives those."""

    async def play(url, holder_of, games=1):
        here, there = [await start_node("--redis-url", url, *PATIENT) for _ in range(2)]
        player, spectator = await connect(here, bot=True), await connect(there)
        game = await player.new_game("expert")
        await spectator.ask("watch", game=game)
        won = await win(player, holder_of(log_keys(game).log), game)
        await spectator.expect("update", status="won")
        assert spectator.rows(game) == player.rows(game)
        board = await spectator.ask("leaderboard", level="expert", bots=True)
        assert [row["game"] for row in board["rows"]] == [game], won

        left_open = [await player.new_game(layout=CORNER) for _ in range(games)]
        for game in left_open:
            await spectator.ask("watch", game=game)
            await player.move(game, "reveal", 1, 0)
            await spectator.expect("update", game=game, cells=[[1, 0, "1"]])
        assert await here.is_healthy()
        assert here.complaints == there.complaints == []
        return left_open

    return play


async def test_on_a_cluster_games_and_their_channels_spread_over_the_shards(
    start_redis, play_across_nodes, flavour
):
    cluster = await Cluster(start_redis, password=PASSWORD, **flavour).start()
    games = await play_across_nodes(cluster.url, cluster.holder_of, games=30)
    for shard in cluster.servers:
        # A shard gets none of thirty games about once in 60,000 runs.
        own = [log_keys(game) for game in games if cluster.holder_of(log_keys(game).log) is shard]
        assert own
        channels = {keys.spectators.encode() for keys in own}
        await until(lambda: channels <= set(shard.client.pubsub_shardchannels()))  # noqa: B023
        assert shard.client.info("commandstats")["cmdstat_spublish"]["calls"] >= len(own)
        assert not shard.client.pubsub_channels()


async def test_over_tls_a_cluster_is_dialled_by_the_hostnames_that_it_announces(
    start_redis, play_across_nodes, tmp_path
):
    tls = {"certificate": await self_signed(tmp_path, "DNS:localhost"), "ssl_check_hostname": False}
    cluster = await Cluster(start_redis, "--cluster-announce-hostname", "localhost", **tls).start()
    first = cluster.servers[0].client
    await until(lambda: str(first.execute_command("CLUSTER", "SLOTS")).count("localhost") == 3)
    await play_across_nodes(cluster.url.replace("127.0.0.1", "localhost"), cluster.holder_of)


async def test_sentinel_finds_the_primary_though_one_sentinel_is_down(
    start_redis, cleanup, play_across_nodes, flavour
):
    group = await Sentinels(start_redis, password=PASSWORD, **flavour).start(cleanup, "other")
    await group.sentinels[0].kill()
    await play_across_nodes(group.url, group.holder_of)


async def test_a_user_with_an_awkward_password_keeps_to_one_database(
    start_redis, connect, start_node
):
    redis, password = await start_redis(db=3), "p@ss/w#rd?%"
    rights = "on", f">{password}", "~lm:*", "&lm:*", "+@all", "-@dangerous"
    redis.client.execute_command("ACL", "SETUSER", "mines", *rights)
    url = f"redis://mines:{quote(password, safe='')}@127.0.0.1:{redis.port}/3"
    won = await plant_win(await connect(await start_node("--redis-url", url)), redis)
    assert won["result"]["rank"] == 1
    assert list(redis.client.info("keyspace")) == ["db3"]
    assert [c for c in redis.client.client_list() if c["user"] == "mines"]


async def test_tls_needs_a_certificate_that_it_can_trust(
    start_redis, refusal_to_serve, play_across_nodes, certificate
):
    redis = await start_redis(certificate=certificate)
    url = f"rediss://127.0.0.1:{redis.port}"
    assert "certificate verify failed" in await refusal_to_serve("--redis-url", url)
    await play_across_nodes(f"{url}?ssl_ca_certs={certificate}", lambda key: redis)
