"""Finding an event, its results, and an operator's schedule."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import segno

from livemines._races.store import race_key
from tests.support.boards import lose, win
from tests.support.processes import run_livemines, until
from tests.support.races import games_in, seat_of, start


async def test_a_code_finds_its_race_and_guessing_is_cut_off(empty_site, connect):
    host, pupil = await connect(empty_site.node), await connect(empty_site.node)
    made = await host.ask("new_race", level="beginner", listed=False)
    typed = f" {made['code'][:4]}-{made['code'][4:]}".lower()
    for _ in range(70):  # A class shares an address, so a right code costs nothing.
        assert (await pupil.ask("find_race", code=typed))["race"] == made["race"]
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in made["code"])
    assert (await pupil.ask("find_race", code=full_width))["race"] == made["race"]
    guesses = [(await pupil.ask("find_race", code="BBBBBBBB"))["code"] for _ in range(61)]
    assert guesses == ["not_found"] * 60 + ["rate_limited"]
    assert (await pupil.ask("find_race", code=typed))["code"] == "rate_limited"


async def test_a_qr_code_holds_its_link_and_bad_input_is_refused(connect, node):
    wire, link = await connect(node), "https://example.org/race/abc"
    rows = (await wire.ask("qr_code", link=link))["rows"]
    matrix = segno.make_qr(link, error="m").matrix
    assert [[module == "#" for module in row] for row in rows] == list(map(list, matrix))
    assert (await wire.ask("qr_code", link="hello"))["code"] == "bad_message"
    assert "control" in (await wire.ask("new_race", level="beginner", name="a\u202eb"))["message"]


async def test_results_outlast_redis_and_their_player(start_archive_site, seated, connect):
    redis, node, _ = await start_archive_site(
        keep=("--keep-finished-days", "1e-5", "--keep-archived-days", "9")
    )
    host, guest, race = await seated(node, node, level="beginner", listed=False, rounds=1)
    ours, theirs = await start(host, race, guest)
    await lose(host, redis, ours)
    await win(guest, redis, theirs)
    await host.expect("race", over=True)
    name = guest.player["name"]
    (place,) = (await host.ask("race_places", games=[ours, theirs, "nothing"]))["places"]
    assert (place["place"], place["racers"], place["opponents"]) == (2, 2, [guest.player])
    await guest.ask("delete_player")
    await host.expect("race", over=True, where=lambda race: name not in json.dumps(race))
    await until(lambda: not redis.client.keys(f"*:race*:{race}*"), "the race to leave Redis")

    visitor = await connect(node)
    state = await visitor.ask("watch_race", race=race)
    result = await visitor.ask("race_round", race=race, round=1)
    assert (seat_of(state, guest)["points"], state["over"]) == (2, True)
    assert [(row["status"], row["points"]) for row in result["rows"]] == [("won", 2), ("lost", 0)]
    assert name not in json.dumps(visitor.heard)
    assert (await visitor.ask("race_round", race=race, round=2))["code"] == "not_found"


@pytest.mark.long
async def test_a_scheduled_event_is_announced_starts_by_itself_and_recurs(
    settable_redis, start_node, connect
):
    redis = settable_redis
    node = await start_node("--redis-url", redis.url, "--race-countdown-seconds", "0.1")
    ann, ben = await connect(node), await connect(node)

    async def admin(*words):
        done = await run_livemines("admin", "--redis-url", redis.url, *words)
        return done.stdout + done.stderr

    async def announced(unless=None):
        return [it for it in (await ann.ask("live"))["races"] if it["race"] != unless]

    first = (datetime.now(UTC) + timedelta(minutes=5)).isoformat()
    await admin(
        "schedule", "Hourly cup", "--first", first, "--every", "hour", "--levels", "beginner"
    )
    (event,) = await until(announced, "the announcement")
    assert (event["name"], event["rounds"], event["host"]) == ("Hourly cup", 5, "")
    for wire in (ann, ben):
        await wire.ask("join_race", race=event["race"])
    assert (await ann.ask("start_race", race=event["race"]))["code"] == "forbidden"
    await redis.step(300_000, node)
    await games_in(1, ann, ben)

    (later,) = await until(lambda: announced(unless=event["race"]), "the next one")
    assert later["race"] in await admin("events")
    redis.client.delete(race_key(later["race"]))  # Its row is enough to bring it back.
    await until(lambda: redis.client.exists(race_key(later["race"])), "its return", patience=30)
    await admin("unschedule", "Hourly cup")
    assert (await ben.ask("watch_race", race=later["race"]))["over"]
    assert "No event is named" in await admin("unschedule", "Hourly cup")


@pytest.mark.parametrize("away", [False, True])
async def test_a_racer_takes_over_from_a_deleted_host(connect, node, away):
    host, racer = await connect(node), await connect(node)
    race = (await host.ask("new_race", level="beginner", rounds=2, host_plays=False))["race"]
    await host.ask("hold_race", race=race, hold=True)
    if away:
        await host.send("unfollow", topic="race")
    await racer.ask("join_race", race=race)
    await host.ask("delete_player")
    await racer.expect("race", host=racer.id, held=False)


async def test_a_start_that_finds_one_racer_is_announced_and_waits_for_another(connect, node):
    host, late = await connect(node), await connect(node)
    race = (await host.ask("new_race", level="beginner", rounds=2, starts_in_seconds=0))["race"]
    await host.expect("race", start_missed=True, over=False)
    joined = await late.ask("join_race", race=race)
    assert "next_in_ms" in joined
    assert "start_missed" not in joined
