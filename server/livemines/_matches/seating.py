"""From a match to its race. Each player's node does this, so neither waits for the other's."""

from contextlib import suppress

from _livemines_core.calendar import day_of
from _livemines_core.protocol.base import Person
from _livemines_core.race import RATED_PER_DAY, Race, Seat
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.sorts import flags_of
from _livemines_core.text import Text

from .._archive.errors import ArchiveUnavailable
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
        if await self._rooms.store.read(match.race):
            return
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
        race.seats[-1].pace, race.seats[-1].ladder_bot = match.bot_pace, match.ladder_bot
        if match.rated:
            one, other = match.players
            race.rated_left, race.rated_day = RATED_PER_DAY, day_of(now)
            with suppress(ArchiveUnavailable):  # The match is rated once the database is back.
                race.rated_left = await self._ratings.rated_left(one, other, now)
                for seat in race.seats:
                    skill = (await self._ratings.read(seat.player)).at(match.level)
                    seat.rating, seat.provisional = skill.rating, skill.provisional
            race.rated = race.rated_left > 0
        await self._rooms.store.create(race)

    async def note_countdown(self, race: Race) -> None:
        """A race that begins ends its racers' searches, in whichever tab they run."""
        people = [seat.player for seat in race.racers if seat.pace is None]
        if people and not race.is_match:
            await self._queue.note_race(race.id, people)

    async def is_playing(self, player: str, match: Match | None) -> bool:
        """Whether the player has a game in this match, now or about to start."""
        if match is None:
            return False
        race = await self._rooms.store.read(match.race)
        if race is None:
            return self._rooms.clock.now() - match.at < _OPENED_WITHIN_MS
        if (seat := race.seat_of(player)) is None or seat.left:
            return False
        if race.status == "running" and not race.settled:
            return await self._has_open_board(race, player)
        return race.status == "countdown" or race.begins_at is not None

    async def is_racing(self, player: str, standing: Standing) -> bool:
        """Whether a page of theirs has a board to play in a race that is no match."""
        race = await self._rooms.store.read(standing.race) if standing.race else None
        if race is None or not race.under_way:
            return False
        if player not in await self._rooms.store.connected(race):
            return False
        if (seat := race.seat_of(player)) is None or seat.left:
            return False
        return race.status == "countdown" or await self._has_open_board(race, player)

    async def require_not_racing(self, player: str, standing: Standing) -> None:
        if await self.is_racing(player, standing):
            text = Text("matches.racing", "You are in a race. Finish it or leave it first.")
            raise Refusal("forbidden", text)

    async def require_free(self, player: Person) -> Standing:
        standing = await self._queue.standing(player)
        in_match = await self.is_playing(player.id, standing.match)
        if in_match or await self.is_racing(player.id, standing):
            busy = Text("matches.busy", "{name} is in a match just now.", name=player.name)
            raise Refusal("forbidden", busy)
        return standing

    async def leave_all(self, player: Person) -> None:
        """For a player who is being deleted. Their games go, so the race must know their moves."""
        standing = await self._queue.standing(player)
        await self._rooms.games.report_now()
        await self.move_on(player.id, standing.match)
        if standing.race:
            await self._leave(player.id, standing.race)

    async def move_on(self, player: str, former: Match | None) -> None:
        """Give up the seat in a former match, or its rematch could start during the next."""
        if former:
            await self._leave(player, former.race)

    async def _leave(self, player: str, race: str) -> None:
        await if_found(self._rooms.store.change(race, lambda stored: stored.leave(player)))

    async def _has_open_board(self, race: Race, player: str) -> bool:
        run = (await self._rooms.games.read_runs(race, {player} & {*race.dealt})).get(player)
        return run is not None and not run.ended
