"""The subjects' parts of the archive. Only a process that has one imports this, and SQLAlchemy."""

from typing import TYPE_CHECKING

from .._archive.database import Database
from .._archive.document_table import DocumentTable
from .._archive.expiry import Expiry
from .._games.log_table import LogTable
from .._insights.table import InsightTable
from .._jobs.runner import JobRunner
from .._rankings.archiving import Archiving
from .._rankings.history_table import HistoryTable
from .._rankings.winner_table import WinnerTable
from .._replays.pointer_table import PointerTable

if TYPE_CHECKING:
    from .stores import Stores


class Archive:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.logs = LogTable(database)
        self.history = HistoryTable(database)
        self.winners = WinnerTable(database)
        self.pointers = PointerTable(database)
        self.insights = InsightTable(database)
        self.documents = DocumentTable(database)

    def register_jobs(self, stores: "Stores", jobs: JobRunner) -> tuple[Archiving, Expiry]:
        clock, retention = stores.clock, stores.redis.retention
        archiving = Archiving(
            self.database,
            stores.logs,
            stores.history,
            stores.activity,
            stores.rankings,
            jobs,
            clock,
            retention,
        )
        for documents in stores.archived_documents:
            jobs.register(documents.job, documents.archive)
        steps = [archiving.expire, self.winners.expire, self.pointers.expire, self.documents.expire]
        steps.append(self.insights.expire)
        return archiving, Expiry(steps, jobs, clock, retention.archived_ms)
