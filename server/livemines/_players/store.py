"""Who the players are: their records, names, secrets and games."""

import asyncio
import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from _livemines_core.protocol.base import Person
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._jobs.queue import Job, enqueue_claimed
from .._redis.caller import Caller, Check, Command
from .._redis.ids import new_id
from .._redis.keys import FORMAT, central, spread
from .._redis.retention import Retention

_GONE = "Deleted player"
_CLAIM_MS = 60_000
_FOR_GOOD = 1  # In the field `banned`. Any other value is when the ban ends.


class Account(NamedTuple):
    person: Person
    forms: list[str]  # The look-alike forms of the name, each claimed in a key of its own.
    created_at: int
    banned: bool
    guest: bool  # Has finished no game, and so will expire.
    secrets: dict[str, str]  # Each secret's digest, with its kind.
    banned_until: int | None = None
    name_locked: bool = False
    moderator: bool = False


def player_key(player: str) -> str:
    return spread("player", player)


def _name_keys(forms: Iterable[str]) -> list[str]:
    return [central(f"name:{form}") for form in forms]


def _code_keys(digest: str, attempt: str | None) -> list[str]:
    """Where a device code waits, and where it moves to once an attempt has used it."""
    unused = spread("code", digest)
    return [unused, f"{unused}:{attempt}"] if attempt else [unused]


class PlayerStore:
    def __init__(self, caller: Caller, retention: Retention) -> None:
        self._caller = caller
        self._retention = retention

    async def create(self, person: Person, forms: list[str], now: int) -> Account:
        key = player_key(person.id)
        fields = ("format", FORMAT, "name", person.name, "forms", json.dumps(forms))
        await self._caller.run(
            ("HSET", key, *fields, "bot", int(person.bot), "created_at", now),
            ("PEXPIRE", key, self._retention.guest_ms),
        )
        return Account(person, forms, now, banned=False, guest=True, secrets={})

    async def read(self, player: str) -> Account | None:
        key = player_key(player)
        flat, lifetime = await self._caller.run(("HGETALL", key), ("PTTL", key))
        if not flat:
            return None
        fields = {k.decode(): v.decode() for k, v in zip(flat[::2], flat[1::2], strict=True)}
        until = int(fields.get("banned", _FOR_GOOD))
        return Account(
            Person(id=player, name=fields["name"], bot=fields["bot"] == "1"),
            json.loads(fields["forms"]),
            int(fields["created_at"]),
            banned="banned" in fields,
            guest=lifetime >= 0,
            secrets={k[7:]: kind for k, kind in fields.items() if k.startswith("secret:")},
            banned_until=None if until == _FOR_GOOD else until,
            name_locked="name_locked" in fields,
            moderator="moderator" in fields,
        )

    async def require(self, player: str) -> Account:
        if (account := await self.read(player)) is None:
            raise Refusal(
                "not_found",
                Text(
                    "players.missing",
                    "There is no player '{player}'. They may have been deleted.",
                    player=player,
                ),
            )
        return account

    async def people(self, players: Iterable[str]) -> list[Person]:
        """Today's names. Nothing else stores a name, so a new one shows everywhere at once."""
        ids = list(players)
        found = await asyncio.gather(
            *(self._caller.run(("HMGET", player_key(player), "name", "bot")) for player in ids)
        )
        return [
            Person(id=player, name=name.decode() if name else _GONE, bot=bot == b"1")
            for player, ((name, bot),) in zip(ids, found, strict=True)
        ]

    async def claim_name(self, player: str, forms: list[str]) -> bool:
        """Hold a name for a moment. `renew` makes the claim last, once the player has the name."""
        keys = _name_keys(forms)
        return bool(await self._caller.call("claim_name", keys, player, _CLAIM_MS, False))

    async def release_name(self, player: str, forms: list[str]) -> None:
        if forms:
            await self._caller.call("release_name", _name_keys(forms), player)

    async def holder_of(self, forms: list[str]) -> str | None:
        return await self._first_holder(_name_keys(forms))

    async def _first_holder(self, keys: list[str]) -> str | None:
        holders = await self._caller.run(*(("GET", key) for key in keys))
        return next((holder.decode() for holder in holders if holder), None)

    async def set_name(
        self, player: str, name: str, forms: list[str], job: Job, *, imposed: bool
    ) -> bool:
        """Take a claimed name, unless the present one is locked. The job gives up the former."""
        queueing = enqueue_claimed(job)
        keys = [player_key(player), spread("former-names", player), queueing[1]]
        arguments = name, json.dumps(forms), imposed, queueing
        return bool(await self._caller.call("set_name", keys, *arguments))

    async def release_former_names(self, player: str) -> None:
        key = spread("former-names", player)
        former, kept = await self._caller.run(
            ("SMEMBERS", key), ("HGET", player_key(player), "forms")
        )
        if former:
            forms = {form for name in former for form in json.loads(name)}
            await self.release_name(player, sorted(forms - set(json.loads(kept or "[]"))))
            await self._caller.run(("SREM", key, *former))

    async def renew(self, account: Account) -> None:
        """Start a guest's idle days again, and hold the name for as long as the player lasts."""
        player, guest_ms = account.person.id, self._retention.guest_ms
        key, lifetime = player_key(player), guest_ms if account.guest else 0
        await self._caller.call("claim_name", _name_keys(account.forms), player, lifetime, True)
        _, kept = await self._caller.run(("PEXPIRE", key, guest_ms, "XX"), ("HGET", key, "forms"))
        # The player may have been renamed or deleted since the account was read.
        await self.release_name(player, sorted(set(account.forms) - set(json.loads(kept or "[]"))))

    async def keep_name_of_guest(self, player: str) -> None:
        """Call it before a guest becomes a lasting player, so that a repeat finds them a guest."""
        is_guest = await self._caller.get("PTTL", player_key(player)) >= 0
        if is_guest and (account := await self.read(player)):
            await self.renew(account._replace(guest=False))

    async def change_secrets(self, player: str, add: dict[str, str], drop: Iterable[str]) -> None:
        key = player_key(player)
        commands: list[Command] = [("HDEL", key, f"secret:{digest}") for digest in drop]
        commands += [("HSET", key, f"secret:{digest}", kind) for digest, kind in add.items()]
        await self._caller.run_if_exists(key, *commands)

    async def keep_only_secret(self, player: str, digest: str, kind: str) -> bool:
        """Void the others of its kind. False, and no change, if it is void itself."""
        keys = [player_key(player)]
        return bool(await self._caller.call("keep_only_secret", keys, f"secret:{digest}", kind))

    async def offer_code(self, digest: str, player: str, lifetime_ms: int) -> None:
        await self._caller.run(("SET", spread("code", digest), player, "PX", lifetime_ms))

    async def holder_of_code(self, digest: str, attempt: str | None) -> str | None:
        """Whose code it is, if it is unused or was used by this same attempt."""
        return await self._first_holder(_code_keys(digest, attempt))

    async def use_code(self, digest: str, attempt: str | None) -> bool:
        """False if someone else was first."""
        if attempt is None:
            return bool(await self._caller.get("DEL", spread("code", digest)))
        unused, used = _code_keys(digest, attempt)
        await self._caller.run_if_exists(unused, ("RENAME", unused, used))
        return bool(await self._caller.get("EXISTS", used))

    async def wrong_attempts(self, who: str, window_ms: int, *, add: bool) -> tuple[int, int]:
        """The earlier wrong sign-ins from `who` in this window, and the time left in it."""
        key = spread("attempts", who)
        counting: list[Command] = [("INCR", key), ("PEXPIRE", key, window_ms, "NX")] if add else []
        earlier, *_, left = await self._caller.run(("GET", key), *counting, ("PTTL", key))
        return int(earlier or 0), left

    async def installation(self) -> str:
        """A random name that all nodes of this store share."""
        key = central("installation")
        if not (name := await self._caller.get("GET", key)):
            _, name = await self._caller.run(
                ("SET", key, new_id(), "NX"), ("GET", key), even_when_full=True
            )
        return str(name.decode())

    async def ban(self, player: str, until: int | None, *queueing: Command) -> None:
        key = player_key(player)
        change = "HSET", key, "banned", until or _FOR_GOOD
        await self._caller.run_if_exists(key, change, *queueing, even_when_full=True)

    async def unban(self, player: str, only_until: int | None, *queueing: Command) -> None:
        """With `only_until`, any ban but the one that ends then stays."""
        key = player_key(player)
        checks: list[Check] = [(("HGET", key, "banned"), b"%d" % only_until)] if only_until else []
        await self._caller.run_if(checks, ("HDEL", key, "banned"), *queueing, even_when_full=True)

    async def set_mark(
        self, player: str, mark: Literal["name_locked", "moderator"], *, on: bool
    ) -> None:
        key = player_key(player)
        change = ("HSET", key, mark, 1) if on else ("HDEL", key, mark)
        await self._caller.run_if_exists(key, change, even_when_full=True)

    async def playing(self, player: str) -> str | None:
        game = await self._caller.get("HGET", spread("whereabouts", player), "playing")
        return game.decode() if game else None

    async def games(self, player: str) -> list[str]:
        found = await self._caller.get("ZRANGE", spread("games", player), 0, -1)
        return [game.decode() for game in found]

    async def begin_deletion(self, player: str, job: Job) -> None:
        """From this step on the player is gone, and the job removes what they left."""
        key, pending = player_key(player), spread("deleting", player)
        commands = ("RENAME", key, pending), ("PERSIST", pending), enqueue_claimed(job)
        await self._caller.run_if_exists(key, *commands, even_when_full=True)

    async def being_deleted(self, player: str) -> Person | None:
        bot = await self._caller.get("HGET", spread("deleting", player), "bot")
        return Person(id=player, name=_GONE, bot=bot == b"1") if bot else None

    async def finish_deletion(self, player: str) -> None:
        pending = spread("deleting", player)
        forms = await self._caller.get("HGET", pending, "forms")
        await self.release_name(player, json.loads(forms or "[]"))
        await self.release_former_names(player)
        lists = spread("games", player), spread("unfinished", player)
        await self._caller.run(*(("DEL", key) for key in (pending, *lists)))
