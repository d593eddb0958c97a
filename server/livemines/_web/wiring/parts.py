"""What every subject is given, and where it plugs itself in."""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter

from ..._jobs.runner import JobRunner
from ..._jobs.solver_pool import Solvers
from ..._messaging.subscriptions import Subscriptions
from ..._players.holders import DataHolder, GameAttachment
from ..._settings import Settings
from ..limits import Limits
from ..stores import Stores


class Parts:
    def __init__(
        self, stores: Stores, solvers: Solvers, limits: Limits, settings: Settings
    ) -> None:
        self.stores, self.solvers, self.limits, self.settings = stores, solvers, limits, settings
        self.jobs = JobRunner(stores.jobs, stores.pubsub, stores.clock)
        self.subscriptions = Subscriptions(stores.pubsub)

        self.subjects: list[object] = []
        self.holders: list[DataHolder] = []
        self.attachments: list[GameAttachment] = []
        self.routers: list[APIRouter] = []
        self.starting: list[Callable[[], Awaitable[None]]] = []
        self.background: dict[str, Callable[[], Awaitable[object]]] = {
            "jobs": self.jobs.run_forever
        }

    def add(self, *subjects: object) -> None:
        """Their `@handles` methods answer requests. A `DataHolder` joins export and deletion."""
        self.subjects += subjects
        self.holders += (it for it in subjects if isinstance(it, DataHolder))
