"""Reading finished rounds."""

from _livemines_core.protocol.race_results import (
    GetRacePlaces,
    GetRaceRound,
    RacePlace,
    RacePlaces,
    RaceRound,
    RoundRow,
)
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.logs import GameLogs, read_header
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .store import RaceStore, no_such_race

_NAMED_OPPONENTS = 3


class RaceResults:
    def __init__(self, store: RaceStore, players: PlayerStore, logs: GameLogs) -> None:
        self._store = store
        self._players = players
        self._logs = logs

    @handles(GetRaceRound, slow=True)
    async def race_round(self, visitor: Visitor, request: GetRaceRound) -> RaceRound:
        if (race := await self._store.read(request.race, archived=True)) is None:
            raise no_such_race(request.race)
        started_at = race.finished_rounds.get(request.round)
        if not (found := started_at and await self._store.round(race.id, started_at)):
            text = Text(
                "races.no_round", "There is no result of round {round}.", round=request.round
            )
            raise Refusal("not_found", text)
        people = await self._players.people(placing.player for placing in found.placings)
        # A removed bot is not listed, since it may be added again.
        removed = {*race.removed, *(it.id for it in people if it.bot and not race.seat_of(it.id))}
        standings = race.standings()
        rows = [
            RoundRow(
                name=person.name,
                face=person.face,
                bot=person.bot,
                status=placing.run.status,
                progress=round(placing.run.progress, 4),
                time_ms=placing.run.time_ms,
                removed=person.id in removed or None,
                standing=standings.get(person.id),
                **placing.model_dump(include={"player", "game", "place", "points", "out"}),
            )
            for placing, person in zip(found.placings, people, strict=True)
        ]
        fields = found.model_dump(include={"race", "level", "scored", "ended_at"})
        return RaceRound(
            round=found.number, rows=rows, ended_by_host=found.ended_by_host or None, **fields
        )

    @handles(GetRacePlaces, slow=True)
    async def race_places(self, visitor: Visitor, request: GetRacePlaces) -> RacePlaces:
        found = [await self._place(game, visitor.player.id) for game in request.games]
        return RacePlaces(places=[place for place in found if place])

    async def _place(self, game: str, viewer: str) -> RacePlace | None:
        if not (records := await self._logs.read(game, last=0)):
            return None
        header = read_header(game, records)
        if not header.race or not (header.listed_race or header.owner == viewer):
            return None
        finished = await self._store.round(header.race, header.created_at)
        if not finished:
            return None
        placings = finished.placings
        if not (own := next((it for it in placings if it.game == game), None)):
            return None
        others = [placing.player for placing in placings if placing is not own]
        opponents = await self._players.people(others[:_NAMED_OPPONENTS])
        return RacePlace(
            game=game,
            race=header.race,
            place=own.place,
            racers=len(placings),
            opponents=opponents,
            scored=finished.scored,
        )
