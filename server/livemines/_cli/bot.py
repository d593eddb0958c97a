"""`livemines bot`: play on any server with the built-in strategy or a user's function."""

import argparse
import asyncio
import os
from functools import partial
from itertools import count
from math import dist
from pathlib import Path

from _livemines_core.durations import in_seconds
from _livemines_core.levels import LEVELS

from .._evaluation.solver import SolverFault, failure
from .._evaluation.worker import BUILT_IN, Solver, Worker
from .._failure import CommandFailed
from ..client import Client, Game, ServerError, connect
from .numbers import add_timeout, between
from .subcommands import Subcommands

_LOCAL = "http://127.0.0.1:8000"
_MOVES_OF_REST = 6


def add_parser(subcommands: Subcommands) -> None:
    summary = "Play on a server with the built-in strategy or your own, labelled as a bot."
    parser = subcommands.add_parser("bot", help=summary, description=summary)
    add = parser.add_argument
    add("url", nargs="?", help=f"the server (default: that of the race's link, or {_LOCAL})")
    add(
        "--solver",
        default=BUILT_IN,
        metavar="FILE.py:FUNCTION",
        help="play with this function, as `evaluate` does (default: the built-in strategy)",
    )
    add_timeout(parser, "a move")
    add("--level", choices=list(LEVELS), default="intermediate", help="default: %(default)s")
    add("--no-guess", action="store_true", help="play boards that need no guess")
    add("--hard", action="store_true", help="play no-guess boards that need hard logic")
    add("--pace", type=between(float, 0.1, 10_000), default=3, help="moves a second (default: 3)")
    add("--games", type=between(int, 1, 10**9), help="stop after so many (default: never)")
    rivals = parser.add_mutually_exclusive_group().add_argument
    rivals("--seek", action="store_true", help="play rated quick matches against other bots")
    rivals("--race", help="take a seat in this race, given by its link or id, and play every round")
    add("--name", help="the name of a new bot")
    add(
        "--token-file",
        type=Path,
        metavar="FILE",
        help="be the same bot on every run: the token is read from here, or saved here if new",
    )
    parser.epilog = "A token can also be given in the environment, as LIVEMINES_TOKEN."
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    try:
        # The worker stops first, which frees a thread that is waiting for it.
        with asyncio.Runner() as loop, Worker(options.solver, options.timeout) as worker:
            worker.load()
            loop.run(_session(worker, options))
    except (OSError, ServerError, ValueError) as error:
        raise CommandFailed(str(error)) from None


async def _session(worker: Worker, options: argparse.Namespace) -> None:
    token = os.environ.get("LIVEMINES_TOKEN") or _saved_token(options.token_file)
    url = options.url or (options.race if "://" in (options.race or "") else _LOCAL)
    async with connect(url, name=options.name, token=token) as client:
        if not client.bot:
            raise CommandFailed("That token is a person's. A bot plays only under a bot's label.")
        if options.token_file and not token:
            options.token_file.write_text(client.token + "\n")
        print(f"Playing as {client.name} (player {client.player})", flush=True)
        await _play_games(client, worker, options)


def _saved_token(file: Path | None) -> str | None:
    if file is None:
        return None
    if not file.exists():
        file.touch(mode=0o600)  # Before there is a token to lose, should the path be unusable.
    return file.read_text("utf-8-sig").strip() or None


async def _play_games(client: Client, worker: Worker, options: argparse.Namespace) -> None:
    race = await client.join_race(options.race) if options.race else None
    wins = 0
    for played in count(1):
        if race:
            game = await race.next_game()
        elif options.seek:
            game = await _match_game(client, options.level)
        else:
            sort = {"hard": True} if options.hard else {"no_guess": options.no_guess}
            game = await client.new_game(options.level, **sort)
        await _play(game, worker, options.pace)
        wins += game.status == "won"
        outcome = f"{game.status} in {in_seconds(game.time_ms)}"
        print(f"Game {game.id}: {outcome}. Won {wins} of {played}.", flush=True)
        if played == options.games:
            return
        if race:
            await race.finished()
            if race.over:
                return
        else:
            await asyncio.sleep(_MOVES_OF_REST / options.pace)


async def _match_game(client: Client, level: str) -> Game:
    while True:
        match = await client.seek(level)
        try:
            return await match.next_game()
        except ServerError:
            if not match.over:  # Otherwise the opponent left before the start.
                raise


async def _play(game: Game, worker: Worker, pace: float) -> None:
    clock, last = asyncio.get_running_loop().time, (0, 0)
    due = clock()
    while not game.over:
        worker.begin(Solver.reveals, game.rows, game.mines)
        try:
            last = min(await asyncio.to_thread(worker.result), key=partial(dist, last))
        except SolverFault as fault:
            where = f"It was in game {game.id}"
            raise failure(worker.name, fault, where, worker.rows, game.mines) from None
        due = max(due + 1 / pace, clock())
        await asyncio.sleep(due - clock())
        await game.reveal(*last)
