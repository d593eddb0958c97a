"""Scripted games, stored as if a player had played them."""

import time

from _livemines_core.events import Event, Kind
from livemines._games.endings import ENDING
from livemines._games.logs import log_keys
from livemines._jobs.queue import enqueue
from livemines._redis.ids import new_id


def plant_script(client, player, script, *, helped=False, **header):
    """It ends now, and its ending is queued. `client` is redis-py's. Gives the game's id."""
    shift = int(time.time() * 1000) - script.game.at
    fields = {"id": new_id(), "owner": player, "created_at": shift}
    header = script.header.model_copy(update=fields | header)
    events = [Event(Kind.HELP, 0)] * helped + script.events
    records = (event._replace(at=event.at + shift).pack() for event in events)
    client.rpush(log_keys(header.id).log, header.pack(), *records)
    for command in enqueue(ENDING, header.id, 1):
        client.execute_command(*command)
    return header.id
