"""What moves to the database, what is cleared out of it in time, and its backups."""

from ..._archive.expiry import Expiry
from ..._backup.daily import DailyBackups
from ..._games.archiving import Archiving
from ..._moderation.reports import Reports
from ..._players.guests import Guests
from ..._players.wiping import Wiping
from ..._rankings.pruning import Pruning
from ..._replays.import_quotas import ImportQuotas
from .games import Games
from .parts import Parts


def wire_upkeep(
    parts: Parts, games: Games, guests: Guests, imports: ImportQuotas
) -> DailyBackups | None:
    stores, jobs, settings = parts.stores, parts.jobs, parts.settings
    redis, database, clock = stores.redis, stores.database, stores.clock
    games.services.endings.effects.append(
        Archiving(redis, stores.logs, jobs, stores.activity.forget)
    )
    for documents in stores.documents:
        jobs.register(documents.job, documents.archive)

    expiry, pruning = Expiry(redis, jobs), Pruning(database, clock)
    expiry.steps += guests.expire, pruning.trim_bots
    expiry.steps += Reports(database, clock).expire, stores.players.addresses.expire
    expiry.archive_steps += pruning.expire, imports.expire, *(it.expire for it in stores.documents)
    parts.starting.append(expiry.start)
    Wiping(redis, database, jobs)

    if not settings.backup_dir:
        return None
    parts.add(backups := DailyBackups(settings.backup_dir, settings, database, clock))
    parts.background["backups"] = backups.run_forever
    return backups
