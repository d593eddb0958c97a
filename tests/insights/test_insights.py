"""Insights over the wire: which games count, and what is kept of them."""

import asyncio
import json
import sys
from functools import cache

import pytest

from _livemines_core.formats.evf import write_evf
from tests.support.archives import sql
from tests.support.boards import ending_recorded
from tests.support.planted_games import plant_script
from tests.support.processes import output_of
from tests.support.replay_files import upload
from tests.support.scripted_player import ScriptedGame


@cache
def script(seed):
    return ScriptedGame(seed, "wasted", "beginner", lucky=True)


def evf(seed):
    return write_evf(script(seed).header, script(seed).events, [], "Ann", "test")


async def plant(redis, wire, seed, **options):
    game = plant_script(redis.client, wire.id, script(seed), **options)
    await ending_recorded(redis, game)
    return game


async def insights(wire, **request):
    while not (answer := await wire.ask("insights", **request))["complete"]:
        assert answer["findings"] == []
    return answer


async def test_advice_waits_for_enough_of_ones_own_unhelped_games(node, redis, connect):
    wire, stranger = await connect(node), await connect(node)
    nothing = await insights(wire, level="beginner")
    assert (nothing["games"], nothing["costs"], nothing["games_needed"]) == (0, [], 5)

    games = [await plant(redis, wire, 1)]
    await plant(redis, wire, 2, helped=True)
    await plant(redis, wire, 2, mode="practice")
    first = await insights(wire)
    assert (first["level"], first["games"], first["games_needed"]) == ("beginner", 1, 4)
    assert first["findings"] == []
    assert first["costs"][0] == {"part": "wasted", "ms_per_game": script(1).planted_ms}
    assert (await insights(wire, level="expert"))["games"] == 0
    assert (await insights(stranger, level="beginner"))["games"] == 0

    games += [await plant(redis, wire, seed, no_guess=seed == 3) for seed in range(2, 8)]
    answer = await insights(wire, level="beginner")
    assert (answer["games"], answer["wins"], answer["games_needed"]) == (7, 7, 0)
    finding = answer["findings"][0]
    assert (finding["part"], finding["drill"]) == ("wasted", "chord")

    # The replay of an example has that very moment, at the same cost.
    example = finding["examples"][0]
    picture = await stranger.ask("time_spent", game=example["game"])
    [moment] = [it for it in picture["moments"] if it["part"] == "wasted"]
    assert (moment["move"], moment["cost_ms"]) == (example["move"], example["cost_ms"])

    kept = (await wire.ask("export"))["insights"]
    assert sorted(each["game"] for each in kept["games"]) == sorted(games)


async def test_a_game_in_play_has_no_picture(node, connect):
    wire = await connect(node)
    game = (await wire.ask("new_game", level="expert"))["game"]
    await wire.move(game, "reveal", 4, 4)
    assert (await wire.ask("time_spent", game=game))["code"] == "forbidden"


async def test_an_import_counts_only_while_its_importer_claims_it(node, redis, connect):
    wire, stranger = await connect(node), await connect(node)
    first, second = [await upload(node, wire, evf(seed)) for seed in (1, 2)]
    assert (await insights(wire, level="beginner"))["games"] == 0
    played = await plant(redis, stranger, 3)
    for game in first, played:
        assert (await stranger.ask("claim", games=[game], mine=True))["code"] == "forbidden"

    for _ in range(2):
        claims = await wire.ask("claim", games=[first, second], mine=True)
        assert sorted(claims["games"]) == sorted([first, second])
    await stranger.ask("claim", games=[first], mine=False)
    assert (await insights(wire))["games"] == 2
    assert len((await wire.ask("export"))["insights"]["claimed_imports"]) == 2

    assert (await wire.ask("claim", games=[first], mine=False))["games"] == [second]
    assert (await insights(wire))["games"] == 1
    await wire.ask("delete_import", game=second)
    assert (await insights(wire, level="beginner"))["games"] == 0
    assert (await wire.ask("export"))["insights"] == {"games": [], "claimed_imports": []}


async def test_figures_are_kept_until_their_player_is_deleted(node, redis, connect):
    wire = await connect(node)
    await wire.ask("claim", games=[await upload(node, wire, evf(1))], mine=True)
    await plant(redis, wire, 2)
    await insights(wire)
    theirs = f"WHERE player = '{wire.id}'"

    async def rows():
        tables = "game_insights", "claimed_imports"
        return [len(await sql(redis.database_url, f"SELECT 1 FROM {it} {theirs}")) for it in tables]

    assert await rows() == [2, 1]
    # What is stored is believed, unless an older method made it.
    await sql(redis.database_url, f"UPDATE game_insights SET figures = NULL {theirs}")
    assert (await insights(wire))["games"] == 0
    await sql(redis.database_url, f"UPDATE game_insights SET method = 0 {theirs}")
    assert (await insights(wire))["games"] == 2

    await wire.ask("delete_player")
    while await rows() != [0, 0]:  # noqa: ASYNC110
        await asyncio.sleep(0.05)


@pytest.mark.slow
async def test_the_command_needs_no_server(tmp_path):
    files = [tmp_path / f"{seed}.evf" for seed in range(1, 8)]
    for seed, file in enumerate(files, 1):
        file.write_bytes(evf(seed))
    command = (sys.executable, "-m", "livemines", "review", "--insights", *files, files[0])
    report = json.loads(await output_of(*command, "--json"))
    assert (report["width"], report["games"], report["findings"][0]["part"]) == (9, 7, "wasted")
    text = await output_of(*command)
    assert f"1. {report['findings'][0]['text']}" in text
    assert report["findings"][0]["examples"][0]["game"] in text
