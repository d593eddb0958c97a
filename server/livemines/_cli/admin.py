"""`livemines admin`."""

import argparse
import asyncio
import os
import sys
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path

from .._api.dump import dump
from .._backup.backups import back_up, restore
from .._jobs.queue import JobQueue
from .._jobs.runner import JobRunner
from .._moderation.moderation import Moderation
from .._players.account_changes import AccountChanges
from .._players.store import Account
from .._rankings.profiles import Profiles
from .._rankings.reader import RankingReader
from .._rankings.results import Results
from .._ratings.requests import RatingRequests
from .._redis.client import open_redis
from .._redis.errors import CannotStart
from .._redis.private import private_redis, running_private_redis
from .._settings import StoreSettings
from .._web.stores import Stores, open_stores
from . import events
from .flags import Subcommands, add_flags, read_settings

_PLAYER = {"player": "a player's id or name, or the id of one of their games"}
_FILE = {"file": "the backup's file"}
_ACTIONS = {
    "find": ("Show a player and their best results.", _PLAYER),
    "rename": ("Change a player's name.", _PLAYER | {"name": "the new name"}),
    "ban": ("Disconnect a player, keep them out, and hide their results.", _PLAYER),
    "unban": ("Let a player back in, with their results.", _PLAYER),
    "remove": ("Take a result off the leaderboards for good.", {"game": "the game's id"}),
    "suspicious": ("List the top results that look most like a program's.", {}),
    "dump": ("Write the public ended games to standard output, as JSON Lines.", {}),
    "jobs": ("List the jobs that kept failing and were set aside.", {}),
    "backup": ("Copy the private Redis and SQLite to one file, while games go on.", _FILE),
    "restore": ("Fill a new data directory from a backup.", _FILE),
    "forget-archive": ("Let the store take another archive, when its own is lost.", {}),
}


def add_parser(subcommands: Subcommands) -> None:
    summary = "Moderate players and results, schedule events, and back up."
    parser = subcommands.add_parser("admin", help=summary, description=summary)
    add_flags(parser, StoreSettings)
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, (purpose, operands) in (_ACTIONS | events.ACTIONS).items():
        action = actions.add_parser(name, help=purpose, description=purpose)
        for operand, meaning in operands.items():
            action.add_argument(operand, help=meaning)
        if name == "schedule":
            events.add_schedule_flags(action)
        if name == "jobs":
            action.add_argument("--retry", action="store_true", help="queue them again")
        if name == "suspicious":
            action.add_argument(
                "--top",
                type=int,
                choices=range(1, 101),
                default=20,
                metavar="N",
                help="rows to examine in each ranking, up to 100 (default: 20)",
            )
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
            if not (settings.data_dir / "appendonlydir").exists():
                raise CannotStart(
                    f"There is no livemines data in {settings.data_dir}. "
                    "Give the server's --data-dir or --redis-url."
                )
            url = await stack.enter_async_context(private_redis(settings.data_dir))
        redis = await stack.enter_async_context(open_redis(url, settings))
        if arguments.action == "forget-archive":
            await Stores(redis).marks.forget_archive()
            print("The next node to start with an archive makes that one the store's own.")
            return
        stores = await stack.enter_async_context(open_stores(redis, settings))
        if not stores.archive and await stores.marks.has_archive():
            print("Without --database-url, archived games are left out.", file=sys.stderr)
        if arguments.action == "dump":
            await _dump(stores)
        else:
            print(await _act(stores, arguments))


async def _dump(stores: Stores) -> None:
    try:
        async for line in dump(stores.redis, stores.logs, stores.players, stores.rankings):
            sys.stdout.buffer.write(line)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has had enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


async def _act(stores: Stores, arguments: argparse.Namespace) -> str:
    if arguments.action == "jobs":
        return await _jobs(stores.jobs, retry=arguments.retry)
    if arguments.action in events.ACTIONS:
        return await events.act(stores, arguments)
    moderation = _moderation(stores)
    if arguments.action == "remove":
        await moderation.remove_result(arguments.game)
        return f"Removed {arguments.game}. The player's next best time takes its place."
    if arguments.action == "suspicious":
        lines = [
            f"{row.game}  #{row.rank} {ranking}  {row.time_ms / 1000:.2f} s  "
            f"{row.name} ({row.player}): {'; '.join(signs)}"
            for ranking, row, signs in await moderation.suspects(arguments.top)
        ]
        return "\n".join(lines) or "No top result looks like a program's."

    account = await moderation.find(arguments.player)
    who = f"{account.person.name} ({account.person.id})"
    match arguments.action:
        case "rename":
            return f"{who} is now {await moderation.rename(account, arguments.name)}."
        case "ban" | "unban":
            await moderation.set_banned(account, arguments.action == "ban")
            return f"{who} is {'banned' if arguments.action == 'ban' else 'no longer banned'}."
    return "\n".join([who, *await _describe(stores, account)])


def _profiles(stores: Stores) -> Profiles:
    ratings = RatingRequests(stores.ratings, stores.players)
    return Profiles(
        stores.players, stores.rankings, stores.history, ratings.of_player, stores.clock
    )


def _moderation(stores: Stores) -> Moderation:
    players, rankings, clock = stores.players, stores.rankings, stores.clock
    reader = RankingReader(rankings, players, clock)
    results = Results(rankings, stores.history, players, stores.logs, clock)
    changes = AccountChanges(players, stores.notices, JobRunner(stores.jobs, stores.pubsub, clock))
    changes.effects += [
        _profiles(stores).sync_account,
        RatingRequests(stores.ratings, players).sync_account,
    ]
    return Moderation(
        players, changes, stores.logs, rankings, stores.history, reader, results, clock
    )


async def _jobs(queue: JobQueue, *, retry: bool) -> str:
    jobs = await queue.all_set_aside()
    for name in jobs if retry else ():
        await queue.retry(name)
    lines = [
        f"{name}: {'queued again' if retry else cause}" for name, cause in sorted(jobs.items())
    ]
    return "\n".join(lines) or "No job is set aside."


async def _describe(stores: Stores, account: Account) -> list[str]:
    profile = await _profiles(stores).read(account.person.id, 0, 1)
    since = datetime.fromtimestamp(account.created_at / 1000, UTC).date()
    kind = "bot" if account.person.bot else "person"
    lines = [f"  {kind}, since {since}{', BANNED' if account.banned else ''}"]
    for record in profile.levels:
        if record.played:
            rank = f", rank {record.rank}" if record.rank else ""
            level = record.level + " no-guess" * record.no_guess
            lines.append(f"  {level}: won {record.won} of {record.played}{rank}")
            lines += [f"    {best.time_ms / 1000:8.2f} s  {best.game}" for best in record.best]
    return lines
