"""Writes the present format's sample, once: `./run python -m tests.upgrades.write_sample`."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from _livemines_core.calendar import DAY_MS
from _livemines_core.events import Event, Kind, clock_step
from livemines._games.logs import log_keys
from livemines._redis.keys import STORE_FORMAT
from livemines._redis.program import find_redis
from tests.support.archives import ArchiveSite
from tests.support.boards import CORNER, lose, plant_game, plant_win, win
from tests.support.processes import Node, RedisServer, output_of, until
from tests.support.wire import Wire
from tests.upgrades import sample


async def play(redis, ann, friend, bot, cheat):
    """Leave one of everything, with Ann in every game. Gives the race."""
    for level, time_ms in [("beginner", 9000), ("intermediate", 40_000), ("expert", 150_000)]:
        await plant_win(ann, redis, level, time_ms)
    await plant_win(ann, redis, "beginner", 12_000, flag=True, no_guess=True)
    await win(bot, redis, await bot.new_game("intermediate"))
    await lose(ann, redis, lost := await ann.new_game("beginner"))
    retried = await ann.ask("retry", game=lost)
    step = clock_step(redis.client.time()[0] * 1000, 0, measured=True)
    redis.client.rpush(log_keys(retried["game"]).log, step.pack(), Event(Kind.GAP, step.at).pack())
    await win(ann, redis, (await ann.ask("play_daily", level="beginner"))["game"])

    paused = await ann.new_game(layout=CORNER, listed=False)
    for move in [("reveal", 1, 0), ("flag", 3, 0), ("unflag", 3, 0), ("chord", 1, 0)]:
        await ann.move(paused, *move)
    await ann.ask("hint", game=paused)
    await ann.send("pause", game=paused)

    shared = await ann.new_game(layout=CORNER, coop=True)
    await friend.ask("join_game", game=shared, invite=ann.games[shared]["invite"])
    await friend.move(shared, "reveal", 1, 0)
    await ann.move(shared, "reveal", 0, 0)

    race = (await friend.ask("new_race", level="beginner"))["race"]
    await ann.ask("join_race", race=race)
    await friend.ask("start_race", race=race)
    await ann.expect("game", mode="race")
    await win(friend, redis, (await friend.expect("game", mode="race"))["game"])
    await ann.ask("leave_race", race=race)
    await friend.expect("race", status="finished")

    admin = sys.executable, "-m", "livemines", "admin", "--redis-url", redis.url
    admin += "--database-url", f"sqlite:///{redis.directory}/archive.sqlite3"
    await plant_win(friend, redis, "beginner", 11_000)
    await output_of(*admin, "remove", (await plant_win(ann, redis, "beginner", 3000))["game"])
    await plant_win(cheat, redis, "beginner", 2000)
    await output_of(*admin, "ban", cheat.id)
    return race


async def use_the_rest(redis, node, ann, one, other):
    """Leave a pointer, an import, a challenge and a rated match. Gives requests that read them."""
    game = await one.new_game("beginner")
    await one.move(game, "reveal", 4, 4)
    await one.send("pointer", game=game, path=[[0, 40, 8, 0], [0, 3, -2, 1]])
    await win(one, redis, game)
    challenge = (await one.ask("new_board_challenge", game=game))["challenge"]
    await win(other, redis, (await other.ask("play_board_challenge", challenge=challenge))["game"])
    club = (await one.ask("new_club", name="Lunch", handicap=True))["club"]
    await win(one, redis, (await one.ask("play_club_board", club=club, board=0))["game"])

    evf = (await node.get(f"/api/games/{game}.evf"))[2]
    upload = Request(f"{node.url}/api/replays", evf, {"Authorization": f"Bearer {ann.token}"})
    with await asyncio.to_thread(build_opener(ProxyHandler({})).open, upload) as response:
        imported = json.load(response)["game"]

    for wire in (one, other):
        await wire.ask("seek", level="beginner")
    games = [await wire.expect("game", mode="race") for wire in (one, other)]
    await lose(other, redis, games[1]["game"])
    await win(one, redis, games[0]["game"])

    async def is_rated():
        return (await one.ask("profile", player=one.id))["ratings"]

    await until(is_rated)
    await until(lambda: not redis.client.keys("*:pointer-batches:*"))
    return [
        *({"type": "pointers", "game": it} for it in (game, imported)),
        {"type": "replay", "game": imported},
        {"type": "imports"},
        {"type": "board_challenge", "challenge": challenge},
        {"type": "ratings", "player": one.id},
        {"type": "race_round", "race": games[0]["race"], "round": 1},
    ]


def lasting(answer):
    """An answer without what changes as time goes by."""
    fleeting = {"ref", "away", "host"}
    if type(answer) is list:
        return list(map(lasting, answer))
    if type(answer) is not dict:
        return answer
    if answer.get("type") == "game":
        fleeting |= {"elapsed_ms", "result"} | (
            {"time_ms"} if answer["status"] == "playing" else set()
        )
    return {name: lasting(value) for name, value in answer.items() if name not in fleeting}


async def main():
    if sample.path_of(STORE_FORMAT).exists():
        sys.exit(f"Format {STORE_FORMAT} has its sample. A change that fails it needs another.")
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        redis = RedisServer(await find_redis(), folder)
        archive = folder / "archive.sqlite3"
        site = ArchiveSite(redis, None, f"sqlite:///{archive}")
        node = Node(folder, *site.flags, "--rate-limits", "off")
        for process in (redis, node):
            stack.push_async_callback(process.stop)
            await process.start()

        async def arrive(**fields):
            stack.push_async_callback((wire := await Wire.open(node.ws_url)).close)
            return await wire.hello(**fields)

        ann, friend, cheat, guest = [
            await arrive(name=n) for n in ("Ann", "小明", "Cheat", "Guest")
        ]
        key, cheats_key, code = [
            (await wire.ask("new_secret", kind=kind))["secret"]
            for wire, kind in [
                (friend, "recovery_key"),
                (cheat, "recovery_key"),
                (guest, "device_code"),
            ]
        ]
        # Only the archive has this one.
        await site.moved(old := plant_game(redis, ann.player, time_ms=14_000, ago_ms=9 * DAY_MS))
        await ann.ask("watch", game=old)
        race = await play(redis, ann, friend, await arrive(name="Digger", bot=True), cheat)
        rest = await use_the_rest(redis, node, ann, await arrive(), await arrive())

        requests = [
            {"type": "hello", "protocol": 1, "token": ann.token},
            {"type": "leaderboard", "level": "beginner"},
            {"type": "leaderboard", "level": "beginner", "no_guess": True},
            {"type": "leaderboard", "level": "combined", "no_flag": True},
            {"type": "leaderboard", "level": "intermediate", "bots": True},
            *({"type": "profile", "player": wire.id} for wire in (ann, guest)),
            {"type": "watch_race", "race": race},
            *({"type": "watch", "game": game} for game in ann.games),
            {"type": "replay", "game": old},
            *({"type": "replay", "game": g} for g in ann.games if ann.games[g]["status"] == "lost"),
            *rest,
        ]
        await ann.close()
        stack.push_async_callback((reader := await Wire.open(node.ws_url)).close)
        exchanges = []
        for request in requests:
            fields = {name: value for name, value in request.items() if name != "type"}
            answer = await reader.ask(request["type"], **fields)
            assert answer["type"] != "error", answer
            exchanges.append({"request": request, "answer": lasting(answer)})
        exchanges += [
            {"request": {"type": "sign_in", "secret": secret}, "answer": {"player": wire.player}}
            for secret, wire in [(key, friend), (code, guest)]
        ]
        banned = {"type": "sign_in", "secret": cheats_key}
        exchanges.append({"request": banned, "answer": {"code": "forbidden"}})
        await site.settled()
        await node.stop()
        sample.save(STORE_FORMAT, redis.client, archive, exchanges)


if __name__ == "__main__":
    asyncio.run(main())
