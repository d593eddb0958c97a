"""`livemines admin`."""

import argparse
import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from .._api.dump import dump
from .._backup.backups import back_up, restore
from .._jobs.queue import JobQueue
from .._recovery.guard import Role
from .._redis.append_only import FOLDER
from .._redis.client import open_redis
from .._redis.errors import CannotStart
from .._redis.private import private_redis, running_private_redis
from .._settings import StoreSettings
from .._web.stores import Stores, open_stores
from . import events, moderation
from .flags import add_flags, read_settings
from .streams import until_output_closes
from .subcommands import Subcommands

_FILE = {"file": "the backup's file"}
_ACTIONS = {
    "dump": ("Write the public ended games to standard output, as JSON Lines.", {}),
    "jobs": ("List the jobs that kept failing and were set aside.", {}),
    "backup": ("Copy the private Redis and SQLite to one file, while games go on.", _FILE),
    "restore": ("Fill a new data directory from a backup.", _FILE),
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
    if arguments.action == "backup":
        await asyncio.to_thread(back_up, settings, Path(arguments.file))
        print(f"Backed up {settings.data_dir} to {arguments.file}.")
        return
    if arguments.action == "restore":
        made_at = await restore(settings, Path(arguments.file))
        print(f"Restored {settings.data_dir} as of {made_at}. Players deleted since then are back.")
        return
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            url: str | None = settings.redis_url.get_secret_value()
        else:
            url = await running_private_redis(settings.data_dir)
        if url is None:
            may_be_empty = arguments.action == "rebuild" and settings.data_dir.is_dir()
            if not (may_be_empty or (settings.data_dir / FOLDER).exists()):
                raise CannotStart(
                    f"There is no livemines data in {settings.data_dir}. "
                    "Give the server's --data-dir or --redis-url."
                )
            url = await stack.enter_async_context(private_redis(settings.data_dir))
        redis = await stack.enter_async_context(open_redis(url, settings))
        role: Role = "rebuild" if arguments.action == "rebuild" else "admin"
        stores = await stack.enter_async_context(open_stores(redis, settings, role))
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
