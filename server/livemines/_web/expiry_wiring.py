"""What is cleared out of the database in time."""

from .._archive.expiry import Expiry
from .._jobs.runner import JobRunner
from .._moderation.reports import Reports
from .._players.guests import Guests
from .._rankings.pruning import Pruning
from .._replays.import_quotas import ImportQuotas
from .stores import Stores


def wire_expiry(
    stores: Stores, jobs: JobRunner, guests: Guests, reports: Reports, imports: ImportQuotas
) -> Expiry:
    expiry, pruning = Expiry(stores.redis, jobs), Pruning(stores.database, stores.clock)
    expiry.steps += (
        guests.expire,
        pruning.trim_bots,
        reports.expire,
        stores.players.addresses.expire,
    )
    expiry.archive_steps += pruning.expire, imports.expire, *(it.expire for it in stores.documents)
    return expiry
