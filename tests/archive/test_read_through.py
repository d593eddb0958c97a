"""An archived game answers as it did in Redis, and Redis holds nothing for it."""

from _livemines_core.calendar import DAY_MS
from livemines._games.logs import ARCHIVING, ENDING, log_keys
from tests.support.archives import AT_ONCE, sql
from tests.support.boards import (
    CORNER,
    ending_recorded,
    lose,
    plant_game,
    plant_win,
    queue_job,
    win,
)
from tests.support.processes import until


def everything_in(redis):
    client = redis.client
    read = {b"hash": client.hgetall, b"set": client.smembers, b"string": client.get}
    read |= {b"zset": lambda key: client.zrange(key, 0, -1)}
    read |= {b"list": lambda key: client.lrange(key, 0, -1)}
    return repr([(key, read.get(client.type(key), len)(key)) for key in client.scan_iter()])


async def answers(wire, player, games):
    found = [await wire.ask("profile", player=player.id), await wire.ask("export")]
    for game in games:
        found += [await wire.ask(kind, game=game) for kind in ("replay", "watch")]
    return [{name: value for name, value in it.items() if name != "ref"} for it in found]


async def test_archived_games_answer_as_they_did_in_redis(
    start_archive_site, start_node, database_url, connect
):
    site = await start_archive_site(database_url, keep=())
    ann, friend = await connect(site.node, name="Ann"), await connect(site.node)
    best = (await plant_win(ann, site.redis, "expert", 150_000, flag=True))["game"]
    await lose(ann, site.redis, lost := await ann.new_game("beginner", listed=False))
    shared = await ann.new_game(layout=CORNER, coop=True)
    await friend.ask("join_game", game=shared, invite=ann.games[shared]["invite"])
    await friend.move(shared, "reveal", 0, 0)
    unfinished = await ann.new_game(layout=CORNER)
    games = best, lost, shared

    async def all_written():
        return len(await sql(database_url, "SELECT game FROM results")) == 4

    await until(all_written)
    before = [await answers(wire, ann, games) for wire in (ann, friend)]
    assert [each[0]["total"] for each in before] == [3, 2]
    assert site.redis.client.ttl(log_keys(lost).log) == -1

    await site.node.stop()
    node = await start_node(*site.flags, *AT_ONCE, "--rate-limits", "off")
    for game in games:
        queue_job(site.redis, ARCHIVING, game)
    await site.moved(*games)
    left = everything_in(site.redis)
    assert [game in left for game in (lost, shared, unfinished)] == [False, False, True]
    assert await sql(database_url, f"SELECT id FROM games WHERE id = '{unfinished}'") == []

    ann, friend = [await connect(node, token=wire.token) for wire in (ann, friend)]
    assert [await answers(wire, ann, games) for wire in (ann, friend)] == before
    assert (await ann.ask("review", game=lost))["type"] == "review"
    assert (await ann.ask("retry", game=lost))["mode"] == "practice"
    assert (await ann.move(lost, "reveal", 0, 0))["code"] == "game_over"
    assert (await ann.ask("watch", game="a" * 13))["code"] == "not_found"


async def test_a_history_comes_in_pages_and_no_game_counts_twice(
    start_archive_site, database_url, connect, livemines
):
    site = await start_archive_site(database_url, keep=())
    ann = await connect(site.node)
    ages = [9 * DAY_MS, 8 * DAY_MS, 7 * DAY_MS, 6 * DAY_MS, 3000, 2000, 1000]
    games = [plant_game(site.redis, ann.player, "beginner", 9000, ago_ms=age) for age in ages]
    await site.moved(*games[:4])
    for game in games:
        queue_job(site.redis, ENDING, game)
        await ending_recorded(site.redis, game)

    done = await livemines("admin", *site.flags, "remove", games[0])
    assert done.returncode == 0, done
    for offset in range(9):
        page = await ann.ask("profile", player=ann.id, offset=offset, limit=2)
        assert [past["game"] for past in page["history"]] == games[::-1][offset : offset + 2]
        assert (page["total"], page["levels"][0]["played"]) == (7, 7)
    (oldest,) = (await ann.ask("profile", player=ann.id, offset=6))["history"]
    assert "removed" in oldest["unranked"]


async def test_a_daily_keeps_its_secret_and_its_board_is_archived(start_archive_site, connect):
    site = await start_archive_site()
    ann, stranger = await connect(site.node), await connect(site.node)
    daily = await ann.ask("play_daily", level="beginner")
    await win(ann, site.redis, daily["game"])
    await until(lambda: sql(site.url, "SELECT id FROM games"), "the game's job")
    assert await sql(site.url, "SELECT id FROM given_boards") == [
        (f"daily:{daily['day']}:beginner",)
    ]
    assert (await ann.ask("play_daily", level="beginner"))["status"] == "won"

    site.redis.client.delete(log_keys(daily["game"]).log)
    for kind in ("replay", "watch", "review", "retry"):
        assert (await stranger.ask(kind, game=daily["game"]))["code"] == "forbidden"


async def test_an_old_coop_game_leads_on_to_its_latest_board(start_archive_site, connect):
    site = await start_archive_site()
    ann = await connect(site.node)
    await lose(ann, site.redis, first := await ann.new_game("expert", coop=True))
    await site.moved(first)
    await lose(ann, site.redis, second := (await ann.ask("next_game", game=first))["game"])
    await site.moved(second)
    assert (await ann.ask("next_game", game=first))["game"] not in (first, second)


async def test_a_deleted_player_leaves_the_archive_and_no_late_job_brings_them_back(
    start_archive_site, database_url, connect
):
    site = await start_archive_site(database_url)
    ann, friend = await connect(site.node, name="Ann"), await connect(site.node)
    own = (await plant_win(ann, site.redis))["game"]
    shared = await ann.new_game(layout=CORNER, coop=True)
    await friend.ask("join_game", game=shared, invite=ann.games[shared]["invite"])
    await friend.move(shared, "reveal", 0, 0)
    await site.moved(own, shared)
    assert (await friend.ask("watch", game=own))["type"] == "game"

    await ann.ask("delete_player")

    async def is_erased():
        return await sql(database_url, "SELECT player FROM results") == [(friend.id,)]

    await until(is_erased)
    await site.moved(late := plant_game(site.redis, ann.player))
    assert await is_erased()
    assert await sql(database_url, "SELECT id, owner FROM games") == [(shared, None)]
    for game in (own, late):
        assert (await friend.ask("watch", game=game))["code"] == "not_found"
    replay = await friend.ask("replay", game=shared)
    assert replay["players"][0]["name"] == "Deleted player"
