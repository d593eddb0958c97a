"""Moving a race along: dealing its games, ending those that are overdue, and the standings.

No node owns a race. Whichever one looks at it takes the steps that are due, and each step can
safely be taken twice.
"""

import asyncio
from collections.abc import Callable

from _livemines_core.events import Event, Kind
from _livemines_core.game import Game
from _livemines_core.levels import LEVELS
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.races import OpenRace
from _livemines_core.race import MOST_SEATS, Race
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._bots.house_bots import Bots
from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.documents import Documents
from .._redis.ids import derived_id
from .._redis.listings import Listing
from .._settings import Settings

_LISTED_RACES = 20
_AWAYS_UNTIL_GONE = 3  # Long enough for a node to restart.


def race_game_id(race: Race, player: str) -> str:
    return derived_id("race", race.id, str(race.starts_at), player)


class Races:
    def __init__(
        self,
        documents: Documents,
        listing: Listing,
        players: PlayerStore,
        live_games: LiveGames,
        bots: Bots,
        clock: Clock,
        settings: Settings,
    ) -> None:
        self._players = players
        self._live_games = live_games
        self._bots = bots
        self._clock = clock
        self.documents = documents
        self.listing = listing
        self.longest_ms = int(settings.race_seconds * 1000)
        self.away_ms = int(settings.race_away_seconds * 1000)
        self._idle_ms = int(settings.race_idle_seconds * 1000)

    async def create(self, race: Race) -> None:
        await self.documents.replace(race.id, b"", race.model_dump_json().encode())

    async def change(self, identifier: str, edit: Callable[[Race], object]) -> Race:
        """Edit the stored race, starting over whenever another node was quicker."""
        stored = await self.documents.read(identifier)
        while True:
            if not stored:
                raise Refusal(
                    "not_found",
                    Text(
                        "races.missing",
                        "There is no race '{race}'. It may have expired.",
                        race=identifier,
                    ),
                )
            race = Race.model_validate_json(stored)
            edit(race)
            edited = race.model_dump_json().encode()
            if edited != stored:
                stored = await self.documents.replace(identifier, stored, edited)
            if edited == stored:
                return race

    async def read(self, identifier: str) -> Race:
        return await self.change(identifier, lambda race: None)

    def host_of(self, race: Race) -> str:
        return race.host(self._clock.now() - self.away_ms)

    async def advance(self, race: Race) -> tuple[Race, dict[str, Game]]:
        """The race as it is now, with each racer's game."""
        if race.status == "countdown" and self._clock.now() >= race.starts_at:
            race = await self._start(race)
        games = await self._games(race)
        if race.status != "running":
            return race, games
        self._bots.drive(race, games)
        if overdue := self._overdue(race, list(games.values())):
            await asyncio.gather(*(self.forfeit(game.facts.header.id) for game in overdue))
            games = await self._games(race)
        if all(game.ended for game in games.values()):
            # First the boards, so that whoever hears "finished" can see them.
            await asyncio.gather(*(self._unseal(game.facts.header.id) for game in games.values()))
            race = await self._step(race, lambda stored: stored.finish(games))
        return race, games

    async def release_if_over(self, game: Game) -> bool:
        """Open a sealed game whose round is over, even if nobody was there to see it end."""
        header = game.facts.header
        if stored := await self.documents.read(header.race or ""):
            race, _ = await self.advance(Race.model_validate_json(stored))
            if race.under_way and race.starts_at == header.created_at:
                return False
        await self.forfeit(header.id)
        await self._unseal(header.id)
        return True

    async def forfeit(self, game: str) -> None:
        await self._append(game, Kind.FORFEIT, lambda current: not current.ended)

    async def open_races(self) -> list[OpenRace]:
        listed = await self.listing.latest(self._clock.now(), _LISTED_RACES)
        documents = await asyncio.gather(*map(self.documents.read, listed))
        races = [Race.model_validate_json(document) for document in documents if document]
        races = [race for race in races if self.is_open(race)]
        hosts = await self._players.people(map(self.host_of, races))
        return [
            OpenRace(
                race=race.id,
                level=race.level,
                no_guess=race.no_guess,
                host=host.name,
                seats=len(race.seats),
            )
            for race, host in zip(races, hosts, strict=True)
        ]

    def is_open(self, race: Race) -> bool:
        since = self._clock.now() - self.away_ms
        attended = any(seat.pace is None and seat.seen_at >= since for seat in race.seats)
        return race.listed and race.status == "lobby" and attended and len(race.seats) < MOST_SEATS

    async def _start(self, race: Race) -> Race:
        people = await self._players.people(seat.player for seat in race.seats)
        await asyncio.gather(*(self._create_game(race, person) for person in people))

        def run(stored: Race) -> None:
            stored.status = "running"
            for seat in stored.seats:
                seat.game = race_game_id(stored, seat.player)

        return await self._step(race, run)

    async def _create_game(self, race: Race, racer: Person) -> None:
        header = new_header(
            racer,
            race.starts_at,
            id=race_game_id(race, racer.id),
            mode="race",
            race=race.id,
            level=race.level,
            size=LEVELS[race.level],
            no_guess=race.no_guess,
            open_boards=race.open_boards,
            listed=race.listed and race.open_boards,
            bitmap=race.bitmap,
            start=race.start,
        )
        await self._live_games.create(header, racer)

    async def _step(self, seen: Race, edit: Callable[[Race], None]) -> Race:
        """Edit the race, unless another node has moved it on already."""

        def unless_moved(race: Race) -> None:
            if (race.round, race.status) == (seen.round, seen.status):
                edit(race)

        return await self.change(seen.id, unless_moved)

    async def _games(self, race: Race) -> dict[str, Game]:
        games = await asyncio.gather(*(self._live_games.peek(s.game) for s in race.seats if s.game))
        return {game.facts.header.owner: game for game in games if game}

    def _overdue(self, race: Race, games: list[Game]) -> list[Game]:
        playing = [game for game in games if not game.ended]
        if len(playing) < len(games) and all(self._is_deserted(race, game) for game in playing):
            return playing  # Those who are done wait for nobody who has gone.
        return [game for game in playing if self._is_overdue(race, game)]

    def _is_deserted(self, race: Race, game: Game) -> bool:
        seat = race.seat_of(game.facts.header.owner)
        gone_since = self._clock.now() - _AWAYS_UNTIL_GONE * self.away_ms
        return seat is not None and seat.pace is None and max(seat.seen_at, game.at) < gone_since

    def _is_overdue(self, race: Race, game: Game) -> bool:
        seat = race.seat_of(game.facts.header.owner)
        left = seat is not None and seat.seen_at == 0
        deadline = min(race.starts_at + self.longest_ms, game.at + self._idle_ms)
        return left or self._clock.now() > deadline

    async def _unseal(self, game: str) -> None:
        await self._append(game, Kind.UNSEAL, lambda current: current.facts.sealed)

    async def _append(self, game: str, kind: Kind, needed: Callable[[Game], bool]) -> None:
        now = self._clock.now()
        await self._live_games.get(game).commit(
            lambda current: Event(kind, max(now, current.at)) if needed(current) else None
        )
