"""Bringing replay files, and taking games away as EVF."""

import json
from random import Random

from _livemines_core.formats.replay_files import MOST_BYTES, read_replay
from _livemines_core.refusal import Refusal
from livemines._jobs.solver_pool import Pool
from livemines._replays.reading import read_in_worker
from tests.support.archives import sql
from tests.support.boards import lose, win
from tests.support.processes import until
from tests.support.replay_files import ROWS, fetch, read_back, rows_of, small_evf, upload


async def test_an_import_is_a_replay_that_nothing_counts(node, other_node, redis, connect):
    wire, stranger = await connect(node), await connect(other_node)
    content = small_evf("<b>Zoë\x1b")
    game = await upload(node, wire, content)
    assert await upload(other_node, wire, content) == game

    replay = await stranger.ask("replay", game=game)
    assert (replay["layout"], replay["status"], replay["time_ms"]) == (ROWS, "won", 1200)
    assert replay["origin"] == {"format": "EVF", "program": "test", "player": "<b>Zoë"}
    assert replay["result"]["unranked"] == "It was played in another program."
    assert (await stranger.ask("pointers", game=game))["paths"][0]["path"]
    assert (await stranger.ask("review", game=game))["verdict"] == "won"
    assert (await stranger.ask("retry", game=game))["mode"] == "practice"
    assert (await stranger.ask("watch", game=game))["listed"] is False
    assert (await wire.ask("profile", player=wire.id))["total"] == 0
    assert [it["game"] for it in (await wire.ask("imports"))["games"]] == [game]

    await stranger.ask("delete_import", game=game)
    page = await wire.ask("export")
    assert [it["game"] for it in page["games"]] == [it["game"] for it in page["pointers"]] == [game]
    await wire.ask("delete_player")
    assert (await stranger.ask("replay", game=game))["code"] == "not_found"
    assert not redis.client.keys(f"*:pointer*:{game}:*") + redis.client.keys(f"*imports:{wire.id}")


async def test_an_import_moves_to_the_archive_and_out_of_it(
    start_archive_site, database_url, connect
):
    site = await start_archive_site(database_url)
    wire = await connect(site.node)
    games = [await upload(site.node, wire, small_evf(name)) for name in "AB"]
    await site.moved(*games)
    await until(lambda: not site.redis.client.keys("*:pointer:*"))

    async def counts():
        tables = "games", "pointers", "results"
        return [(await sql(site.url, f"SELECT count(*) FROM {it}"))[0][0] for it in tables]

    assert await counts() == [2, 2, 0]
    page = await wire.ask("export")
    assert (len(page["games"]), len(page["pointers"]), page["profile"]["total"]) == (2, 2, 0)
    await wire.ask("delete_import", game=games[0])
    assert await counts() == [1, 1, 0]
    await wire.ask("delete_player")

    async def is_empty():
        return await counts() == [0, 0, 0]

    await until(is_empty)

    async def has_no_quota_in_use():
        return not await sql(site.url, "SELECT * FROM imports")

    await until(has_no_quota_in_use)


async def test_room_and_rate_are_limited(start_redis, start_node, connect):
    """One small game takes a little over 2 KB."""
    store = "--redis-url", (await start_redis()).url
    room = "--import-mb-per-player", "0.003", "--import-mb-per-site", "0.005"
    node = await start_node(*store, *room, "--files-per-minute", "6")
    first, second, third = [await connect(node) for _ in range(3)]

    async def refused(node, wire, name):
        status, error = await fetch(node, "/api/replays", wire.token, small_evf(name))
        return status, error["phrase"]["key"]

    game = await upload(node, first, small_evf("A"))
    assert await refused(node, first, "B") == (403, "imports.player_full")
    await upload(node, second, small_evf("C"))
    assert await refused(node, third, "D") == (403, "imports.site_full")
    await first.ask("delete_import", game=game)
    await upload(node, third, small_evf("D"))
    statuses = [(await refused(node, third, "E"))[0] for _ in range(6)]
    assert 429 in statuses

    strict = await start_node(*store, "--import-mb-per-address", "0.007")
    assert await refused(strict, first, "F") == (403, "imports.address_full")


async def test_a_bad_file_is_refused_with_its_cause(node, connect):
    wire = await connect(node)
    for content, cause in (
        (b"", "empty"),
        (b"Dear diary, " * 9, "not a replay"),
        (small_evf()[:-20], "damaged"),
        (small_evf().ljust(MOST_BYTES + 1), "too large"),
    ):
        status, error = await fetch(node, "/api/replays", wire.token, content)
        assert (status, cause in error["message"]) == (400, True), error
    for token in (None, "unknown"):
        assert (await fetch(node, "/api/replays", token, small_evf()))[0] == 403
    assert (await wire.ask("imports"))["total"] == 0


async def test_cut_and_altered_files_are_read_or_refused(corpus, cleanup):
    pool, seed, read = Pool(1, 20, 1, 0), Random(18), 0
    cleanup(pool.close)
    for name in ("01.avf", "05.evf", "10.rmv", "13.mvf"):
        original = (corpus / "replays" / name).read_bytes()
        for attempt in range(8):
            content = bytearray(
                original[: seed.randrange(len(original))] if attempt < 2 else original
            )
            for _ in range(attempt):
                content[seed.randrange(len(content))] = seed.randrange(256)
            try:
                recording = await read_in_worker(pool, read_replay, bytes(content))
            except Refusal as refusal:
                assert refusal.code == "bad_message"  # noqa: PT017
            else:
                times, read = [event.at for event in recording.events], read + 1
                assert times == sorted(times)
    assert read


async def test_a_game_downloads_as_evf_for_those_who_may_see_it(node, redis, connect):
    wire = await connect(node, name=f"Evf {Random().randrange(10**6)}")
    game = await wire.new_game("beginner")
    assert (await fetch(node, f"/api/games/{game}.evf"))[0] == 403
    result = (await win(wire, redis, game))["result"]
    status, content = await fetch(node, f"/api/games/{game}.evf")
    video = read_back(content)
    assert (status, video.player_identifier, video.is_completed) == (200, wire.player["name"], True)
    assert (video.rtime_ms, video.cl) == (result["time_ms"], result["clicks"])
    assert rows_of(video) == (await wire.ask("replay", game=game))["layout"]

    daily = (await wire.ask("play_daily", level="beginner"))["game"]
    await lose(wire, redis, daily)
    assert (await fetch(node, f"/api/games/{daily}.evf"))[0] == 403
    assert (await fetch(node, f"/api/games/{daily}.evf", wire.token))[0] == 200
    assert (await fetch(node, "/api/games/nothing.evf"))[0] == 404


async def test_review_prints_each_file_and_goes_on_after_a_bad_one(livemines, tmp_path):
    (good := tmp_path / "good.evf").write_bytes(small_evf())
    (bad := tmp_path / "bad.evf").write_bytes(small_evf()[:-20])
    run = await livemines("review", "--json", bad, tmp_path / "none", good)
    cut, missing, report = map(json.loads, run.stdout.splitlines())
    assert ("damaged" in cut["error"], "Cannot read" in missing["error"]) == (True, True)
    assert (report["time_ms"], report["review"]["verdict"], run.returncode) == (1200, "won", 1)
    assert "4×3 with 2 mines, won in 1.20 s" in (await livemines("review", good)).stdout
