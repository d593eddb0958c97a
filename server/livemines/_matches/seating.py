"""From a match to its race. Each player's node does this, so neither waits for the other's."""

from _livemines_core.calendar import day_of
from _livemines_core.protocol.base import Person
from _livemines_core.race import Race, Seat
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.sorts import flags_of
from _livemines_core.text import Text

from .._messaging.visitor import Visitor
from .._races.room import Rooms
from .._ratings.store import RatingStore
from .._redis.keys import FORMAT
from .queue import Match, SeekerQueue, Standing

_OPENED_WITHIN_MS = 60_000  # A match with no race after this long was left by both.


class Seating:
    def __init__(
        self, rooms: Rooms, queue: SeekerQueue, ratings: RatingStore, first_move_ms: int
    ) -> None:
        self._rooms = rooms
        self._queue = queue
        self._ratings = ratings
        self._first_move_ms = first_move_ms

    async def seat(self, visitor: Visitor, match: Match, ref: int | None = None) -> None:
        await self.open(match)
        if visitor.present:
            await self._rooms.follow(visitor, match.race, ref)

    async def open(self, match: Match) -> None:
        """Make the match's race, unless that has been done."""
        now = self._rooms.clock.now()
        race = Race(
            format=FORMAT,
            id=match.race,
            level=match.level,
            **flags_of("no-guess"),
            listed=match.listed,
            open_boards=False,
            seats=[Seat(player=player, seen_at=now) for player in match.players],
            most_seats=2,
            hostless=True,
            first_move_ms=self._first_move_ms,
            begins_at=now,
        )
        race.seats[-1].pace = match.bot_pace
        if match.rated:
            one, other = match.players
            race.rated_left = await self._ratings.rated_left(one, other, now)
            race.rated, race.rated_day = race.rated_left > 0, day_of(now)
            for seat in race.seats:
                skill = (await self._ratings.read(seat.player)).at(match.level)
                seat.rating, seat.provisional = skill.rating, skill.provisional
        await self._rooms.store.create(race)

    async def is_playing(self, player: str, match: Match | None) -> bool:
        """Whether the player has a game in this match, now or about to start."""
        if match is None:
            return False
        race = await self._rooms.store.read(match.race)
        if race is None:
            return self._rooms.clock.now() - match.at < _OPENED_WITHIN_MS
        if (seat := race.seat_of(player)) is None or seat.left:
            return False
        if race.status == "running":
            run = (await self._rooms.games.read_runs(race, {player} & {*race.dealt})).get(player)
            return run is not None and not run.ended
        return race.status == "countdown" or race.begins_at is not None

    async def require_free(self, player: Person) -> Standing:
        standing = await self._queue.standing(player)
        if await self.is_playing(player.id, standing.match):
            busy = Text("matches.busy", "{name} is in a match just now.", name=player.name)
            raise Refusal("forbidden", busy)
        return standing

    async def move_on(self, player: str, former: Match | None) -> None:
        """Give up the seat in a former match, or its rematch could start during the next."""
        if former:
            await if_found(self._rooms.store.change(former.race, lambda race: race.leave(player)))
