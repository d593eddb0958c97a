"""The parts of quick match, put together."""

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import ExportPage

from .._archive.database import Database
from .._games.dealer import Dealer
from .._jobs.runner import JobRunner
from .._players.holders import DataHolder
from .._races.races import Races
from .._ratings.store import RatingStore
from .._redis.caller import Caller
from .._settings import Settings
from .ladder import Ladders
from .matchmaker import PAIR, Matchmaker
from .offers import Offers
from .queue import SeekerQueue
from .reactions import Reactions
from .search import Searches
from .seating import Seating
from .seeking import SeekRequests
from .settling import Settling


class Matches(DataHolder):
    def __init__(
        self,
        caller: Caller,
        races: Races,
        ratings: RatingStore,
        database: Database,
        dealer: Dealer,
        jobs: JobRunner,
        settings: Settings,
    ) -> None:
        rooms = races.rooms
        clock, players, subscriptions = rooms.clock, rooms.players, rooms.subscriptions
        self._queue = queue = SeekerQueue(caller)
        first_move_ms = int(settings.match_first_move_seconds * 1000)
        self._seating = seating = Seating(rooms, queue, ratings, first_move_ms)
        self._ladders = ladders = Ladders(database, races.store, queue)
        bot_after_ms = int(settings.match_bot_seconds * 1000)
        searches = Searches(queue, seating, jobs.queue, clock, bot_after_ms)
        jobs.register(PAIR, Matchmaker(queue, clock).pair_pool)
        races.referee.effects.append(Settling(races.store, queue, ratings, players, clock).settle)
        races.referee.effects.append(ladders.note_win)
        races.referee.on_countdown.append(seating.note_countdown)
        self.handlers: list[object] = [
            SeekRequests(searches, subscriptions, caller, ratings, players, ladders, dealer),
            ladders,
            Offers(caller, players, seating, subscriptions, clock),
            Reactions(caller, races.store, subscriptions),
        ]

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.ladder = await self._ladders.wins(person.id)

    async def erase(self, person: Person) -> None:
        await self._seating.leave_all(person)
        await self._queue.forget(person.id)
