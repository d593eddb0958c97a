"""Renaming and banning: one write, and a job that brings the other slots in line with it."""

from collections.abc import Awaitable, Callable

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._jobs.runner import JobRunner
from .name_claims import claim_name
from .names import clean_name
from .notices import Notices
from .store import Account, PlayerStore

_SYNC = "sync_account"


class AccountChanges:
    def __init__(self, players: PlayerStore, notices: Notices, jobs: JobRunner) -> None:
        self.effects: list[Callable[[Account], Awaitable[None]]] = []  # Each is safe to repeat.
        self._players = players
        self._notices = notices
        self._jobs = jobs
        jobs.register(_SYNC, self._sync)

    async def rename(self, player: str, wished: str) -> str:
        name = clean_name(wished)
        if not (forms := await claim_name(self._players, player, name)):
            text = Text(
                "names.taken", "The name “{name}”, or one that looks like it, is taken.", name=name
            )
            raise Refusal("forbidden", text)
        job = self._jobs.queue.lease(_SYNC, player)
        await self._players.set_name(player, name, forms, job)
        await self._jobs.run(job)
        return name

    async def set_banned(self, player: str, banned: bool) -> None:
        job = self._jobs.queue.lease(_SYNC, player)
        await self._players.set_banned(player, banned, job)
        await self._jobs.run(job)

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
