"""Starting races, and looking at them behind the server's back."""

import json

from livemines._races.store import race_key


def seat_of(state, wire):
    return next(seat for seat in state["players"] if seat["player"] == wire.id)


async def games_in(number, *wires):
    """Wait for a round to start, and give each racer's game."""
    games = []
    for wire in wires:
        state = await wire.expect("race", status="running", round=number)
        games.append((await wire.expect("game", game=seat_of(state, wire)["game"]))["game"])
    return games


async def start(host, race, *others):
    """Start a round, and give each racer's game."""
    counting = await host.ask("start_race", race=race)
    assert counting.get("status") in ("countdown", "running"), counting
    return await games_in(counting["round"], host, *others)


def stored_race(redis, race):
    return json.loads(redis.client.get(race_key(race)))
