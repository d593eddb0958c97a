"""`livemines admin`."""

import argparse
import asyncio
import sys
from pathlib import Path

from .._api.dump import dump
from .._jobs.queue import JobQueue
from .._recovery.guard import Role
from .._settings import StoreSettings
from .._web.stores import Stores, open_stores
from . import events, moderation
from .backups import run_backup, run_restore
from .flags import add_flags, read_settings
from .store_redis import store_redis
from .streams import until_output_closes
from .subcommands import Subcommands

_FILE = {"file": "the backup's file"}
_ACTIONS = {
    "dump": ("Write the public ended games to standard output, as JSON Lines.", {}),
    "jobs": ("List the jobs that kept failing and were set aside.", {}),
    "backup": ("Copy Redis and the database to one file, while games go on.", _FILE),
    "restore": ("Fill an empty Redis and database from a backup.", _FILE),
    "rebuild": ("Fill Redis from the database, and make it the store's own.", {}),
}


def add_parser(subcommands: Subcommands) -> None:
    summary = "Moderate players and results, schedule events, and back up."
    parser = subcommands.add_parser("admin", help=summary, description=summary)
    add_flags(parser, StoreSettings)
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, (purpose, operands) in (moderation.ACTIONS | _ACTIONS | events.ACTIONS).items():
        action = actions.add_parser(name, help=purpose, description=purpose)
        for operand, meaning in operands.items():
            action.add_argument(operand, help=meaning)
        if name == "schedule":
            events.add_schedule_flags(action)
        if name == "jobs":
            action.add_argument("--retry", action="store_true", help="queue them again")
        moderation.add_action_flags(name, action)
        add_flags(action, StoreSettings)
    parser.set_defaults(run=lambda arguments: asyncio.run(_run(arguments)))


async def _run(arguments: argparse.Namespace) -> None:
    settings = read_settings(arguments, StoreSettings)
    if arguments.action in ("backup", "restore"):
        run = run_backup if arguments.action == "backup" else run_restore
        print(await run(settings, Path(arguments.file)))
        return
    role: Role = "rebuild" if arguments.action == "rebuild" else "admin"
    may_be_new = role == "rebuild" and bool(settings.database_url)
    async with (
        store_redis(settings, may_be_new=may_be_new) as redis,
        open_stores(redis, settings, role) as stores,
    ):
        with until_output_closes():
            if arguments.action == "dump":
                async for line in dump(redis, stores.logs, stores.players, stores.rankings):
                    sys.stdout.buffer.write(line)
            else:
                print(await _act(stores, arguments))


async def _act(stores: Stores, arguments: argparse.Namespace) -> str:
    if arguments.action == "rebuild":
        return f"Redis is rebuilt from the database at {stores.database.place}."
    if arguments.action == "jobs":
        return await _jobs(stores.jobs, retry=arguments.retry)
    if arguments.action in events.ACTIONS:
        return await events.act(stores, arguments)
    return await moderation.act(stores, arguments)


async def _jobs(queue: JobQueue, *, retry: bool) -> str:
    jobs = await queue.all_set_aside()
    for name in jobs if retry else ():
        await queue.retry(name)
    lines = [
        f"{name}: {'queued again' if retry else cause}" for name, cause in sorted(jobs.items())
    ]
    return "\n".join(lines) or "No job is set aside."
