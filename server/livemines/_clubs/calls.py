"""Calling a club's members to a race, on whichever node they are connected."""

import json

from _livemines_core.protocol.clubs import CallClub, ClubCall

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.roster import Roster
from .._races.store import RaceStore, no_such_race
from .._redis.caller import Caller
from .._redis.keys import central, spread
from .._redis.pubsub import PubSub
from .store import ClubStore

_CHANNEL = central("club-calls")
_CALL_MS = 180_000


class Calls:
    def __init__(
        self, store: ClubStore, races: RaceStore, roster: Roster, caller: Caller, pubsub: PubSub
    ) -> None:
        self._store = store
        self._races = races
        self._roster = roster
        self._caller = caller
        self._pubsub = pubsub

    async def start(self) -> None:
        self._pubsub.listen(_CHANNEL, self._hear)

    @handles(CallClub, limit="games")
    async def call_club(self, visitor: Visitor, request: CallClub) -> ClubCall:
        """A club has one call at a time, so two who press at once end up in the same race."""
        player = visitor.player
        club = await self._store.read_as(player.id, request.club)
        if not await self._races.read(request.race):
            raise no_such_race(request.race)
        key = spread("club-call", club.id)
        first, race = await self._caller.run(
            ("SET", key, request.race, "NX", "PX", _CALL_MS), ("GET", key)
        )
        call = ClubCall(club=club.id, name=club.name, by=player, race=race.decode())
        if first:
            message = [list(club.members.keys() - {player.id}), call.encode().decode()]
            await self._caller.run(("SPUBLISH", _CHANNEL, json.dumps(message)))
        return call

    async def race_of(self, club: str) -> str | None:
        race = await self._caller.get("GET", spread("club-call", club))
        return race.decode() if race else None

    def _hear(self, message: bytes) -> None:
        if message:  # An empty one only says that the subscription was renewed.
            members, frame = json.loads(message)
            for member in members:
                for visitor in self._roster.visitors_of(member):
                    visitor.send(frame.encode())
