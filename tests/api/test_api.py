import json

from livemines._games.log_packing import unpack_log
from livemines._games.logs import log_keys
from tests.support.archives import sql
from tests.support.boards import lose, plant_game, plant_win, stored_game, win
from tests.support.races import start


async def read(node, path, status=200):
    got, headers, body = await node.get(path)
    assert (got, headers.get_content_type()) == (status, "application/json"), body
    return json.loads(body)


async def secret_games(node, redis, ann, bob):
    """Ann's ended games on boards that others have yet to play."""
    daily = (await ann.ask("play_daily", level="beginner"))["game"]
    await win(ann, redis, daily)
    retry = (await ann.ask("retry", game=daily))["game"]
    await lose(ann, redis, retry)
    race = (await ann.ask("new_race", level="beginner", open_boards=True))["race"]
    await bob.ask("join_race", race=race)
    raced = (await start(ann, race, bob))[0]
    assert stored_game(redis, raced).facts.header.owner == ann.id
    await lose(ann, redis, raced)
    return daily, retry, raced


async def test_rankings_players_and_games_come_in_pages(empty_site, connect):
    redis, node = empty_site
    wires = [await connect(node) for _ in range(3)]
    games = [
        (await plant_win(wire, redis, time_ms=20_000 + i))["game"] for i, wire in enumerate(wires)
    ]
    page = await read(node, "/api/rankings/beginner?limit=2&period=week")
    rest = await read(node, page["next"])
    assert [row["game"] for row in page["rows"] + rest["rows"]] == games
    assert (rest["total"], rest["offset"], "next" in rest) == (3, 2, False)

    ann = wires[0]
    await plant_win(ann, redis, time_ms=40_000, listed=False)
    assert (await read(node, f"/api/players/{ann.id}"))["player"] == ann.player
    history = await read(node, f"/api/players/{ann.id}/games")
    assert [it["game"] for it in history["games"]] == games[:1]
    game, replay = (
        await read(node, f"/api/games/{games[0]}"),
        await ann.ask("replay", game=games[0]),
    )
    assert {"layout", "moves", "result"} <= game.keys()
    assert game.items() <= replay.items()

    _, headers, _ = await node.get(path := f"/api/games/{games[0]}")
    assert "max-age" in headers["Cache-Control"]
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert (await node.get(path, {"If-None-Match": headers["ETag"]}))[::2] == (304, b"")


async def test_it_answers_as_to_a_stranger(node, redis, connect):
    ann, bob = await connect(node), await connect(node)
    for game in (*await secret_games(node, redis, ann, bob), await ann.new_game("beginner")):
        for path in (f"/api/games/{game}", f"/api/games/{game}.evf"):
            assert (await read(node, path, 403))["code"] == "forbidden"
    assert "bbbv" not in str(await read(node, f"/api/players/{ann.id}/games"))


async def test_bad_requests_name_their_cause_and_the_description_has_every_route(node):
    for path, status, cause in [
        ("/api/rankings/easy", 400, "`level`"),
        ("/api/rankings/expert?limit=101", 400, "`limit`"),
        (f"/api/players/x/games?offset={10**30}", 400, "`offset`"),
        ("/api/players/nobody", 404, "no player"),
        ("/api/games/nothing", 404, "no game"),
        ("/api/nothing", 404, "openapi.json"),
    ]:
        assert cause in (await read(node, path, status))["message"]
    assert (await node.get("/api/rankings/expert", method="DELETE"))[0] == 405
    paths = (await read(node, "/api/openapi.json"))["paths"]
    assert {"/api/rankings/{level}", "/api/players/{player}", "/api/games/{game}"} <= paths.keys()
    evf = paths["/api/games/{game}.evf"]["get"]["responses"]["200"]
    assert list(evf["content"]) == ["application/octet-stream"]
    assert all(path.startswith("/api/") and path != "/api/session" for path in paths)
    assert all("422" not in it["responses"] for path in paths.values() for it in path.values())


async def test_each_address_has_its_limit_and_still_gets_the_page(start_node):
    node = await start_node("--http-requests-per-second", "0.01", "--trusted-proxies", "127.0.0.1")
    await read(node, "/api/rankings/expert")
    for path in ("/api/rankings/expert", "/previews/daily.png"):
        status, headers, _ = await node.get(path)
        assert (status, int(headers["Retry-After"]) > 0) == (429, True)
    assert (await node.get("/replay/any"))[0] == 200
    assert (await node.get("/api/rankings/expert", {"X-Forwarded-For": "192.0.2.1"}))[0] == 200


async def dumped(livemines, *flags):
    done = await livemines("admin", "dump", *flags)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


async def test_the_dump_has_only_public_ended_games(start_redis, start_node, connect, livemines):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, "--race-countdown-seconds", "0.1")
    ann, bob = await connect(node, name='"Ann"\\'), await connect(node)
    await secret_games(node, redis, ann, bob)
    for private in ({"listed": False}, {"mode": "imported"}, {"left": 1}, {"owner_unlisted": True}):
        plant_game(redis, ann.player, **private)
    old_daily = plant_game(redis, ann.player, mode="daily", day="2020-01-01", listed=False)
    won = (await plant_win(ann, redis))["game"]
    games = await dumped(livemines, "--redis-url", redis.url)
    assert sorted(it["game"] for it in games) == sorted([won, old_daily])
    assert await read(node, f"/api/games/{won}") in games


async def test_the_dump_has_each_game_once_wherever_it_is(
    start_archive_site, database_url, connect, livemines
):
    site = await start_archive_site(database_url)
    ann, client = await connect(site.node), site.redis.client
    archived = [plant_game(site.redis, ann.player, time_ms=20_000 + i) for i in range(120)]
    await site.moved(*archived)
    await site.node.stop()
    recent = plant_game(site.redis, ann.player)
    [(packed,)] = await sql(site.url, f"SELECT log FROM games WHERE id = '{archived[0]}'")
    client.rpush(log_keys(archived[0]).log, *unpack_log(packed))
    games = await dumped(livemines, *site.flags)
    assert sorted(it["game"] for it in games) == sorted([*archived, recent])
