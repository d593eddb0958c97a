"""Each subject's part of Redis and of the archive. Nodes and `livemines admin` start from these."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from .._archive.documents import ArchivedDocuments
from .._archive.location import database_url_of
from .._games.logs import GameLogs
from .._jobs.queue import JobQueue
from .._players.activity import Activity
from .._players.notices import Notices
from .._players.store import PlayerStore
from .._races.store import RaceStore
from .._rankings.history import History
from .._rankings.store import RankingStore
from .._ratings.store import RatingStore
from .._redis.client import Redis
from .._settings import StoreSettings
from .._upgrade.marks import Marks

if TYPE_CHECKING:
    from .archive import Archive


class Stores:
    def __init__(self, redis: Redis, archive: "Archive | None" = None) -> None:
        self.redis, self.archive = redis, archive
        if archive:
            self.database = archive.database
        caller, retention = redis.caller, redis.retention
        self.caller = caller
        self.clock = redis.clock
        self.pubsub = redis.pubsub
        self.jobs = JobQueue(caller, redis.clock)
        self.marks = Marks(caller, self.jobs)
        self.logs = GameLogs(caller, redis.pubsub, retention, archive.logs if archive else None)
        self.players = PlayerStore(caller, retention)
        self.activity = Activity(caller, retention)
        self.notices = Notices(caller)
        self.history = History(caller, retention, archive.history if archive else None)
        self.rankings = RankingStore(caller)
        self.ratings = RatingStore(caller)
        self.archived_documents: list[ArchivedDocuments] = []
        races, rounds = (
            self._documents(it, retention.finished_ms) for it in ("race", "race-round")
        )
        self.races = RaceStore(redis, races, rounds)

    def _documents(self, kind: str, lifetime_ms: int) -> ArchivedDocuments:
        table = self.archive.documents if self.archive else None
        documents = ArchivedDocuments(self.redis.caller, kind, lifetime_ms, self.clock, table)
        self.archived_documents.append(documents)
        return documents


@asynccontextmanager
async def open_stores(redis: Redis, settings: StoreSettings) -> AsyncIterator[Stores]:
    from .._archive.opening import open_database
    from .archive import Archive

    async with open_database(database_url_of(settings), Stores(redis).marks) as database:
        yield Stores(redis, Archive(database))
