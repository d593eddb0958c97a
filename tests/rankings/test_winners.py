"""What midnight and Monday leave behind, with nobody looking."""

import time

import pytest

from _livemines_core.calendar import DAY_MS, day_of, end_of_week
from tests.support.boards import ending_recorded, lose, plant_game, stored_game, win
from tests.support.processes import until

HOUR_MS = 3_600_000
MONDAY = end_of_week(int(time.time() * 1000) + 7 * DAY_MS)
SUNDAY = MONDAY - DAY_MS


async def won_at(redis, wire, at, time_ms):
    game = plant_game(redis, wire.player, "beginner", time_ms, ago_ms=int(time.time() * 1000) - at)
    await ending_recorded(redis, game)
    await wire.ask("history", player=wire.id)  # It waits for the result to reach the database.
    return game


async def podiums(wire, span, **options):
    reply = await wire.ask("winners", span=span, level="beginner", **options)
    return {it["day"]: [row["game"] for row in it["rows"]] for it in reply["podiums"]}


async def test_midnight_and_monday_name_the_winners_even_after_a_long_stop(
    settable_redis, start_node, connect, database_url
):
    redis = settable_redis
    await redis.set_to(SUNDAY - HOUR_MS)
    node = await start_node("--redis-url", redis.url, "--database-url", database_url)
    ann, ben = await connect(node), await connect(node)
    saturday = await won_at(redis, ann, SUNDAY - 2 * HOUR_MS, 20_000)
    assert await podiums(ben, "day") == {}

    await redis.set_to(SUNDAY + 1000, node)
    sunday = await won_at(redis, ben, SUNDAY + 500, 30_000)
    assert await podiums(ben, "week") == {}

    await node.kill()
    await redis.set_to(MONDAY + 3 * DAY_MS)  # The week's ranking has expired by then.
    await node.start()

    ann = await connect(node, token=ann.token)
    late = await won_at(redis, ann, MONDAY - 1000, 25_000)
    days = {day_of(SUNDAY): [late, sunday], day_of(SUNDAY - 1): [saturday]}
    assert list((await podiums(ann, "day")).items()) == list(days.items())
    assert await podiums(ann, "week") == {day_of(MONDAY - 7 * DAY_MS): [saturday, sunday]}
    assert (await ann.ask("replay", game=saturday))["status"] == "won"

    await ann.ask("delete_player")
    assert await podiums(await connect(node), "all") == {day_of(SUNDAY): [sunday]}


async def test_the_next_best_moves_up_for_a_banned_removed_or_deleted_winner(
    empty_site, connect, livemines
):
    redis, node = empty_site
    noon = int(time.time() * 1000) // DAY_MS * DAY_MS - 12 * HOUR_MS
    ann, ben, bot = await connect(node), await connect(node), await connect(node, bot=True)
    await won_at(redis, bot, noon, 5000)
    plan = [(ben, -DAY_MS, 30_000), (ben, 0, 28_000), (ann, 1000, 25_000), (ann, 2000, 20_000)]
    first, bens, slower, faster = [await won_at(redis, w, noon + at, ms) for w, at, ms in plan]

    async def check(day, records):
        assert (await podiums(ben, "day"))[day_of(noon)] == day
        reply = await ben.ask("winners", span="all", level="beginner")
        assert [it["rows"][0]["game"] for it in reply["podiums"]] == [*records, bens, first]

    await check([faster, bens], [faster, slower])
    await livemines("admin", "--redis-url", redis.url, "remove", faster)
    await check([slower, bens], [slower])
    await livemines("admin", "--redis-url", redis.url, "ban", ann.id)
    await check([bens], [])
    await livemines("admin", "--redis-url", redis.url, "unban", ann.id)
    await check([slower, bens], [slower])
    await (await connect(node, token=ann.token)).ask("delete_player")
    await check([bens], [])


@pytest.mark.parametrize("span", ["day", "all"])
async def test_winners_come_in_pages(empty_site, connect, span):
    redis, node = empty_site
    ann, now = await connect(node), int(time.time() * 1000)
    games = [await won_at(redis, ann, now - n * DAY_MS, 20_000 + n) for n in range(14, 0, -1)]
    first = await ann.ask("winners", span=span, level="beginner")
    second = await ann.ask("winners", span=span, level="beginner", before=first["next"])
    assert "next" not in second
    assert [it["rows"][0]["game"] for it in first["podiums"] + second["podiums"]] == games[::-1]


async def test_a_daily_streak_and_past_boards(settable_redis, start_node, connect):
    redis, first = settable_redis, 4_102_444_800_000 + 12 * HOUR_MS  # Noon on 1 January 2100.
    await redis.set_to(first)
    node = await start_node("--redis-url", redis.url, "--rate-limits", "off")
    ann = await connect(node)

    async def begin(level="beginner"):
        return (await ann.ask("play_daily", level=level))["game"]

    async def streak():
        calendar = await ann.ask("daily_calendar")
        return calendar["streak"], calendar["best_streak"]

    won = await begin()
    mines = stored_game(redis, won).facts.layout.mines
    await redis.step(30_000, node)
    await win(ann, redis, won)
    today = await ann.ask("play_past_daily", day="2100-01-01", level="beginner")
    assert today["code"] == "forbidden"
    (entry,) = (await (await connect(node)).ask("history", player=ann.id, mode="daily"))["games"]
    assert not {"bbbv", "bbbv_per_second", "efficiency"} & entry.keys()

    await redis.step(DAY_MS, node)
    assert await streak() == (1, 1)
    await win(ann, redis, await begin())
    await lose(ann, redis, await begin("intermediate"))
    await redis.step(DAY_MS, node)
    late = await begin()
    assert await streak() == (2, 2)
    await redis.step(3 * DAY_MS, node)
    await win(ann, redis, late)
    assert await streak() == (0, 2)
    await until(lambda: not redis.client.keys(f"*:game:{won}"), "the first game to move")

    boards = (await ann.ask("daily_calendar", month="2100-01"))["boards"]
    assert [(it["day"][-1], it["outcome"], it["playable"]) for it in boards if "game" in it] == [
        ("1", "won", True),
        ("2", "won", True),
        ("2", "lost", True),
        ("3", "late", True),
    ]
    again = await ann.ask("play_past_daily", day="2100-01-01", level="beginner")
    assert stored_game(redis, again["game"]).facts.layout.mines == mines
    assert (await win(ann, redis, again["game"]))["result"]["unranked"]
    assert (await ann.ask("daily_calendar"))["boards"] == boards
    assert sum(it["playable"] for it in boards) == 5 * 3
    assert (await ann.ask("play_past_daily", day="2100-01-04", level="beginner"))["type"] == "game"
