"""The parts of racing, put together."""

from _livemines_core.race import Timing

from .._archive.database import Database
from .._bots.house_bots import Bots
from .._games.dealer import Dealer
from .._games.live_games import LiveGames
from .._games.logs import GameLogs
from .._jobs.runner import JobRunner
from .._messaging.subscriptions import Subscriptions
from .._players.store import PlayerStore
from .._redis.client import Redis
from .._settings import Settings
from .games import RaceGames
from .invitations import Invitations
from .listing import OpenRaces
from .outages import Outages
from .referee import Referee
from .requests import RaceRequests
from .results import RaceResults
from .room import Rooms
from .schedules import SCHEDULE, Schedules
from .store import RaceStore


class Races:
    def __init__(
        self,
        redis: Redis,
        database: Database,
        store: RaceStore,
        players: PlayerStore,
        logs: GameLogs,
        live_games: LiveGames,
        subscriptions: Subscriptions,
        dealer: Dealer,
        bots: Bots,
        jobs: JobRunner,
        settings: Settings,
    ) -> None:
        caller, clock = redis.caller, redis.clock
        store.timing = Timing(
            countdown_ms=int(settings.race_countdown_seconds * 1000),
            longest_ms=int(settings.race_seconds * 1000),
            idle_ms=int(settings.race_idle_seconds * 1000),
            away_ms=int(settings.race_away_seconds * 1000),
        )
        self.store = store
        self.games = games = RaceGames(store, players, live_games, clock)
        self.listing = listing = OpenRaces(caller, store, players, clock)
        self.outages = outages = Outages(caller, store, clock)
        self.referee = Referee(
            store, games, listing, dealer, bots, jobs, clock, redis.uptime, outages
        )
        self.rooms = Rooms(store, games, players, live_games, subscriptions, redis.pubsub, clock)
        self.schedules = Schedules(database, caller, store, jobs.queue, clock)
        jobs.register(SCHEDULE, self.schedules.open_coming)
        self.handlers: list[object] = [
            RaceRequests(caller, self.rooms, self.referee, listing, dealer),
            RaceResults(store, players, logs),
            Invitations(caller, players),
        ]
