"""Each subject's part of Redis and of the database. Nodes and `admin` start from these."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .._archive.database import Database
from .._archive.documents import ArchivedDocuments
from .._games.log_table import LogTable
from .._games.logs import GameLogs
from .._jobs.queue import JobQueue
from .._players.activity import Activity
from .._players.notices import Notices
from .._players.store import PlayerStore
from .._races.store import RaceStore
from .._rankings.history import History
from .._rankings.outbox import Outbox
from .._rankings.profiles import Profiles
from .._rankings.reader import RankingReader
from .._rankings.store import RankingStore
from .._ratings.requests import ratings_of
from .._ratings.store import RatingStore
from .._recovery.guard import Role, open_database
from .._redis.client import Redis
from .._replays.pointer_table import PointerTable
from .._settings import StoreSettings


class Stores:
    def __init__(self, redis: Redis, database: Database) -> None:
        caller, clock, retention = redis.caller, redis.clock, redis.retention
        self.redis, self.database = redis, database
        self.caller, self.clock, self.pubsub = caller, clock, redis.pubsub
        self.jobs = JobQueue(caller, clock)

        self.logs = GameLogs(caller, redis.pubsub, retention, LogTable(database))
        self.pointers = PointerTable(database)

        self.players = players = PlayerStore(redis, database, self.jobs)
        self.activity = Activity(caller, retention)
        self.notices = Notices(caller)

        self.outbox = Outbox(redis)
        self.history = history = History(database, self.outbox, clock)
        self.rankings = rankings = RankingStore(redis)
        self.ranking_reader = RankingReader(rankings, history, players, clock)
        self.profiles = Profiles(players, rankings, history, self.outbox, ratings_of)
        self.ratings = RatingStore(players)

        self.documents = [
            ArchivedDocuments(caller, kind, retention.finished_ms, clock, database)
            for kind in ("race", "race-round")
        ]
        self.races = RaceStore(redis, *self.documents)


@asynccontextmanager
async def open_stores(redis: Redis, settings: StoreSettings, role: Role) -> AsyncIterator[Stores]:
    async with open_database(redis, settings, role) as database:
        yield Stores(redis, database)
