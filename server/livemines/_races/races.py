"""The parts of racing, put together."""

from _livemines_core.race import Timing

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
        self.referee = Referee(store, games, listing, dealer, bots, jobs, clock, redis.uptime)
        self.rooms = Rooms(store, games, players, live_games, subscriptions, redis.pubsub, clock)
        jobs.register(SCHEDULE, Schedules(caller, store, jobs.queue, clock).open_next)
        self.handlers: list[object] = [
            RaceRequests(caller, self.rooms, self.referee, listing, dealer),
            RaceResults(store, players, logs),
            Invitations(caller, players),
        ]
