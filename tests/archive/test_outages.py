"""With the database down, slow or full, play goes on and nothing is lost."""

import sqlite3
from contextlib import closing

from livemines._games.logs import log_keys
from livemines._players.store import player_key
from tests.support.archives import sql
from tests.support.boards import lose, plant_win, win
from tests.support.processes import until


async def play_on(site, wire):
    """Gives the games that it ended."""
    best = await plant_win(wire, site.redis, "intermediate", 40_000)
    assert best["result"]["rank"] == 1
    await lose(wire, site.redis, lost := await wire.new_game("expert"))
    assert (await wire.ask("daily"))["type"] == "daily"
    await win(wire, site.redis, (await wire.ask("play_daily", level="beginner"))["game"])
    assert (await wire.ask("leaderboard", level="intermediate"))["total"] == 1
    assert (await wire.ask("replay", game=lost))["status"] == "lost"
    assert await site.node.is_healthy()
    games = best["game"], lost
    assert [site.redis.client.ttl(log_keys(game).log) for game in games] == [-1, -1]
    return games


async def caught_up(site, wire, games, total):
    await site.moved(*games)
    for game in games:
        assert (await wire.ask("replay", game=game))["type"] == "replay"
    assert (await wire.ask("profile", player=wire.id))["total"] == total
    assert await site.node.metric("livemines_jobs_set_aside") == 0


async def test_postgresql_may_be_down_at_the_start_and_later(
    start_archive_site, start_proxy, postgres, connect
):
    proxy, url = await start_proxy(postgres.port), await postgres.new_database()
    proxied = url.replace(f"test@127.0.0.1:{postgres.port}", f"test:hush@127.0.0.1:{proxy.port}")
    site = await start_archive_site(proxied)
    await site.node.stop()
    proxy.refusing = True
    await site.node.start()
    assert f"The database at 127.0.0.1:{proxy.port}/archive" in site.node.log
    ann = await connect(site.node)
    games = await play_on(site, ann)
    proxy.refusing = False
    await caught_up(site, ann, games, total=3)

    proxy.refusing = True
    proxy.cut()
    for kind in ("replay", "watch", "review", "retry"):
        assert (await ann.ask(kind, game=games[1]))["code"] == "unavailable"
    assert "out of reach" in (await ann.ask("profile", player=ann.id))["message"]
    await lose(ann, site.redis, later := await ann.new_game("expert"))
    await until(lambda: "cannot be written" in site.node.log)
    proxy.refusing = False
    await caught_up(site, ann, [*games, later], total=4)
    assert "hush" not in site.node.log


async def test_a_silent_database_holds_up_only_the_old_page(
    start_archive_site, start_proxy, postgres, connect
):
    proxy, url = await start_proxy(postgres.port), await postgres.new_database()
    site = await start_archive_site(url.replace(str(postgres.port), str(proxy.port)))
    ann = await connect(site.node)
    await site.moved(old := (await plant_win(ann, site.redis))["game"])
    proxy.dropping_replies = True
    await ann.send("replay", game=old, ref=901)
    await ann.send("profile", player=ann.id, ref=902)
    await lose(ann, site.redis, lost := await ann.new_game("expert"))
    assert not any(message.get("ref") in (901, 902) for message in ann.heard)
    assert [(await ann.expect(ref=ref))["code"] for ref in (901, 902)] == ["unavailable"] * 2
    proxy.dropping_replies = False
    proxy.cut()
    await caught_up(site, ann, [old, lost], total=2)


async def test_a_database_that_refuses_writes_is_still_read(start_archive_site, postgres, connect):
    site = await start_archive_site(await postgres.new_database())
    ann = await connect(site.node)
    await site.moved(old := (await plant_win(ann, site.redis))["game"])
    await sql(
        site.url,
        "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$",
    )
    await sql(site.url, "CREATE TRIGGER t BEFORE UPDATE ON identity EXECUTE FUNCTION full_disk()")
    games = await play_on(site, ann)
    await until(lambda: "cannot be written" in site.node.log and "No space" in site.node.log)
    assert (await ann.ask("replay", game=old))["status"] == "won"
    assert (await ann.ask("profile", player=ann.id))["total"] == 1
    await sql(site.url, "DROP TRIGGER t ON identity")
    await caught_up(site, ann, games, total=4)


async def test_a_locked_sqlite_file_holds_nobody_up(start_archive_site, connect):
    site = await start_archive_site()
    ann = await connect(site.node)
    with closing(sqlite3.connect(site.url.removeprefix("sqlite:///"))) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        games = await play_on(site, ann)
    await caught_up(site, ann, games, total=3)


async def test_known_players_and_newcomers_play_on_and_it_all_arrives(
    start_archive_site, start_proxy, postgres, connect
):
    proxy, url = await start_proxy(postgres.port), await postgres.new_database()
    site = await start_archive_site(url.replace(str(postgres.port), str(proxy.port)))
    ann, away = await connect(site.node, name="Ann"), await connect(site.node)
    site.redis.client.delete(player_key(away.id))  # As after a month's absence.
    proxy.refusing = True
    proxy.cut()

    stranger = await connect(site.node, hello=False)
    assert (await stranger.ask("hello", protocol=1, token=away.token))["code"] == "unavailable"
    ann, newcomer = await connect(site.node, token=ann.token), await connect(site.node, name="Ann")
    assert newcomer.player["name"] != "Ann"
    for kind, fields in [("rename", {"name": "Bea"}), ("delete_player", {}), ("export", {})]:
        assert (await ann.ask(kind, **fields))["code"] == "unavailable"
    assert (await plant_win(newcomer, site.redis))["result"]["rank"] == 1
    for wire in (ann, newcomer):
        await wire.ask("seek", level="beginner")
    games = [(await it.expect("game", mode="race"))["game"] for it in (ann, newcomer)]
    await lose(newcomer, site.redis, games[1])
    await win(ann, site.redis, games[0])
    await ann.expect("race", status="finished")
    await site.node.reaches("livemines_database_up", 0)

    proxy.refusing = False
    await until(lambda: sql(url, "SELECT 1 FROM ratings HAVING count(*) = 2"), "the ratings")
    await site.settled()
    site.redis.client.flushall()
    await until(lambda: "Redis is rebuilt" in site.node.log)
    await until(site.node.is_healthy)
    back = await connect(site.node, token=newcomer.token)
    profile = await back.ask("profile", player=back.id)
    assert (profile["total"], profile["levels"][0]["rank"]) == (2, 1)
    assert profile["ratings"][0]["rating"] < 1500
    assert (await connect(site.node, token=ann.token)).player["name"] == "Ann"
