"""A race needs no viewer and no particular node, and an outage is held against nobody."""

import asyncio
import json

import pytest

from _livemines_core.events import Event, Kind
from livemines._games.endings import ENDING
from livemines._games.logs import log_keys
from livemines._jobs.queue import enqueue
from livemines._races.store import race_key
from livemines._redis.keys import central
from tests.support.boards import lose, reveals_to_win, stored_game, win
from tests.support.processes import until
from tests.support.races import games_in, seat_of, start, stored_race

HASTE = "--race-countdown-seconds", "0.1", "--rate-limits", "off"


@pytest.mark.long
async def test_an_event_and_its_bot_go_on_with_nobody_watching_and_their_node_killed(
    start_redis, start_node, connect
):
    redis = await start_redis()
    doomed = await start_node("--redis-url", redis.url, *HASTE)
    host = await connect(doomed)
    options = {"rounds": 2, "pause_seconds": 0, "host_plays": False, "no_guess": True}
    race = (await host.ask("new_race", level="beginner", **options))["race"]
    for _ in range(2):
        await host.ask("add_bot", race=race, pace=10)
    await host.ask("start_race", race=race)
    await host.close()
    game = await until(lambda: stored_race(redis, race)["seats"][0]["game"])
    await until(lambda: stored_game(redis, game).version, "a bot to move")
    await doomed.kill()

    await start_node("--redis-url", redis.url, *HASTE)
    await until(lambda: stored_race(redis, race)["over"], "the event to end")
    assert not stored_game(redis, game).facts.sealed
    await until(lambda: len(redis.client.keys("*:race-round:*")) == 2, "both rounds to be kept")
    rounds = map(redis.client.get, redis.client.keys("*:race-round:*"))
    placings = [json.loads(it)["placings"] for it in rounds]
    assert [[it["run"][2] for it in each] for each in placings] == [["won", "won"]] * 2


@pytest.mark.long
@pytest.mark.parametrize("outage", ["frozen Redis", "no node"])
async def test_an_outage_is_nobodys_idleness_or_absence_and_does_not_use_up_the_round(
    seated, start_redis, start_node, connect, outage
):
    redis = await start_redis()
    limits = "--race-idle-seconds", "4", "--race-away-seconds", "1"
    nodes = [await start_node("--redis-url", redis.url, *limits, *HASTE) for _ in range(2)]
    host, guest, race = await seated(*nodes, level="beginner", round_seconds=12)
    ours, theirs = await start(host, race, guest)
    await lose(host, redis, ours)
    if outage == "no node":
        await asyncio.gather(*(node.kill() for node in nodes))
    else:
        redis.freeze()
    await asyncio.sleep(12.5)  # The outage itself, which outlasts every limit.
    redis.thaw()
    if outage == "no node":
        await nodes[1].start()
        guest = await connect(nodes[1], token=guest.token)
    await until(lambda: _answers(guest, race))
    await guest.ask("watch", game=theirs)
    await win(guest, redis, theirs)
    assert seat_of(await guest.expect("race", status="finished"), guest)["place"] == 1


@pytest.mark.parametrize("step_ms", [3_600_000, -3_600_000])
async def test_a_step_of_the_clock_forfeits_nobody_and_changes_no_time(
    settable_redis, start_node, seated, step_ms
):
    redis = settable_redis
    node = await start_node("--redis-url", redis.url, *HASTE)
    host, guest, race = await seated(node, node, level="beginner")
    ours, theirs = await start(host, race, guest)
    await win(host, redis, ours)
    await redis.step(step_ms, node)
    assert 800_000 < (await host.ask("watch_race", race=race))["ends_in_ms"] <= 900_000
    await win(guest, redis, theirs)
    first, second = (await host.expect("race", status="finished"))["players"]
    assert 0 < first["time_ms"] < second["time_ms"] < 100_000


async def test_a_race_of_the_first_release_that_was_left_running_ends_and_opens(
    seated, start_redis, start_node
):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, *HASTE)
    host, guest, race = await seated(node, node)
    games = await start(host, race, guest)
    await node.kill()
    stored = stored_race(redis, race)
    fields = "format id level no_guess listed open_boards status round starts_at bitmap start"
    seats = [{k: seat[k] for k in ("player", "seen_at", "game")} for seat in stored["seats"]]
    kept = {b"game", b"archive"}
    redis.client.delete(*(it for it in redis.client.scan_iter() if it.split(b":")[2] not in kept))
    old = {name: stored[name] for name in fields.split()} | {"seats": seats}
    redis.client.set(race_key(race), json.dumps(old))
    redis.client.set(central("format"), 1)

    await start_node("--redis-url", redis.url, "--race-idle-seconds", "0.2")
    await until(lambda: stored_race(redis, race)["status"] == "finished", "the race to end")
    assert not any(stored_game(redis, game).facts.sealed for game in games)


async def _answers(wire, race):
    return (await wire.ask("watch_race", race=race))["type"] == "race"


async def test_a_race_that_stands_still_is_neither_read_nor_written(empty_site, connect, seated):
    redis, node = empty_site
    host, guest, race = await seated(node, node)
    ours, _ = await start(host, race, guest)
    await host.move(ours, "reveal", *reveals_to_win(stored_game(redis, ours))[0])
    await guest.expect("race", where=lambda m: seat_of(m, guest).get("position") == 2)
    # Redis counts in whole seconds for how long nothing has touched a key.
    await until(lambda: redis.client.object("idletime", race_key(race)) >= 2)


async def test_the_players_of_a_dead_node_are_seen_to_be_away(seated, start_redis, start_node):
    flags = "--redis-url", (await start_redis()).url, "--race-away-seconds", "0.3"
    doomed, survivor = await start_node(*flags), await start_node(*flags)
    _, guest, _ = await seated(doomed, survivor)
    await doomed.kill()
    state = await guest.expect("race", host=guest.id)
    assert [seat["away"] for seat in state["players"]] == [True, False]


async def test_a_sealed_game_of_a_race_that_is_gone_opens_once_its_ending_is_queued(seated, redis):
    host, guest, race = await seated()
    ours, _ = await start(host, race, guest)
    redis.client.delete(race_key(race))
    forfeit = Event(Kind.FORFEIT, stored_game(redis, ours).at)
    redis.client.rpush(log_keys(ours).log, forfeit.pack())
    for command in enqueue(ENDING, ours, 1):
        redis.client.execute_command(*command)
    await until(lambda: not stored_game(redis, ours).facts.sealed)


async def test_a_host_who_does_not_play_ends_holds_and_hands_over(connect, node, other_node, redis):
    teacher, ann, ben, late = [await connect(it) for it in (node, other_node) * 2]
    options = {"levels": ["beginner", "expert"], "rounds": 2, "pause_seconds": 0}
    made = await teacher.ask("new_race", level="beginner", host_plays=False, **options)
    assert (made["players"], made["host"]) == ([], teacher.id)
    race = made["race"]
    for wire in (ann, ben):
        await wire.ask("join_race", race=race)
    await teacher.ask("start_race", race=race)
    first, _ = await games_in(1, ann, ben)
    await win(ann, redis, first)
    await late.ask("join_race", race=race)
    assert (await ann.ask("end_round", race=race))["code"] == "forbidden"
    await teacher.ask("hold_race", race=race, hold=True)
    await teacher.ask("end_round", race=race)
    between = await ben.expect("race", status="finished", held=True, over=False)
    assert (seat_of(between, ben)["out"], between["next_level"]) == ("time", "expert")

    await teacher.ask("hand_over", race=race, player=ann.id)
    assert (await teacher.ask("hold_race", race=race, hold=False))["code"] == "forbidden"
    await ann.ask("hold_race", race=race, hold=False)
    games = await games_in(2, ann, ben, late)
    assert ann.games[games[0]]["level"] == "expert"
    await ann.ask("end_round", race=race)
    final = await teacher.expect("race", over=True)
    assert [(it["points"], it["standing"]) for it in final["players"]] == [(2, 1), (0, 2), (0, 2)]
    assert "over" in (await ann.ask("start_race", race=race))["message"]
