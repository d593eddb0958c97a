"""Which games a player has going, and the one that their followers are shown."""

from collections import OrderedDict
from typing import NamedTuple

from _livemines_core.game import Game
from _livemines_core.protocol.lobby import Elsewhere

from .._redis.caller import Caller
from .._redis.keys import spread
from .._redis.retention import Retention
from .store import player_key

_MOST_UNFINISHED = 20
_REPEAT_MS = 5000
_ELSEWHERE: dict[bytes, Elsewhere] = {b"race": "race", b"daily": "daily"}


class Whereabouts(NamedTuple):
    game: str | None
    elsewhere: Elsewhere | None


def _unfinished_key(player: str) -> str:
    return spread("unfinished", player)


class Activity:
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
        game, where = await self._caller.get("HMGET", player_key(player), "playing", "elsewhere")
        return Whereabouts(game.decode() if game else None, _ELSEWHERE.get(where))

    async def unfinished(self, player: str) -> list[str]:
        """The latest first. Some may have ended or expired since."""
        found = await self._caller.get("ZREVRANGE", _unfinished_key(player), 0, -1)
        return [game.decode() for game in found]

    async def dismiss(self, player: str, game: str) -> None:
        await self._caller.run(("ZREM", _unfinished_key(player), game))
        self._noted.pop(player, None)

    async def forget(self, player: str, games: list[str]) -> None:
        """For games that have left Redis."""
        keys = [player_key(player), spread("games", player), _unfinished_key(player)]
        await self._caller.call("forget_games", keys, games)

    def _remember(self, player: str, game: str, now: int) -> None:
        noted = self._noted
        noted.pop(player, None)
        while noted and now - next(iter(noted.values()))[1] > _REPEAT_MS:
            noted.popitem(last=False)
        noted[player] = game, now

    def _note(
        self, player: str, game: Game, now: int, unfinished: bool
    ) -> tuple[list[str], str, int, str, bool, int, int, int]:
        header, lifetime = game.facts.header, self._lifetime_ms
        keys = [player_key(player), spread("games", player), _unfinished_key(player)]
        unfinished = unfinished and not header.race and not game.ended
        shown = _shown(player, game)
        return keys, header.id, now, shown, unfinished, now - lifetime, lifetime, _MOST_UNFINISHED


def _shown(player: str, game: Game) -> str:
    header = game.facts.header
    if header.race:
        return "open_race" if header.open_boards else "race"
    if header.day:
        return "daily"
    return "listed" if header.listed and player not in game.facts.unlisted else "unlisted"
