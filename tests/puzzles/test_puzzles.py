import asyncio

from _livemines_core.calendar import DAY_MS
from tests.support.archives import sql
from tests.support.boards import WALL
from tests.support.processes import until
from tests.support.puzzles import answer, cell

TABLES = [
    "puzzle_ratings",
    "puzzle_answers",
    "mistakes",
    "searched_games",
    "rush_runs",
    "rush_bests",
]


async def lose_at_the_wall(wire):
    game = await wire.new_game(layout=WALL)
    await wire.move(game, "reveal", 0, 0)
    await wire.move(game, "flag", 1, 3)
    assert (await wire.move(game, "reveal", 0, 2))["status"] == "lost"
    return game


async def test_a_puzzle_holds_no_answer_and_only_the_first_answer_is_rated(node, connect):
    wire = await connect(node)
    tab = await connect(node, token=wire.token)
    puzzle = await wire.ask("puzzle")
    shown = {"type", "ref", "puzzle", "rows", "mines", "action", "task", "task_phrase"}
    assert set(puzzle) == shown
    assert set("".join(puzzle["rows"])) <= set("#F012345678")
    assert (await tab.ask("puzzle", puzzle=puzzle["puzzle"]))["rows"] == puzzle["rows"]
    before = (await wire.ask("puzzle_record"))["rating"]

    both = await asyncio.gather(answer(wire, puzzle), answer(tab, puzzle))
    assert sorted(it["repeated"] for it in both) == [False, True]
    for result in both:
        assert (result["right"], result["rating"]) == (True, before + result["change"])
        assert result["change"] > 0
        assert result["reason"]["steps"]
    again = await answer(wire, puzzle, right=False)
    assert (again["right"], again["rating"]) == (False, both[0]["rating"])

    missed = await answer(wire, await wire.ask("puzzle"), right=False)
    given_up = await wire.ask("answer_puzzle", puzzle=(await wire.ask("puzzle"))["puzzle"])
    assert (missed["right"], given_up["right"], missed["cells"]) == (False, False, [])
    assert given_up["rating"] < missed["rating"] < again["rating"]
    record = await wire.ask("puzzle_record")
    assert (record["rating"], record["tried"], record["solved"]) == (given_up["rating"], 3, 1)


async def test_puzzles_follow_the_player_and_never_repeat(node, connect):
    wire, seen, ratings = await connect(node), set(), []
    for _ in range(6):
        skipped, puzzle = await wire.ask("puzzle"), await wire.ask("puzzle")
        seen |= {skipped["puzzle"], puzzle["puzzle"]}
        ratings.append((await answer(wire, puzzle))["puzzle_rating"])
    assert len(seen) == 12
    low = await connect(node)
    for _ in range(6):
        last = await answer(low, await low.ask("puzzle"), right=False)
    assert last["puzzle_rating"] < max(ratings)


async def test_people_move_a_puzzles_rating_and_bots_do_not(node, connect):
    bot, person, third = await connect(node, bot=True), await connect(node), await connect(node)
    puzzle = await bot.ask("puzzle")
    seen = [(await answer(it, puzzle, False))["puzzle_rating"] for it in (bot, person, third)]
    assert seen[0] == seen[1] < seen[2]


async def test_a_bad_answer_is_refused_and_costs_nothing(node, connect):
    wire = await connect(node)
    puzzle = await wire.ask("puzzle")
    at = next(at for at, it in enumerate("".join(puzzle["rows"])) if it.isdigit())
    y, x = divmod(at, len(puzzle["rows"][0]))
    causes = {"already open": {"x": x, "y": y}, "8 by 7": {"x": 8, "y": 0}, "both": {"x": 0}}
    for cause, fields in causes.items():
        error = await wire.ask("answer_puzzle", puzzle=puzzle["puzzle"], **fields)
        assert error["code"] == "bad_message"
        assert cause in error["message"]
    for unknown in "nothing", "a.1.2", "\0":
        assert (await wire.ask("answer_puzzle", puzzle=unknown, x=0, y=0))["code"] == "not_found"
    assert (await wire.ask("puzzle", own=True, pattern="1-1"))["code"] == "bad_message"
    assert not (await answer(wire, puzzle))["repeated"]


async def test_a_drill_names_its_pattern_keeps_its_kind_of_answer_and_is_not_rated(node, connect):
    wire = await connect(node)
    before = (await wire.ask("puzzle_record"))["rating"]
    for pattern, action in {"1-1": "reveal", "full": "flag", "chord": "chord"}.items():
        drill = await wire.ask("puzzle", pattern=pattern)
        assert (drill["pattern"], drill["action"]) == (pattern, action)
        x, y = (await wire.ask("answer_puzzle", puzzle=drill["puzzle"]))["answers"][0]
        result = await wire.ask("answer_puzzle", puzzle=drill["puzzle"], x=x, y=y)
        assert (result["right"], result["rating"], result.get("change")) == (True, before, None)
        assert {it == "F" for *_, it in result["cells"]} == {action == "flag"}


async def test_a_mistake_is_private_and_returns_until_it_is_quick(node, redis, connect):
    wire, stranger = await connect(node), await connect(node)
    assert (await wire.ask("puzzle", own=True))["code"] == "not_found"
    game = await lose_at_the_wall(wire)
    own = await wire.ask("puzzle", own=True)
    assert (own["game"], own["mistake"], own["mines"]) == (game, "fatal", 3)
    # The wrong flag is gone.
    assert sorted(own["rows"]) == ["###", "###", "000", "121"]
    assert (await wire.ask("puzzle", game=game))["puzzle"] == own["puzzle"]
    for fields in {"own": True}, {"game": game}, {"puzzle": own["puzzle"]}:
        assert (await stranger.ask("puzzle", **fields))["code"] == "not_found"
    assert (await answer(stranger, own))["code"] == "not_found"

    waits, ids = [], set()
    for right, ms in (False, 1), (True, 1), (True, 1), (True, 9000), (True, 1):
        own = await wire.ask("puzzle", own=True)
        ids.add(own["puzzle"])
        result = await answer(wire, own, right, ms=ms)
        assert (result["right"], result["repeated"]) == (right, False)
        waits.append(result.get("returns_in_ms"))
        assert (await answer(wire, own, ms=1))["repeated"]
        assert (await answer(wire, await wire.ask("puzzle", game=game), ms=1))["repeated"]
        assert (await wire.ask("puzzle", own=True))["code"] == "not_found"
        hasten = f"UPDATE mistakes SET due_at = due_at - {8 * DAY_MS} WHERE game = '{game}'"
        await sql(redis.database_url, hasten)
    assert waits == [600_000, DAY_MS, 3 * DAY_MS, 7 * DAY_MS, None]
    assert len(ids) == 5
    record = await wire.ask("puzzle_record")
    assert (record["mistakes_learned"], record["tried"]) == (1, 0)


async def test_all_of_it_is_exported_and_goes_with_the_player(node, redis, connect):
    wire = await connect(node)
    await answer(wire, puzzle := await wire.ask("puzzle"))
    game = await lose_at_the_wall(wire)
    await wire.ask("puzzle", game=game)
    run = await wire.ask("rush", start=True)
    await wire.ask("answer_rush", rush=run["rush"], n=0, **cell(run["board"], True))
    data = (await wire.ask("export"))["puzzles"]
    assert (data["answers"][0]["puzzle"], len(data["answers"])) == (puzzle["puzzle"], 2)
    assert [it["game"] for it in data["mistakes"]] == [game]
    assert [it["score"] for it in [*data["rushes"], data["latest_rush"]]] == [1, 1, 1]

    async def tables_that_know():
        query = "SELECT player FROM {} WHERE player = '{}'"
        return [it for it in TABLES if await sql(redis.database_url, query.format(it, wire.id))]

    async def none_knows():
        return not await tables_that_know()

    assert await tables_that_know() == TABLES
    await wire.ask("delete_player")
    await until(none_knows)
