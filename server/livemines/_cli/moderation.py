"""The actions of `livemines admin` that deal with players and results."""

import argparse
from collections.abc import Callable

from _livemines_core.calendar import day_of, minute_of
from _livemines_core.durations import in_seconds
from _livemines_core.protocol.moderation import Case, Win

from .._jobs.runner import JobRunner
from .._jobs.solver_pool import Pool
from .._moderation.cases import CaseFinder
from .._moderation.moderation import Moderation
from .._players.account import Account
from .._players.addresses import KEPT_DAYS
from .._players.name_rules import Blocklist
from .._rankings.profiles import Profiles
from .._replays.pointer_store import PointerStore
from .._web.stores import Stores
from .._web.wiring.moderation import wire_account_changes, wire_moderation

_PLAYER = {"player": "a player's id or name, or the id of one of their games"}
_WORD = {"word": "a word or phrase. With * at an end, it also counts as part of a longer word"}
ACTIONS = {
    "find": ("Show a player and their best results.", _PLAYER),
    "rename": ("Change a player's name, and lock it.", _PLAYER | {"name": "the new name"}),
    "unlock": ("Let a player choose their name again.", _PLAYER),
    "ban": ("Disconnect a player, keep them out, and hide their results.", _PLAYER),
    "unban": ("Let a player back in, with their results.", _PLAYER),
    "remove": ("Take a result off the leaderboards for good.", {"game": "the game's id"}),
    "refund": ("Give back the rating that a player's opponents lost to them.", _PLAYER),
    "suspicious": ("List the top results that look most like a program's.", {}),
    "reports": ("List the names and results that players have reported.", {}),
    "dismiss": ("Close the reports of a player's name, or of the game that is given.", _PLAYER),
    "block": ("Refuse new names that have a word.", _WORD),
    "allow": ("Take a word off the blocklist.", _WORD),
    "blocklist": ("List your changes to the default blocklist.", {}),
    "promote": ("Make a player a moderator.", _PLAYER),
    "demote": ("Make a moderator an ordinary player.", _PLAYER),
    "audit": ("List what you and the moderators have done, the latest last.", {}),
}
_ANALYSIS_SECONDS = 30
_AUDIT_LINES = 10_000


def add_action_flags(name: str, action: argparse.ArgumentParser) -> None:
    add = action.add_argument
    if name == "suspicious":
        rows = "rows to examine in each ranking, up to 100 (default: 20)"
        add("--top", type=int, choices=range(1, 101), default=20, metavar="N", help=rows)
    if name == "ban":
        add("--hours", type=_hours(100_000), metavar="N", help="how long (default: for good)")
        guests = "also stop new guests from the player's last address for so long"
        add("--address-hours", type=_hours(24 * KEPT_DAYS), metavar="N", help=guests)


async def act(stores: Stores, arguments: argparse.Namespace) -> str:
    jobs = JobRunner(stores.jobs, stores.pubsub, stores.clock)
    pool = Pool(1, _ANALYSIS_SECONDS, 1, niceness=10)
    paths = PointerStore(stores.redis, stores.logs, jobs, pool, stores.pointers)
    moderation, finder = wire_moderation(stores, wire_account_changes(stores, jobs), paths, pool)
    try:
        if "player" not in arguments:
            return await _act_on_site(moderation, finder, stores, arguments)
        account = await moderation.find(arguments.player)
        who = f"{account.person.name} ({account.person.id})"
        if arguments.action == "find":
            return "\n".join([who, *await _describe(stores.profiles, account)])
        return who + await _act_on_player(moderation, account.person.id, stores, arguments)
    finally:
        await pool.close()


async def _act_on_site(
    moderation: Moderation, finder: CaseFinder, stores: Stores, arguments: argparse.Namespace
) -> str:
    match action := arguments.action:
        case "remove":
            await moderation.remove_result(None, arguments.game)
            return f"Removed {arguments.game}. The player's next best time takes its place."
        case "suspicious":
            lines = [
                f"{row.game}  #{row.rank} {ranking}  {in_seconds(row.time_ms)}  "
                f"{row.name} ({row.player}): {_signs(win)}"
                for ranking, row, win in await finder.suspects(arguments.top)
            ]
            return "\n".join(lines) or "No top result looks like a program's."
        case "reports":
            return "\n".join(map(_report, await finder.reported())) or "No report is open."
        case "block" | "allow":
            await moderation.edit_blocklist(arguments.word, blocked=action == "block")
            return f"New names {'cannot' if action == 'block' else 'may'} have {arguments.word}."
        case "blocklist":
            edits = sorted((await Blocklist(stores.database).edits()).items())
            lines = [f"{'block' if blocked else 'allow'} {word}" for word, blocked in edits]
            return "\n".join(lines) or "The default list is unchanged."
    entries = await moderation.audit.latest(_AUDIT_LINES)
    named = {player for entry in entries for player in (entry.by, entry.player) if player}
    names = {it.id: f"{it.name} ({it.id})" for it in await stores.players.people(named)}
    lines = [
        f"{minute_of(it.at)} UTC  {names.get(it.by or '', 'command line')}: "
        + " ".join(filter(None, (it.action, names.get(it.player or ""), it.detail)))
        + (f": “{it.former_name}” became “{it.new_name}”" if it.new_name else "")
        for it in reversed(entries)
    ]
    return "\n".join(lines) or "Nothing has been done yet."


async def _act_on_player(
    moderation: Moderation, player: str, stores: Stores, arguments: argparse.Namespace
) -> str:
    """Gives the rest of a sentence that starts with the player."""
    match action := arguments.action:
        case "rename":
            return f" is now {await moderation.rename(None, player, arguments.name)}."
        case "unlock":
            await moderation.unlock(player)
            return " may choose a name again."
        case "ban":
            await moderation.ban(None, player, arguments.hours, arguments.address_hours)
            unknown = arguments.address_hours and not await stores.players.addresses.last_of(player)
            note = " No address of theirs is known." if unknown else ""
            return f" is banned{_until(await stores.players.require(player))}.{note}"
        case "unban":
            banned = (await stores.players.require(player)).banned
            await moderation.unban(None, player)
            return " is no longer banned." if banned else " was not banned."
        case "refund":
            back = await moderation.refund(None, player)
            return f": rating given back: {sum(back.values())}; opponents: {len(back)}."
        case "dismiss":
            is_game = await moderation.owner_of(arguments.player)
            await moderation.dismiss(None, player, arguments.player if is_game else None)
            return f": the reports of their {'result' if is_game else 'name'} are closed."
    await moderation.set_moderator(player, action == "promote")
    return " is a moderator: see /moderation." if action == "promote" else " is not a moderator."


async def _describe(profiles: Profiles, account: Account) -> list[str]:
    profile = await profiles.read(account.person.id, 0, 1, own=True)
    marks = {
        "bot" if account.person.bot else "person": True,
        f"since {day_of(account.created_at)}": True,
        "moderator": account.moderator,
        "name locked": account.name_locked,
        f"BANNED{_until(account)}": account.banned,
    }
    lines = ["  " + ", ".join(mark for mark, holds in marks.items() if holds)]
    for record in profile.levels:
        if record.played:
            rank = f", rank {record.rank}" if record.rank else ""
            level = record.level + f" {record.sort}" * (record.sort != "classic")
            lines.append(f"  {level}: won {record.won} of {record.played}{rank}")
            lines += [f"    {in_seconds(best.time_ms):>10}  {best.game}" for best in record.best]
    return lines


def _report(case: Case) -> str:
    what = f"result {case.win.game}: {_signs(case.win) or 'no signs'}" if case.win else "name"
    if not case.win and case.reported_name != case.player.name:
        what += f", reported as “{case.reported_name}”"
    return f"{case.reports}×  {case.player.name} ({case.player.id}), {what}"


def _signs(win: Win) -> str:
    return "; ".join(sign.text for sign in win.signs)


def _until(account: Account) -> str:
    return f" until {minute_of(account.ban_ends)} UTC" if account.ban_ends else ""


def _hours(most: int) -> Callable[[str], float]:
    def hours(text: str) -> float:
        if not 0 < float(text) <= most:
            raise argparse.ArgumentTypeError(f"give a number above 0, up to {most}")
        return float(text)

    return hours
