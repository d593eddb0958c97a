"""The games that this node holds: who follows which, and when each can be let go."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from _livemines_core.events import Event, Header
from _livemines_core.game import Game, begin
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.games import Watchers
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.text import Text

from .._messaging.visitor import Visitor
from .._redis.pubsub import PubSub
from .live_game import LiveGame, Services

_LINGER_MS = 3000
_POLL_MS = 3000
_POLL_DORMANT_MS = 15_000
_DORMANT_MS = 60_000
_TALLY_MS = 3000
_TALLY_FRESH_MS = 10_000
_SWEEP_SECONDS = 0.5
_SWEEP_SLICE = 100


class _AwaitedTurn:
    def __init__(self, decide: Callable[[Game], Event | None]) -> None:
        self._decide = decide
        self.outcome: asyncio.Future[Event | None] = asyncio.get_running_loop().create_future()

    def decide(self, game: Game) -> Event | None:
        return self._decide(game)

    def done(self, event: Event | None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(event)

    def refuse(self, refusal: Refusal) -> None:
        if not self.outcome.done():
            # A copy each: one exception raised in many tasks would gather all their tracebacks.
            self.outcome.set_exception(refusal.copy())


class HeldGame(LiveGame):
    """A live game, with its subscription and its count of spectators on all nodes."""

    topics: "Topics"
    channel: str | None = None
    last_mover: Visitor | None = None
    last_move: Event | None = None
    reported = 0
    reported_at = 0
    spectators = 0
    spectators_at = 0

    async def commit(self, decide: Callable[[Game], Event | None]) -> Event | None:
        """Store the event that `decide` gives for the current game, if it gives one."""
        self.submit(turn := _AwaitedTurn(decide))
        return await turn.outcome

    async def current(self) -> Game:
        await self.commit(lambda game: None)
        return self.game

    async def drained(self) -> None:
        """Wait until the turns submitted so far have had their answers."""
        with suppress(Refusal):
            await self.current()

    def hear(self, message: bytes) -> None:
        topic, _, rest = message.partition(b" ")
        if topic == b"spectators":
            self.tell_spectators(int(rest))
        elif listener := self.topics.get(topic):
            listener(self, rest)
        else:
            self.notify()

    def tell_spectators(self, count: int) -> None:
        if count or self.spectators:
            for player in self.players:
                player.tell(Watchers(game=self.id, count=count))
        self.spectators, self.spectators_at = count, self._clock.now()


def _poll_ms(live: HeldGame, now: int) -> int:
    """A racer's own game changes here, and a race of them that stands still should cost nothing."""
    racing_here = live.game.facts.sealed and live.players
    return _POLL_DORMANT_MS if racing_here or now - live.game.at >= _DORMANT_MS else _POLL_MS


Topics: TypeAlias = dict[bytes, Callable[[LiveGame, bytes], None]]
"""Who takes the messages on a game's channels that are not about its log, by their first word."""


class LiveGames:
    def __init__(self, services: Services, pubsub: PubSub, games_per_connection: int) -> None:
        self._services = services
        self._pubsub = pubsub
        self._games_per_connection = games_per_connection
        self.activity = services.activity
        self._logs = services.logs
        self._clock = services.clock
        self.held: dict[str, HeldGame] = {}
        self.topics: Topics = {}

    def get(self, game: str) -> HeldGame:
        """The cache of a game that may not exist. Its first round finds out."""
        live = self.held.get(game)
        if live is None:
            live = self.held[game] = HeldGame(game, self._services)
            live.topics = self.topics
        return live

    async def peek(self, game: str, *, archived: bool = False) -> Game | None:
        """A game as it stands, or None if there is none.

        Play must not wait for the archive, so it is only asked if `archived` says so.
        """
        cached = (live := self.held.get(game)) and live.records and not live.archived
        if not (archived or cached or await self._logs.is_recent(game)):
            return None
        return await if_found(self.get(game).current())

    async def create(self, header: Header, owner: Person) -> HeldGame:
        """Start a game, or find it started if its id is not new."""
        header = header.model_copy(update={"clock_steps": self._clock.steps})
        self._services.note_start(begin(header))
        created, _ = await asyncio.gather(
            self._logs.create(header),
            self.activity.seated(owner.id, begin(header), header.created_at),
        )
        live = self.get(header.id)
        if created and not live.records and not live.busy:
            live.adopt(header, owner)
        else:
            await live.current()
        return live

    def follow(
        self, visitor: Visitor, live: HeldGame, seat: int | None, *, counted: bool = True
    ) -> None:
        if not visitor.present:
            return
        if self.held.setdefault(live.id, live) is not live:
            raise Refusal(
                "unavailable", Text("games.reloading", "The game was being reloaded. Try again."), 0
            )
        live.players.pop(visitor, None)
        live.audience.members.pop(visitor, None)
        if seat is None:
            live.audience.members[visitor] = counted
        else:
            live.players[visitor] = seat
        self._resubscribe(live)
        visitor.games.pop(live.id, None)
        visitor.games[live.id] = None
        while len(visitor.games) > self._games_per_connection:
            self.unfollow(visitor, next(iter(visitor.games)))

    def unfollow(self, visitor: Visitor, game: str) -> None:
        visitor.games.pop(game, None)
        if live := self.held.get(game):
            live.audience.members.pop(visitor, None)
            live.players.pop(visitor, None)
            self._resubscribe(live)

    def _resubscribe(self, live: HeldGame) -> None:
        """Listen on the channel that says who is here, or on none."""
        wanted = None
        if live.players:
            wanted = live.keys.players
        elif live.audience.members:
            wanted = live.keys.spectators
        if wanted != live.channel:
            if live.channel:
                self._pubsub.unlisten(live.channel, live.hear)
            if wanted:
                self._pubsub.listen(wanted, live.hear)
            live.channel = wanted

    async def sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            live_games = list(self.held.values())
            for first in range(0, len(live_games), _SWEEP_SLICE):
                now = self._clock.now()
                tallies = [
                    t
                    for t in live_games[first : first + _SWEEP_SLICE]
                    if self._evict_or_poll(t, now)
                ]
                with suppress(Refusal):
                    await asyncio.gather(*(self._report_spectators(t, now) for t in tallies))
                await asyncio.sleep(0)
            del live_games

    def _evict_or_poll(self, live: HeldGame, now: int) -> bool:
        """Drop or check a quiet game. Gives whether its spectators are due to be reported."""
        quiet_ms = now - live.checked_at
        if live.channel is None:
            if quiet_ms > _LINGER_MS and not live.busy:
                del self.held[live.id]
        elif quiet_ms > _poll_ms(live, now):
            # A lost last message leaves no gap that would give it away.
            if not live.game.ended or live.game.facts.sealed:
                live.notify()
            else:
                live.checked_at = now
        if live.spectators and now - live.spectators_at > _TALLY_FRESH_MS:
            live.tell_spectators(0)
        if not live.audience.members and not live.reported:
            return False
        ours = 0 if live.game.ended else sum(live.audience.members.values())
        due = ours != live.reported or (ours > 0 and now - live.reported_at > _TALLY_MS)
        live.reported = ours
        return due

    async def _report_spectators(self, live: HeldGame, now: int) -> None:
        live.reported_at = now
        await self._logs.count_spectators(live.id, live.reported, now, _TALLY_FRESH_MS)
