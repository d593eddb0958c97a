import asyncio
import json

import pytest

from tests.support.boards import lose, reveals_to_win, stored_game, win
from tests.support.races import seat_of, start


async def test_a_race_and_its_rematch_across_nodes(seated, redis):
    host, guest, race = await seated()
    state = await guest.ask("join_race", race=race)
    assert [(seat["player"], seat.get("game")) for seat in state["players"]] == [
        (host.id, None),
        (guest.id, None),
    ]
    assert (await guest.ask("start_race", race=race))["code"] == "forbidden"

    for round_number in (1, 2):
        ours, theirs = await start(host, race, guest)
        assert host.games[ours]["status"] == "playing"
        assert host.rows(ours) == guest.rows(theirs) != ["#" * 16] * 16
        assert "race" in (await win(guest, redis, theirs))["result"]["unranked"]
        await host.expect(
            "race", status="running", where=lambda m: m["players"][1]["progress"] == 1
        )
        await win(host, redis, ours)
        final = await host.expect("race", status="finished", round=round_number)
        assert [(s["place"], s["score"]) for s in final["players"]] == [(2, 0), (1, round_number)]
        assert [s["points"] for s in final["players"]] == [round_number, 2 * round_number]
    layouts = [(await host.ask("replay", game=game))["layout"] for game in (ours, theirs)]
    assert layouts[0] == layouts[1]


async def test_nothing_can_be_learnt_until_the_race_ends(seated, connect, node, redis):
    host, guest, race = await seated()
    ours, theirs = await start(host, race, guest)
    await lose(guest, redis, theirs)
    assert "".join(guest.rows(theirs)).count("!") == 1
    second_tab, stranger = await connect(node, token=guest.token), await connect(node)
    await second_tab.ask("watch", game=theirs)
    await second_tab.ask("export")
    await stranger.ask("profile", player=guest.id)
    await stranger.ask("watch_race", race=race)
    for wire, game in [(host, theirs), (guest, ours), (stranger, ours), (stranger, theirs)]:
        for kind in ("watch", "replay", "retry", "review", "hint", "pause"):
            assert (await wire.ask(kind, game=game))["code"] == "forbidden", kind
    for kind in ("replay", "retry", "review"):
        assert (await guest.ask(kind, game=theirs))["code"] == "forbidden", kind
    assert ours not in json.dumps(await stranger.ask("live"))
    heard = json.dumps([wire.heard for wire in (host, guest, second_tab, stranger)])
    assert "*" not in heard
    assert "bbbv" not in heard

    await lose(host, redis, ours)
    await guest.expect("game", game=theirs, status="lost")
    assert "".join(guest.rows(theirs)).count("*") == 39
    await stranger.expect("race", status="finished")
    assert (await stranger.ask("replay", game=ours))["type"] == "replay"


async def test_open_boards_can_be_watched_and_everyone_is_told(seated, connect, node, redis):
    host, guest, race = await seated()
    await host.ask("open_boards", race=race, open=True)
    await guest.expect("race", open_boards=True)
    ours, _ = await start(host, race, guest)
    assert (await host.ask("open_boards", race=race, open=False))["code"] == "forbidden"
    spectator = await connect(node)
    await spectator.ask("watch", game=ours)
    await lose(host, redis, ours)
    await spectator.expect("update", status="lost")
    assert "*" not in "".join(spectator.rows(ours))


async def test_the_host_can_remove_a_seat_even_mid_race(seated, connect, node, redis):
    host, guest, race = await seated()
    scout = await connect(node)
    await scout.ask("join_race", race=race)
    ours, theirs, scouting = await start(host, race, guest, scout)
    assert (await guest.ask("remove_seat", race=race, player=scout.id))["code"] == "forbidden"
    assert len((await host.ask("remove_seat", race=race, player=scout.id))["players"]) == 2
    assert (await scout.move(scouting, "reveal", 0, 0))["code"] == "game_over"
    assert (await scout.ask("replay", game=scouting))["code"] == "forbidden"
    await lose(host, redis, ours)
    await guest.ask("leave_race", race=race)
    await host.expect("race", status="finished")
    assert stored_game(redis, theirs).status == "lost"
    assert "removed" in (await scout.ask("join_race", race=race))["message"]


@pytest.mark.long
async def test_a_race_takes_from_two_to_two_hundred(connect, node):
    host = await connect(node)
    race = (await host.ask("new_race", level="beginner"))["race"]
    assert "two players" in (await host.ask("start_race", race=race))["message"]
    assert race in [listed["race"] for listed in (await host.ask("live"))["races"]]
    *others, late = [await connect(node) for _ in range(200)]
    for wire in others:
        await wire.ask("watch_race", race=race, compact=True)
    await asyncio.gather(*(wire.ask("join_race", race=race) for wire in others))
    assert "full" in (await late.ask("join_race", race=race))["message"]
    assert len(set(await start(host, race, *others))) == 200
    assert len((await host.ask("watch_race", race=race))["players"]) == 200
    compact = await others[100].ask("watch_race", race=race, compact=True)
    assert (len(compact["players"]), compact["seats"]) == (8, 200)
    assert compact["players"][5] == seat_of(compact, others[100])
    assert race not in [listed["race"] for listed in (await host.ask("live"))["races"]]
    assert (await host.ask("join_race", race="nothing"))["code"] == "not_found"


async def test_neither_a_host_nor_an_idler_can_hold_a_race_open(seated, connect, start_node, redis):
    quick = await start_node(
        *(
            "--race-away-seconds",
            "2.5",
            "--race-idle-seconds",
            "2",
            "--race-countdown-seconds",
            "0.1",
        )
    )
    host, guest, race = await seated(quick, quick)
    await host.close()
    await guest.expect("race", host=guest.id)
    await start(guest, race)
    final = await guest.expect("race", status="finished")
    assert [(seat["status"], seat["score"]) for seat in final["players"]] == [("lost", 0)] * 2
    assert seat_of(final, guest)["out"] == "idle"


async def test_a_no_guess_race_survives_its_only_node(seated, connect, start_node, redis):
    node = await start_node("--race-countdown-seconds", "0.1", "--rate-limits", "off")
    host, guest, race = await seated(node, node, no_guess=True)
    ours, theirs = await start(host, race, guest)
    await host.move(ours, "reveal", *reveals_to_win(stored_game(redis, ours))[0])
    await node.kill()
    await node.start()

    host, guest = await connect(node, token=host.token), await connect(node, token=guest.token)
    await host.ask("join_race", race=race)
    resumed = await host.expect("game", game=ours)
    assert (resumed["status"], resumed["n"]) == ("playing", 1)
    await guest.ask("watch", game=theirs)
    await win(host, redis, ours)
    await lose(guest, redis, theirs)
    final = await host.expect("race", status="finished")
    assert [seat["place"] for seat in final["players"]] == [1, 2]


async def test_those_who_are_done_do_not_wait_for_a_closed_tab(seated, start_node, redis):
    haste = "--race-away-seconds", "0.4", "--race-countdown-seconds", "0.1"
    hasty = await start_node(*haste, "--rate-limits", "off")
    host, guest, race = await seated(hasty, hasty)
    own, deserted = await start(host, race, guest)
    await guest.close()
    await win(host, redis, own)
    await host.expect("race", status="finished")
    assert stored_game(redis, deserted).status == "lost"


async def test_a_double_click_starts_one_round_and_a_lone_racer_wins_nothing(seated, redis):
    host, guest, race = await seated()
    await asyncio.gather(*(host.send("start_race", race=race) for _ in range(2)))
    await guest.expect("race", status="countdown")
    await guest.ask("leave_race", race=race)
    state = await host.expect("race", status="running", round=1)
    await host.expect("game")
    await lose(host, redis, seat_of(state, host)["game"])
    final = await host.expect("race", status="finished")
    assert not final["scored"]
    assert "winner" not in final
    assert (seat_of(final, host)["score"], seat_of(final, host)["points"]) == (0, 0)
    assert "error" not in {message["type"] for message in host.heard}


async def test_a_result_outlasts_its_player_and_their_seat(seated, redis):
    host, guest, race = await seated(level="beginner")
    ours, theirs = await start(host, race, guest)
    await win(guest, redis, theirs)
    await guest.ask("delete_player")
    await lose(host, redis, ours)
    final = await host.expect(
        "race", status="finished", where=lambda m: m["winner"]["name"] == "Deleted player"
    )
    kept = seat_of(final, guest)
    assert (kept["status"], kept["place"], kept["points"]) == ("won", 1, 2)
    assert (await host.ask("remove_seat", race=race, player=guest.id))["winner"]["id"] == guest.id


async def test_a_deleted_player_is_dealt_no_further_game(seated, connect, node):
    host, guest, race = await seated()
    await (third := await connect(node)).ask("join_race", race=race)
    await third.ask("delete_player")
    await start(host, race, guest)
    assert (await host.ask("watch_race", race=race))["racing"] == 2
