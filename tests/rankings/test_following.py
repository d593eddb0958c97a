"""A ranking that many follow."""

from tests.support.boards import plant_win


async def test_viewers_share_a_reading_and_each_gets_their_own_rank(connect, empty_site):
    redis, node = empty_site
    fast, slow, idle, late = [await connect(node) for _ in range(4)]
    await plant_win(fast, redis, time_ms=10_000)
    await plant_win(slow, redis, time_ms=30_000)
    top = {"level": "beginner", "limit": 1, "follow": True}
    await fast.ask("leaderboard", **top)
    await slow.ask("leaderboard", **top, around_me=True)
    crowd = [idle, *[await connect(node) for _ in range(20)]]
    for wire in crowd:
        await wire.ask("leaderboard", **top)
    await plant_win(late, redis, time_ms=40_000)
    for wire in (fast, slow, *crowd):
        await wire.expect("leaderboard", total=3)

    with redis.client.monitor() as monitor:
        await plant_win(late, redis, "expert", 90_000)
        await plant_win(late, redis, time_ms=20_000)
        moved = await slow.expect("leaderboard", offset=2)
        redis.client.echo("done")
        commands = list(iter(lambda: monitor.next_command()["command"], "ECHO done"))
    assert (moved["you"]["rank"], moved["rows"][0]["player"]) == (3, slow.id)
    assert sum(it.startswith("ZCARD") and it.endswith("any:all:beginner") for it in commands) <= 4

    await fast.ask("rename", name="Renamed")
    for wire in (fast, idle):
        await wire.expect("leaderboard", where=lambda page: page["rows"][0]["name"] == "Renamed")
    await plant_win(fast, redis, time_ms=15_000)
    await fast.expect("leaderboard", where=lambda page: len(page["best"]) == 2)
