"""Answers that are sent again whenever they change: a race, a leaderboard, a player's game."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import suppress

from _livemines_core.protocol.base import Reply
from _livemines_core.refusal import Refusal

from .._redis.pubsub import PubSub
from .fan_out import send_in_slices
from .visitor import Visitor

log = logging.getLogger(__name__)


class Subscription(ABC):
    """Read once for all its followers on a node: on each message of its channel, and on a timer."""

    poll_seconds = 3.0
    rest_seconds = 0.0  # The least time between two readings that messages cause.

    def __init__(self, channel: str) -> None:
        self.channel = channel
        self.followers: set[Visitor] = set()
        self._notified = asyncio.Event()
        self._reading = asyncio.Lock()

    def on_unfollow(self, visitor: Visitor) -> None:  # noqa: B027 - Optional.
        pass

    def notify(self, message: bytes = b"") -> None:
        self._notified.set()

    def end(self) -> None:
        """There will be no more to tell."""
        self.followers.clear()
        self.notify()

    @abstractmethod
    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        """Tell the followers of any change, and answer the asker in any case."""

    async def run(self) -> None:
        while self.followers:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.poll_seconds):
                    await self._notified.wait()
            self._notified.clear()
            try:
                if self.followers:
                    await self.refresh()
            except Refusal:
                await asyncio.sleep(0.25)
            except Exception:
                log.exception("Could not refresh %s", self.channel)
            await asyncio.sleep(self.rest_seconds)


class SharedReply(Subscription):
    """All its followers get the same reply."""

    _sent: object = None

    @abstractmethod
    async def read(self) -> Reply: ...

    def fingerprint(self, reply: Reply) -> object:
        """What has to differ for the reply to be worth sending again."""
        return reply

    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        async with self._reading:
            reply = await self.read()
            if asker:
                asker.tell(reply, ref)
            if (fingerprint := self.fingerprint(reply)) != self._sent:
                self._sent = fingerprint
                await send_in_slices(self.followers, reply.encode(), but=asker)


class Subscriptions:
    """A visitor follows at most one subscription of each kind."""

    def __init__(self, pubsub: PubSub) -> None:
        self._pubsub = pubsub
        self._running: dict[tuple[str, Hashable], tuple[Subscription, asyncio.Task[None]]] = {}
        self._followed: dict[Visitor, dict[str, Subscription]] = {}

    async def follow(
        self,
        visitor: Visitor,
        kind: str,
        key: Hashable,
        make: Callable[[], Subscription],
        ref: int | None,
    ) -> None:
        """Answer the visitor now, and again on every change."""
        self.unfollow(visitor, kind)
        if (kind, key) not in self._running:
            new = make()
            self._running[kind, key] = new, asyncio.create_task(self._run((kind, key), new))
        subscription = self._running[kind, key][0]
        subscription.followers.add(visitor)
        self._followed.setdefault(visitor, {})[kind] = subscription
        try:
            await subscription.refresh(visitor, ref)
        except Refusal:
            self.unfollow(visitor, kind)
            raise

    def followed(self, visitor: Visitor, kind: str) -> Subscription | None:
        return self._followed.get(visitor, {}).get(kind)

    def unfollow(self, visitor: Visitor, kind: str) -> None:
        if subscription := self._followed.get(visitor, {}).pop(kind, None):
            subscription.followers.discard(visitor)
            subscription.on_unfollow(visitor)
            if not subscription.followers:
                subscription.notify()

    def leave(self, visitor: Visitor) -> None:
        for kind in list(self._followed.get(visitor, ())):
            self.unfollow(visitor, kind)
        self._followed.pop(visitor, None)

    async def _run(self, key: tuple[str, Hashable], subscription: Subscription) -> None:
        self._pubsub.listen(subscription.channel, subscription.notify)
        try:
            await subscription.run()
        finally:
            self._pubsub.unlisten(subscription.channel, subscription.notify)
            del self._running[key]
