"""What a solver's process runs. It imports no store, so that a new process starts quickly."""

from collections.abc import Callable
from typing import NamedTuple

from _livemines_core import view
from _livemines_core.events import Header, unpack_event
from _livemines_core.game import Game
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import ExportPage
from _livemines_core.replay import ReplayBuilder


class Addition(NamedTuple):
    """What a subject adds to an export beside one game."""

    add: Callable[[Game, ExportPage], None]  # It runs in the worker.
    moves: int  # About how much of a page it takes.


class StoredGame(NamedTuple):
    header: Header
    events: list[bytes]
    people: list[Person]
    additions: list[Addition]


def encode_page(page: ExportPage, games: list[StoredGame], player: str, now: int) -> bytes:
    for header, events, people, additions in games:
        builder = ReplayBuilder(header)
        builder.extend(map(unpack_event, events))
        game, replay = builder.game, builder.replay(people)
        page.games.append(replay or view.state(game, game.seat_of(player), now, people, None))
        for addition in additions:
            addition.add(game, page)
    return page.encode()
