"""No token, key or Redis password is printed, even at the most talkative level."""

import pytest

from tests.support.boards import CORNER
from tests.support.processes import until

PASSWORD = "hunter2"


@pytest.mark.parametrize("workers", [1, 2])
async def test_nothing_secret_is_logged_through_errors_and_outages(
    connect, start_node, start_redis, workers
):
    redis = await start_redis("--requirepass", PASSWORD, password=PASSWORD)
    url = f"redis://:{PASSWORD}@127.0.0.1:{redis.port}"
    node = await start_node("--redis-url", url, "--log-level", "debug", "--workers", workers)
    player = await connect(node)
    key = (await player.ask("new_secret", kind="recovery_key"))["secret"]
    stranger = await connect(node, hello=False)
    await stranger.ask("hello", protocol=2, token=player.token)
    await stranger.ask("hello", protocol=1, token=player.token + "x")
    await (await connect(node)).ask("sign_in", secret=key)
    game = await player.new_game(layout=CORNER)

    redis.client.config_set("requirepass", "changed")
    redis.client.client_kill_filter(_type="normal", skipme=True)
    await until(lambda: "is unavailable" in node.log, "the outage")
    assert (await player.move(game, "flag", 0, 0))["code"] == "unavailable"
    shown = [(await node.get(path))[2].decode() for path in ("/healthz", "/metrics")]
    await node.stop()

    for secret in (PASSWORD, player.token.partition(".")[2], key.partition(".")[2]):
        # websockets shortens what it logs, so a part counts too.
        parts = (secret[i : i + 7] for i in range(len(secret) - 6))
        assert not [part for part in parts if part in "".join([node.log, *shown])]
    assert PASSWORD not in str(player.heard)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:{password}@127.0.0.1:{port}", "invalid username-password"),
        ("redis://127.0.0.1:{port}", "Authentication required"),
        ("redis://:{password}/x@127.0.0.1:{port}", "percent-encoded"),
        ("redis://127.0.0.1:{port}?pasword={password}", "cannot be read"),
        ("redis+sentinel://:x@127.0.0.1:{port}/m?sentinel_password={password}", "invalid username"),
    ],
)
async def test_a_refused_url_is_explained_without_its_password(
    start_redis, refusal_to_serve, url, cause
):
    redis = await start_redis("--requirepass", "another", password="another")
    said = await refusal_to_serve("--redis-url", url.format(password=PASSWORD, port=redis.port))
    assert cause in said
    assert PASSWORD not in said
