"""A race as the people who follow it on this node see it."""

from _livemines_core.game import Game
from _livemines_core.protocol.base import Person, Reply
from _livemines_core.protocol.races import Racer, RaceState
from _livemines_core.race import Race, Seat

from .._games.live_games import LiveGames
from .._messaging.subscriptions import Subscription
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .races import Races

_RUNNING_POLL_SECONDS = 0.25
_WAITING_POLL_SECONDS = 1.0


class RaceRoom(Subscription):
    rest_seconds = 0.02

    def __init__(
        self,
        races: Races,
        players: PlayerStore,
        live_games: LiveGames,
        clock: Clock,
        identifier: str,
    ) -> None:
        self._races = races
        self._players = players
        self._live_games = live_games
        self._clock = clock
        super().__init__(races.documents.channel(identifier))
        self._id = identifier
        self._race: Race | None = None

    async def read(self) -> Reply:
        race, games = await self._races.advance(
            await self._races.change(self._id, self._note_presence)
        )
        people = await self._players.people(seat.player for seat in race.seats)
        self._race, now = race, self._clock.now()
        if self._races.is_open(race):
            self._races.listing.touch(race.id, now)

        state = RaceState(
            race=race.id,
            status=race.status,
            players=[
                self._racer(seat, person, games.get(seat.player), now)
                for seat, person in zip(race.seats, people, strict=True)
            ],
            level=race.level,
            no_guess=race.no_guess,
            open_boards=race.open_boards,
            host=self._races.host_of(race),
            round=race.round,
        )
        self.poll_seconds = _WAITING_POLL_SECONDS
        if race.status == "countdown":
            state.starts_in_ms = max(0, race.starts_at - now)
            self.poll_seconds = min(_WAITING_POLL_SECONDS, state.starts_in_ms / 2000)
        elif race.status == "running":
            state.ends_in_ms = max(0, race.starts_at + self._races.longest_ms - now)
            self.poll_seconds = _RUNNING_POLL_SECONDS
        return state

    def fingerprint(self, reply: Reply) -> object:
        return reply.model_dump(exclude={"starts_in_ms", "ends_in_ms"})

    def after_sending(self) -> None:
        """Hand each racer here their game, unless they follow it already."""
        if self._race is None or self._race.status != "running":
            return
        games = {seat.player: seat.game for seat in self._race.seats}
        for visitor in list(self.followers):
            game = games.get(visitor.player.id)
            if game and game not in visitor.games and (live := self._live_games.get(game)).records:
                self._live_games.follow(visitor, live, seat=0)
                visitor.tell(live.state(0))

    def _note_presence(self, race: Race) -> None:
        """Note who is connected here, often enough that none of them ever seems away."""
        now, here = self._clock.now(), {visitor.player.id for visitor in self.followers}
        seats = [seat for seat in race.seats if seat.player in here and seat.seen_at]
        if any(now - seat.seen_at > self._races.away_ms / 3 for seat in seats):
            for seat in seats:
                seat.seen_at = now

    def _racer(self, seat: Seat, person: Person, game: Game | None, now: int) -> Racer:
        return Racer(
            player=person.id,
            name=person.name,
            bot=person.bot,
            game=seat.game,
            status=game.status if game else "lost" if seat.game else "ready",
            progress=round(game.progress, 4) if game else 0,
            time_ms=game.elapsed_at(now) if game and game.ended else None,
            place=seat.place,
            score=seat.score,
            away=seat.pace is None and now - seat.seen_at > self._races.away_ms,
        )
