"""Knowing where the mines are, as only someone with the keys to Redis can."""

import time
from random import Random

from _livemines_core.deal import deal
from _livemines_core.events import Event, Header, Kind, unpack_event
from _livemines_core.game import apply, begin, fold
from _livemines_core.levels import LEVELS
from _livemines_core.stats import difficulty
from livemines._games.endings import ENDING
from livemines._games.logs import log_keys
from livemines._jobs.queue import enqueue, queue_key
from livemines._redis.ids import new_id
from livemines._redis.keys import spread, tag_for
from tests.support.processes import until

CORNER = ["*...", "....", "...*"]
# Opening the top left shows a 1-2-1, and two rows that are still covered.
WALL = ["...", "...", "*.*", "..*"]


def stored_game(redis, game):
    """The game as its log has it. `redis` is anything with a redis-py `client`."""
    header, *events = redis.client.lrange(log_keys(game).log, 0, -1)
    return fold(begin(Header.model_validate_json(header)), map(unpack_event, events))


def mines_of(redis, game):
    """The (x, y) of each mine, once they are dealt."""
    layout = stored_game(redis, game).facts.layout
    return layout.grid.points(layout.mines)


def reveals_to_win(game):
    """The (x, y) to reveal, in order, to win a game whose mines are dealt."""
    layout, points = game.facts.layout, []
    while todo := layout.safe & ~game.opened & ~game.flags:
        points.append(point := layout.grid.points(todo & layout.blanks or todo)[0])
        game = apply(game, Event(Kind.REVEAL, game.at, 0, *point))
    return points


async def win(wire, redis, game):
    """Win at once, and give the last update. Only a bot is ranked at this speed."""
    if stored_game(redis, game).facts.layout is None:
        update = await wire.move(game, "reveal", 4, 4)
    for point in reveals_to_win(stored_game(redis, game)):
        update = await wire.move(game, "reveal", *point)
    assert update["status"] == "won", update
    return update


async def lose(wire, redis, game):
    if stored_game(redis, game).facts.layout is None:
        await wire.move(game, "reveal", 4, 4)
    update = await wire.move(game, "reveal", *mines_of(redis, game)[0])
    assert update["status"] == "lost", update
    return update


def plant_game(
    redis, player, level="beginner", time_ms=30_000, *, ago_ms=0, flag=False, left=0, **header
):
    """Write the log of a game that a player won in `time_ms`, or has `left` reveals to go in.

    Tests get exact and human times this way without waiting. Its ending is queued.
    `player` is the `player` of a `welcome`. Gives the game's id.
    """
    seed, size = Random(time_ms), LEVELS[level]
    least = {"beginner": 10, "intermediate": 40, "expert": 110}[level]
    while difficulty(layout := deal(size, 4, 4, seed)).bbbv < least:
        pass
    began = int(time.time() * 1000) - ago_ms - time_ms
    fields = {"owner": player["id"], "bot": player["bot"], "level": level, "size": size}
    if "day" in header:
        fields |= {"bitmap": layout.bitmap().hex(), "start": (4, 4)}
    header = Header(format=1, id=new_id(), created_at=began, **fields, **header)
    events = [Event(Kind.REVEAL, began, 0, 4, 4, layout.bitmap())]
    if flag:
        events.append(Event(Kind.FLAG, began, 0, *layout.grid.points(layout.mines)[0]))
    points = reveals_to_win(fold(begin(header), events))
    for i, point in enumerate(points[: len(points) - left], 1):
        events.append(Event(Kind.REVEAL, began + time_ms * i // len(points), 0, *point))
    key = log_keys(header.id).log
    redis.client.rpush(key, header.pack(), *(event.pack() for event in events))
    redis.client.zadd(own := spread("games", player["id"]), {header.id: began})
    for each in (key, own):
        redis.client.expire(each, 86_400)
    if not left:
        queue_job(redis, ENDING, header.id)
    return header.id


async def plant_win(wire, redis, *arguments, **options):
    """Plant a win for the wire's player and have it ranked. Gives the `game` message."""
    game = plant_game(redis, wire.player, *arguments, **options)
    await ending_recorded(redis, game)
    return await wire.ask("watch", game=game)


async def ending_recorded(redis, game):
    key = queue_key(ENDING, tag_for(game))
    await until(lambda: redis.client.zmscore(key, [game, f"!{game}"]) == [None, None])


def queue_job(redis, kind, identifier):
    for command in enqueue(kind, identifier, 1):
        redis.client.execute_command(*command)
