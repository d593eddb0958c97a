"""Which games a player has going, and the one that their followers are shown."""

from collections import OrderedDict
from typing import NamedTuple, get_args

from _livemines_core.game import Game
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.lobby import Elsewhere
from _livemines_core.visibility import embargo_at, is_on_show

from .._redis.caller import Caller
from .._redis.keys import spread
from .._redis.retention import Retention
from .holders import DataHolder
from .store import gone_key

_MOST_UNFINISHED = 20
_REPEAT_MS = 5000


class Whereabouts(NamedTuple):
    game: str | None  # The latest that was on show.
    elsewhere: Elsewhere | None  # Where they have gone since.
    until: int | None  # When the board that they have gone to is no longer hidden.
    at: int  # When they last played, unless that was unlisted.


def whereabouts_key(player: str) -> str:
    """Also the channel that says when it has changed."""
    return spread("whereabouts", player)


def _unfinished_key(player: str) -> str:
    return spread("unfinished", player)


class Activity(DataHolder):
    def __init__(self, caller: Caller, retention: Retention) -> None:
        self._caller = caller
        self._lifetime_ms = retention.unfinished_ms + retention.finished_ms
        # Each player's game and when this node wrote it, the oldest first.
        self._noted: OrderedDict[str, tuple[str, int]] = OrderedDict()

    async def seated(self, player: str, game: Game, now: int) -> None:
        header = game.facts.header
        # A dealt board that nobody has touched is not worth coming back to.
        unfinished = bool(header.bitmap or header.rules.shared)
        self._noted.pop(player, None)
        await self._caller.call("note_activity", *self._note(player, game, now, unfinished))

    def moved(self, player: str, game: Game) -> None:
        """This is on the path of every move, and few of them need a write."""
        identifier = game.facts.header.id
        # Another node may have noted another game since, so each note is repeated after a while.
        noted = self._noted.get(player)
        if noted is None or noted[0] != identifier or game.at - noted[1] > _REPEAT_MS:
            self._remember(player, identifier, game.at)
            keys, *arguments = self._note(player, game, game.at, unfinished=True)
            self._caller.send(keys, ("note_activity", len(keys), *arguments), lambda reply: None)
        if game.facts.ended_at is not None:
            for each in game.facts.players:
                self._caller.post(("ZREM", _unfinished_key(each), identifier))

    async def whereabouts(self, player: str) -> Whereabouts:
        fields = "playing", "elsewhere", "until", "at"
        stored = await self._caller.get("HMGET", whereabouts_key(player), *fields)
        game, where, until, at = (it.decode() if it else None for it in stored)
        elsewhere = where if where in get_args(Elsewhere) else None
        return Whereabouts(game, elsewhere, int(until) if until else None, int(at or 0))

    async def unfinished(self, player: str) -> list[str]:
        """The latest first. Some may have ended or expired since."""
        found = await self._caller.get("ZREVRANGE", _unfinished_key(player), 0, -1)
        return [game.decode() for game in found]

    async def dismiss(self, player: str, game: str) -> None:
        await self._caller.run(("ZREM", _unfinished_key(player), game))
        self._noted.pop(player, None)

    async def forget(self, player: str, games: list[str]) -> None:
        """For games that have left Redis."""
        await self._caller.call("forget_games", _keys(player), games)

    async def erase(self, person: Person) -> None:
        key = whereabouts_key(person.id)
        await self._caller.run(("DEL", key), ("SPUBLISH", key, ""), even_when_full=True)

    def _remember(self, player: str, game: str, now: int) -> None:
        noted = self._noted
        noted.pop(player, None)
        while noted and now - next(iter(noted.values()))[1] > _REPEAT_MS:
            noted.popitem(last=False)
        noted[player] = game, now

    def _note(
        self, player: str, game: Game, now: int, unfinished: bool
    ) -> tuple[list[str], str, int, str, str, bool, int, int, int]:
        header, lifetime = game.facts.header, self._lifetime_ms
        keys = [gone_key(player), *_keys(player)]
        unfinished = unfinished and not header.race and not game.ended
        shown, until = _shown(player, game, now)
        kept = now - lifetime, lifetime, _MOST_UNFINISHED
        return keys, header.id, now, shown, str(until or ""), unfinished, *kept


def _keys(player: str) -> list[str]:
    return [whereabouts_key(player), spread("games", player), _unfinished_key(player)]


def _shown(player: str, game: Game, now: int) -> tuple[str, int | None]:
    header = game.facts.header
    if player in game.facts.unlisted:
        return "unlisted", None
    if header.race:
        return "open_race" if is_on_show(game) else "race", None
    if embargo := embargo_at(header, now):
        return embargo.kind, embargo.until
    if is_on_show(game):
        return "listed", None
    return "withheld" if header.listed or header.mode_row.attempt else "unlisted", None
