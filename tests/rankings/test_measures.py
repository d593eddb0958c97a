"""The rankings beside time, and who sees their games."""

from itertools import groupby

from hypothesis import given
from hypothesis import strategies as st

from _livemines_core.calendar import DAY_MS
from _livemines_core.totals import Counted, Totals
from _livemines_core.win_rates import wilson_interval
from livemines._rankings.outbox import _outbox_key
from livemines._rankings.result_rows import ResultRow
from tests.support.archives import sql
from tests.support.boards import lose, plant_win, queue_job
from tests.support.processes import until


@given(st.lists(st.booleans(), max_size=40), st.integers(1, 9))
def test_totals_agree_with_a_plain_count(pattern, repeats):
    wins, totals = [it for it in pattern for _ in range(repeats)], Totals()
    for n, won in enumerate(wins):
        totals.add(Counted(n, str(n), "won" if won else "lost", won, True, n, 1))
    runs = [len(list(run)) for won, run in groupby(wins) if won]
    assert totals.best_streak == max(runs, default=0)
    assert totals.mastery == max((sum(wins[n : n + 100]) for n in range(len(wins))), default=0)
    assert (totals.all.played, totals.all.won) == (len(wins), sum(wins))


async def rows(wire, by, **options):
    reply = await wire.ask("leaderboard", level="beginner", by=by, **options)
    return [(row["name"], row["value"], row.get("game")) for row in reply["rows"]]


async def test_each_measure_ranks_and_obeys_moderators_and_unlisting(
    empty_site, connect, livemines
):
    redis, node = empty_site
    ann, ben, stranger = [await connect(node, name=name) for name in ("Ann", "Ben", "Cy")]

    async def admin(*words):
        assert (await livemines("admin", "--redis-url", redis.url, *words)).returncode == 0

    plan = [(30_000, 300), (20_000, 200), (25_000, 100)]
    first, fastest, third = [
        await plant_win(ann, redis, time_ms=ms, ago_ms=s * 1000) for ms, s in plan
    ]
    await lose(ann, redis, await ann.new_game("beginner"))
    hidden = await plant_win(ben, redis, time_ms=4000, listed=False)
    for wire in (ann, ben):
        await wire.ask("history", player=wire.id)

    assert await rows(stranger, "streak") == [("Ann", 3, third["game"]), ("Ben", 1, None)]
    assert [row[:2] for row in await rows(stranger, "mastery")] == [("Ann", 3), ("Ben", 1)]
    assert (await rows(ben, "speed"))[0] == (
        "Ben",
        hidden["result"]["bbbv_per_second"],
        hidden["game"],
    )
    best = max(it["result"]["efficiency"] for it in (first, fastest, third))
    assert best in [row[1] for row in await rows(stranger, "efficiency", period="week")]
    feats = await ann.ask("feats", game=fastest["game"])
    assert (feats["streak"], feats["best_before_ms"], feats["bests"][0]) == (2, 30_000, "time")
    for options in ({"by": "win_rate"}, {"by": "streak", "period": "week"}):
        assert (await ann.ask("leaderboard", level="beginner", **options))["code"] == "bad_message"

    profile = await stranger.ask("profile", player=ben.id)
    assert (profile["levels"][0]["won"], profile["levels"][0]["rank"]) == (0, 1)
    row = (await stranger.ask("leaderboard", level="beginner"))["rows"][0]
    await stranger.ask("report", about="result", id=ben.id, ended_at=row["ended_at"])
    await stranger.ask("winners", span="all", level="beginner")
    await stranger.ask("export")
    pages = [await node.get(path) for path in ("/api/rankings/beginner", f"/api/players/{ben.id}")]
    assert hidden["game"] not in f"{stranger.heard}{pages}"
    await admin("promote", "Cy")
    assert (await stranger.ask("cases", source="reports"))["cases"][0]["win"]["game"] == hidden[
        "game"
    ]
    assert (await rows(stranger, "time"))[0][2] == hidden["game"]

    await admin("remove", fastest["game"])
    await admin("ban", "Ben")
    assert await rows(ann, "streak") == [("Ann", 1, first["game"])]
    assert await rows(ann, "mastery") == [("Ann", 2, third["game"])]
    assert [row[0] for by in ("speed", "efficiency") for row in await rows(ann, by)] == ["Ann"] * 2
    await admin("unban", "Ben")
    await ann.ask("delete_player")
    for by in ("time", "speed", "efficiency", "streak", "mastery"):
        assert [row[0] for row in await rows(stranger, by)] == ["Ben"]


async def post_results(site, wire, outcomes, *, bot):
    """Results of two days ago, a second apart."""
    began = site.redis.client.time()[0] * 1000 - 2 * DAY_MS
    for n, won in enumerate(outcomes):
        row = ResultRow(
            player=wire.id,
            game=f"g{n:05}",
            bot=bot,
            listed=True,
            time_ms=500 + n,
            level="beginner",
            sort="classic",
            mode="solo",
            fair=won,
            ranked=won,
            status="won" if won else "lost",
            started_at=began + n * 1000,
            ended_at=began + n * 1000 + 500,
        )
        site.redis.client.sadd(_outbox_key(wire.id), row.model_dump_json())
    queue_job(site.redis, "store_results", wire.id)
    await until(lambda: not site.redis.client.exists(_outbox_key(wire.id)))


async def test_a_bot_is_ranked_by_win_rate_and_keeps_its_figures_and_latest_games(
    start_archive_site, connect
):
    site = await start_archive_site()
    bot, lucky = await connect(site.node, bot=True), await connect(site.node, bot=True)
    await post_results(site, bot, [True] * 100 + [True, False] * 500, bot=True)
    await post_results(site, lucky, [True] * 99, bot=True)
    expected = [(bot.player["name"], wilson_interval(500, 1000)[0], "g01099")]
    assert await rows(lucky, "win_rate", bots=True) == expected
    before = (await bot.ask("profile", player=bot.id))["levels"]

    queue_job(site.redis, "archive-expiry", "all")
    kept = f"SELECT count(*) FROM results WHERE player = '{bot.id}' HAVING count(*) = 1010"
    await until(lambda: sql(site.url, kept), "the latest 1,000 and the ten best")
    assert (await bot.ask("profile", player=bot.id))["levels"] == before
    assert (before[0]["played"], before[0]["best_win_streak"]) == (1100, 101)


async def test_an_export_has_the_whole_history(start_archive_site, connect):
    site = await start_archive_site()
    ann = await connect(site.node)
    await post_results(site, ann, [False] * 1200, bot=False)
    pages = [await ann.ask("export")]
    while "next" in pages[-1]:
        pages.append(await ann.ask("export", after=pages[-1]["next"]))
    assert len({past["game"] for page in pages for past in page["history"]}) == 1200
    assert [(pages[0]["first_visit"],)] == await sql(site.url, "SELECT created_at FROM players")
