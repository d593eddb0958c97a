"""The Redis servers themselves: whether they are fit to keep games, and their files."""

import asyncio
import logging
from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from .errors import CannotStart, Unavailable
from .topology import LINK_ERRORS, Address, Topology

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.2


class Report(NamedTuple):
    used_bytes: int
    most_bytes: int  # 0 for no limit.
    policy: str
    appends: bool  # It has an append-only file.
    is_rewriting: bool
    last_rewrite_failed: bool

    @property
    def evicts(self) -> bool:
        return self.policy != "noeviction"


class Servers:
    """A script may not rewrite a file, so each question here takes a connection of its own."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._evicting: set[Address] = set()

    async def check(self) -> None:
        """Refuse a Redis that would delete games, and warn of one that would forget them."""
        for address in self._primaries:
            try:
                report = await self._report(address)
            except Unavailable:
                raise CannotStart(f"Cannot use Redis at {address}: it does not answer.") from None
            if report is None:
                log.warning(
                    "Redis at %s refuses INFO, so make sure yourself that it has "
                    "`maxmemory-policy noeviction` and `appendonly yes`",
                    address,
                )
            elif report.evicts:
                raise CannotStart(_eviction_advice(address, report))
            elif not report.appends:
                log.warning(
                    "Redis at %s does not persist each write, so it loses games in play when it "
                    "restarts. Set `appendonly yes`",
                    address,
                )

    async def inspect(self) -> dict[Address, Report]:
        """The report of each primary that gives one. One that has begun to evict is logged."""
        asked = list(self._primaries)
        answers = await asyncio.gather(*map(self._report_if_up, asked))
        reports = {address: it for address, it in zip(asked, answers, strict=True) if it}
        for address, report in reports.items():
            if not report.evicts:
                self._evicting.discard(address)
            elif address not in self._evicting:
                self._evicting.add(address)
                log.error("%s", _eviction_advice(address, report))
        return reports

    async def rewrite_files(self) -> bool:
        """Have each append-only file written anew, without what was deleted before this call.

        Gives False if one could not be written. A Redis that forbids it is left as it is.
        """
        return all(await asyncio.gather(*map(self._rewrite_file, self._primaries)))

    @property
    def _primaries(self) -> set[Address]:
        return set(self._topology.primaries.values())

    async def _rewrite_file(self, address: Address) -> bool:
        # A rewrite that is under way copies the data as it was when that began.
        before = await self._report_after_rewrite(address)
        if not (before and before.appends):
            return True
        if isinstance(answer := await self._ask(address, "BGREWRITEAOF"), ResponseError):
            return not any(it in str(answer) for it in ("already in progress", "Can't execute"))
        after = await self._report_after_rewrite(address)
        return not (after and after.last_rewrite_failed)

    async def _report_after_rewrite(self, address: Address) -> Report | None:
        while (report := await self._report(address)) and report.is_rewriting:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        return report

    async def _report_if_up(self, address: Address) -> Report | None:
        try:
            return await self._report(address)
        except Unavailable:
            return None

    async def _report(self, address: Address) -> Report | None:
        """None if an ACL denies it. Managed hosts leave fields out."""
        if isinstance(answer := await self._ask(address, "INFO"), ResponseError):
            return None
        info = dict(line.split(":", 1) for line in answer.decode().splitlines() if ":" in line)
        rewrites = info.get("aof_rewrite_in_progress"), info.get("aof_rewrite_scheduled")
        return Report(
            used_bytes=int(info.get("used_memory", 0)),
            most_bytes=int(info.get("maxmemory", 0)),
            policy=info.get("maxmemory_policy", "noeviction"),
            appends=info.get("aof_enabled") == "1",
            is_rewriting="1" in rewrites,
            last_rewrite_failed=info.get("aof_last_bgrewrite_status") == "err",
        )

    async def _ask(self, address: Address, command: str) -> Any:
        connection = self._topology.connection_to(address)
        try:
            async with asyncio.timeout(self._topology.timeout):
                await connection.send_command(command)
                return await connection.read_response()
        except ResponseError as refusal:
            return refusal
        except LINK_ERRORS:
            raise Unavailable("out of reach") from None
        finally:
            await connection.disconnect(nowait=True)


def _eviction_advice(address: Address, report: Report) -> str:
    return (
        f"Redis at {address} has `maxmemory-policy {report.policy}`, so it deletes games and "
        "guests when it is full. Set `maxmemory-policy noeviction`."
    )
