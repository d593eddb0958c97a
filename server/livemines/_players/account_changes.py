"""Renaming and banning: one write, and a job that brings the other slots in line with it."""

from collections.abc import Awaitable, Callable, Iterable

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._jobs.queue import enqueue, enqueue_claimed
from .._jobs.runner import JobRunner
from .._redis.clock import Clock
from .name_claims import claim_name
from .names import clean_name, variants
from .notices import Notices
from .store import Account, PlayerStore

AFTER_UNBAN = "after_unban"
"""A job for each player who is let back in."""
NAME_LOCKED = Text("names.locked", "A moderator chose your name, and it cannot be changed.")
_SYNC = "sync_account"
_LIFT = "lift_ban"


class AccountChanges:
    def __init__(
        self, players: PlayerStore, notices: Notices, jobs: JobRunner, clock: Clock
    ) -> None:
        self.effects: list[Callable[[Account], Awaitable[None]]] = []  # Each is safe to repeat.
        self._players = players
        self._notices = notices
        self._jobs = jobs
        self._clock = clock
        jobs.register(_SYNC, self._sync)
        jobs.register(_LIFT, self._lift)

    async def rename(self, player: str, name: str) -> None:
        """To a clean name of the player's own choice."""
        await self._take(player, [name], imposed=False)

    async def impose_name(self, player: str, wished: str | None) -> str:
        """Rename and lock. Without a wish, the name is a guest's."""
        names = variants(None) if wished is None else [clean_name(wished)]
        return await self._take(player, names, imposed=True)

    async def ban(self, player: str, until: int | None) -> None:
        job = self._jobs.queue.lease(_SYNC, player)
        lifting = enqueue(_LIFT, player, until) if until else ()
        await self._players.ban(player, until, enqueue_claimed(job), *lifting)
        await self._jobs.run(job)

    async def unban(self, player: str, only_until: int | None = None) -> None:
        job = self._jobs.queue.lease(_SYNC, player)
        after = enqueue(AFTER_UNBAN, player, self._clock.now())
        await self._players.unban(player, only_until, enqueue_claimed(job), *after)
        await self._jobs.run(job)

    async def _take(self, player: str, names: Iterable[str], *, imposed: bool) -> str:
        """The first of the names that is free."""
        for name in names:
            if forms := await claim_name(self._players, player, name):
                job = self._jobs.queue.lease(_SYNC, player)
                if not await self._players.set_name(player, name, forms, job, imposed=imposed):
                    raise Refusal("forbidden", NAME_LOCKED)
                await self._jobs.run(job)
                return name
        text = Text(
            "names.taken", "The name “{name}”, or one that looks like it, is taken.", name=name
        )
        raise Refusal("forbidden", text)

    async def _lift(self, player: str) -> int | None:
        account = await self._players.read(player)
        if not (account and (until := account.banned_until)):
            return None
        if until > self._clock.now():  # A longer ban has taken its place.
            return until
        await self.unban(player, until)
        return None

    async def _sync(self, player: str) -> None:
        """Goes round again if the account changed meanwhile, so that an older run never wins."""
        done = None
        while (account := await self._players.read(player)) and account != done:
            await self._players.renew(account)
            await self._players.release_former_names(player)
            for effect in self.effects:
                await effect(account)
            await self._notices.post(player)
            done = account
