"""Each subject's part of Redis. A node and `livemines admin` both start from these."""

from _livemines_core.calendar import DAY_MS

from .._games.logs import GameLogs
from .._jobs.queue import JobQueue
from .._players.activity import Activity
from .._players.notices import Notices
from .._players.store import PlayerStore
from .._rankings.history import History
from .._rankings.store import RankingStore
from .._redis.client import Redis
from .._redis.documents import Documents
from .._redis.listings import Listing


class Stores:
    def __init__(self, redis: Redis) -> None:
        caller, retention = redis.caller, redis.retention
        self.caller = caller
        self.redis = redis
        self.clock = redis.clock
        self.pubsub = redis.pubsub
        self.jobs = JobQueue(caller, redis.clock)
        self.logs = GameLogs(caller, redis.pubsub, retention)
        self.players = PlayerStore(caller, retention)
        self.activity = Activity(caller, retention)
        self.notices = Notices(caller)
        self.history = History(caller, retention)
        self.rankings = RankingStore(caller)
        self.open_races = Listing(caller, "open-races", fresh_ms=20_000)
        self.races = Documents(caller, "race", retention.finished_ms)
        self.daily_boards = Documents(caller, "daily", 2 * DAY_MS)
