import asyncio

import psutil

from tests.support.archives import sql
from tests.support.puzzles import answer_rush


async def play(wire, score):
    run = await wire.ask("rush", start=True)
    for right in [True] * score + [False] * 3:
        run = await answer_rush(wire, run, right)
    return run


async def ranking(wire, **fields):
    rows = (await wire.ask("rush_ranking", **fields))["rows"]
    return [(row["rank"], row["player"]["id"], row["score"]) for row in rows]


async def test_a_run_takes_each_answer_once_and_ends_at_the_third_miss(node, connect):
    wire = await connect(node)
    tab = await connect(node, token=wire.token)
    assert (await wire.ask("rush"))["code"] == "not_found"
    run, same = await asyncio.gather(wire.ask("rush", start=True), tab.ask("rush", start=True))
    assert (run["rush"], run["board"]) == (same["rush"], same["board"])
    assert set(run["board"]) == {"rows", "mines"}
    one, other = await asyncio.gather(answer_rush(wire, run), answer_rush(tab, run))
    assert (one["score"], one["n"], one["board"]) == (1, 1, other["board"])
    assert (await answer_rush(wire, run, right=False))["missed"] == []
    assert (await answer_rush(await connect(node), one))["code"] == "not_found"

    run, boards = one, []
    for _ in range(3):
        boards.append(run["board"])
        run = await answer_rush(wire, run, right=False)
    assert (run["left_ms"], run["score"], run.get("board")) == (0, 1, None)
    missed = [await wire.ask("puzzle", puzzle=it) for it in run["missed"]]
    assert [it["rows"] for it in missed] == [it["rows"] for it in boards]
    assert (await wire.ask("puzzle_record"))["tried"] == 0
    assert (await wire.ask("rush", start=True))["rush"] != run["rush"]


async def test_puzzles_grow_harder_and_a_late_answer_does_not_count(node, redis, connect):
    wire = await connect(node)
    run = await wire.ask("rush", start=True)
    for _ in range(20):
        run = await answer_rush(wire, run)
    answers = (await wire.ask("export"))["puzzles"]["answers"]
    first, last = [await wire.ask("answer_puzzle", puzzle=answers[at]["puzzle"]) for at in (0, -1)]
    assert first["puzzle_rating"] <= 1000 < last["puzzle_rating"]

    late = f"UPDATE rush_runs SET started_at = started_at - 180000 WHERE player = '{wire.id}'"
    await sql(redis.database_url, late)
    ended = await answer_rush(wire, run)
    assert (ended["score"], ended["left_ms"], ended.get("board")) == (20, 0, None)
    assert (await wire.ask("puzzle_record"))["best_rush"] == 20


async def test_rankings_hold_the_best_run_of_each_player_who_is_still_here(
    start_redis, start_node, database_url, connect, livemines
):
    flags = "--redis-url", (await start_redis()).url, "--database-url", database_url
    node = await start_node(*flags, "--rate-limits", "off")
    ann, ben, cat = [await connect(node) for _ in range(3)]
    assert await ranking(ann) == []
    assert (await ann.ask("puzzle_record"))["tried"] == 0
    # Nobody has asked for a puzzle yet, so none is made.
    assert not await sql(database_url, "SELECT id FROM puzzles")
    assert not psutil.Process(node.process.pid).children()

    bot = await connect(node, bot=True)
    for wire, score in (ann, 2), (ben, 2), (cat, 1), (ann, 1), (bot, 3):
        await play(wire, score)
    everyone = [(1, ann.id, 2), (1, ben.id, 2), (3, cat.id, 1)]
    assert await ranking(cat) == await ranking(cat, period="all") == everyone
    assert await ranking(cat, bots=True) == [(1, bot.id, 3)]

    yesterday = "UPDATE rush_bests SET period = '2000-01-01' WHERE period <> 'all'"
    await sql(database_url, f"{yesterday} AND player = '{ann.id}'")
    assert await ranking(cat) == [(1, ben.id, 2), (2, cat.id, 1)]
    assert await ranking(cat, period="all") == everyone

    await livemines("admin", "ban", ben.id, *flags)
    await ann.ask("delete_player")
    assert await ranking(cat) == await ranking(cat, period="all") == [(1, cat.id, 1)]

    for n in range(21):
        player = f"'p{n}', 1, 'p{n}', 'p{n}', 'p{n}', FALSE, 0, FALSE, FALSE"
        columns = "id, version, name, name_case, name_look, bot, created_at, name_locked, moderator"
        await sql(database_url, f"INSERT INTO players ({columns}) VALUES ({player})")
        await sql(database_url, f"INSERT INTO rush_bests VALUES ('p{n}', 'all', 5, {n})")
    crowded = await cat.ask("rush_ranking", period="all")
    assert (len(crowded["rows"]), crowded["you"]["rank"]) == (20, 22)
