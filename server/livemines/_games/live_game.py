"""One game on one node: a cache of its log, the turns that wait for it, and who follows it.

All work is done in rounds. A round decides every waiting turn against the cached game, and asks
Redis to append the events if the cache is current. If it is not, Redis sends what is missing and
the round decides again. So nothing is announced, and nothing refused, on a stale or unstored game,
and a commit whose outcome is unknown needs no special care.

A round goes `_next_round`, `_propose`, `_answered`, `_conclude`. The steps are plain calls, as a
task for each move would cost more than the rules do. The rarer work that has to wait (reading the
log, dealing, ranking) is a `_run_async`, which then rejoins them.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from _livemines_core import view
from _livemines_core.events import PAUSE, REVEAL, Event, Header, unpack_event
from _livemines_core.game import Game, apply, begin
from _livemines_core.grid import Cells
from _livemines_core.look_ahead import LookAhead, look_ahead
from _livemines_core.protocol.base import Cell, Person
from _livemines_core.protocol.games import GameState, Result, Watch
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._jobs.queue import Job
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .audience import Audience
from .dealer import Dealer
from .directory import ActivityLog, Directory
from .endings import Endings
from .logs import GameLogs, log_keys, read_header
from .reader import fold_records
from .thumbnails import Thumbnails

log = logging.getLogger(__name__)

_LARGEST_ROUND = 64


class Turn(Protocol):
    def decide(self, game: Game) -> Event | None:
        """The event to store, if any. This may raise a Refusal, and may be asked again."""

    def done(self, event: Event | None) -> None:
        """Called after the event has been stored and announced."""

    def refuse(self, refusal: Refusal) -> None: ...


@dataclass(frozen=True)
class Services:
    """What all live games share."""

    logs: GameLogs
    clock: Clock
    directory: Directory
    activity: ActivityLog
    dealer: Dealer
    endings: Endings
    note_start: Callable[[Game], None]
    """Is called, on the node that stored it, when a game is made and at its first reveal."""
    thumbnails: Thumbnails = field(default_factory=Thumbnails)
    observers: list[Callable[[Game], None]] = field(default_factory=list)
    """Each is called, on the node that stored them, after a game has had new events."""


class LiveGame:
    game: Game  # Set by `create` or the first round. It is always stored and announced.

    def __init__(self, identifier: str, services: Services) -> None:
        self.id = identifier
        self.keys = log_keys(identifier)
        self.records: list[bytes] = []
        self.people: list[Person] = []
        self.players: dict[Visitor, int] = {}  # The followers who have a seat.
        self.audience = Audience(services.thumbnails)
        self.waiting: list[Turn] = []
        self.checked_at = services.clock.now()
        self._services = services
        self._clock = services.clock
        self._result: Result | None = None
        self._ahead: LookAhead | None = None  # Only worked out when a player has asked.
        self._last_seat = 0
        self._notified = False
        self._loss_told = False
        self.busy = False
        self.archived = False  # It has left Redis, so each round asks the archive for it.

        # The round in progress.
        self._turns: list[Turn] = []
        self._deals: dict[Turn, tuple[bytes, int] | Refusal] = {}
        self._outcomes: list[tuple[Turn, Event | Refusal | None, Game]] = []
        self._proposed: list[bytes] = []
        self._ending: Job | None = None
        self._task: asyncio.Task[None] | None = None

    def adopt(self, header: Header, owner: Person) -> None:
        """Take a game that this node has just created, and so need not read."""
        self.game, self.records, self.people = begin(header), [header.pack()], [owner]

    def state(self, seat: int | None, viewer: Visitor | None = None) -> GameState:
        now = self._clock.now() - self._clock.steps + self.game.facts.clock_steps
        state = view.state(self.game, seat, now, self.people, self._result)
        if viewer and viewer.looks_ahead and seat is not None:
            state.ahead = self._cells_ahead() or None
        return state

    async def refresh_result(self) -> None:
        """Look again for the rank of a win that had none, as after an outage."""
        result = self._result
        if result and self.game.status == "won" and not (result.rank or result.unranked):
            self._result = await self._services.endings.read(self.game)

    def submit(self, turn: Turn) -> None:
        self.waiting.append(turn)
        if not self.busy:
            self._next_round()

    def notify(self) -> None:
        """Look for events that other nodes have stored."""
        self._notified = True
        if not self.busy:
            self._next_round()

    def _next_round(self) -> None:
        waiting = self.waiting
        self._turns, self.waiting = waiting[:_LARGEST_ROUND], waiting[_LARGEST_ROUND:]
        self.busy, self._notified = self._notified or bool(waiting), False
        self._outcomes.clear()
        self._deals.clear()
        if not self.busy:
            return
        if self.records and not self.archived:
            self._propose()
        else:
            self._run_async(self._load(), self._propose)

    def _propose(self) -> None:
        game, outcomes, records = self.game, self._outcomes, self._proposed
        outcomes.clear()
        records.clear()
        try:
            for turn in self._turns:
                try:
                    if event := turn.decide(game):
                        if event.kind is REVEAL and game.deals_at(event.x, event.y):
                            if turn not in self._deals:
                                self._run_async(self._deal(turn, game, event), self._propose)
                                return
                            event = _with_mines(event, self._deals[turn])
                        game = apply(game, event)
                        records.append(event.pack())
                    outcomes.append((turn, event, game))
                except Refusal as refusal:
                    outcomes.append((turn, refusal, game))
            if self.archived:
                if records:
                    raise Refusal("game_over", Text("games.archived", "This game is long over."))
                self._conclude()
                return
            ends = records and game.ended
            self._ending = self._services.endings.lease(self.id) if ends else None
            self._services.logs.append(
                self.keys, self.records, records, self._ending, self._answered
            )
        except Exception as error:
            self._abandon(error)

    def _answered(self, reply: Any) -> None:
        if reply is True:
            self.checked_at = self._clock.now()
            game = self._outcomes[-1][2] if self._proposed else self.game
            if game.facts is self.game.facts:
                self._conclude()
            else:
                self._run_async(self._prepare_to_show(game, self._ending), self._conclude)
        elif isinstance(reply, Refusal):
            self._abandon(reply)
        else:
            self._run_async(self._catch_up(*reply), self._propose)

    def _conclude(self) -> None:
        try:
            self.records += self._proposed
            if self.game.status == "ready" and self._proposed:
                self._note_start(self._outcomes[-1][2])
            for turn, outcome, after in self._outcomes:
                if isinstance(outcome, Refusal):
                    turn.refuse(outcome)
                else:
                    if outcome:
                        self._announce(outcome, after)
                    turn.done(outcome)
            if self._proposed:
                for observe in self._services.observers:
                    observe(self.game)
        except Exception as error:
            self._abandon(error)
        else:
            self._next_round()

    def _note_start(self, game: Game) -> None:
        if game.status != "ready":
            self._services.note_start(game)

    def _abandon(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("Game %s failed", self.id, exc_info=error)
            error = Refusal(
                "unavailable", Text("games.failed", "The server could not handle this game."), 5000
            )
        for turn in self._turns:
            turn.refuse(error)
        if error.code == "not_found" and self.records and not self.game.ended:
            self._tell_of_loss(error)
        self._next_round()

    def _tell_of_loss(self, missing: Refusal) -> None:
        """A spectator asks nothing, so would watch the clock of a deleted game for ever."""
        if not self._loss_told:
            self._loss_told = True
            for spectator in list(self.audience.members):
                spectator.refuse(missing, Watch(type="watch", game=self.id))

    def _run_async(self, work: Awaitable[None], rejoin: Callable[[], None]) -> None:
        async def run() -> None:
            try:
                await work
            except Exception as error:
                self._task = None
                self._abandon(error)
            else:
                self._task = None
                rejoin()

        self._task = asyncio.create_task(run())

    async def _load(self) -> None:
        await self._catch_up(0, await self._services.logs.read_recent(self.id))

    async def _deal(self, turn: Turn, game: Game, reveal: Event) -> None:
        header = game.facts.header
        try:
            bitmap = await self._services.dealer.deal(header.size, header.sort, reveal.x, reveal.y)
            self._deals[turn] = bitmap, self._clock.now()
        except Refusal as refusal:
            self._deals[turn] = refusal

    async def _catch_up(self, start: int, records: list[bytes]) -> None:
        """Take the log from `start` on. From 0, it replaces whatever was cached."""
        if not (start or records):
            records = await self._services.logs.table.read(self.id)
            self.archived = bool(records)
            if self.archived and records == self.records:
                return
        if start and len(records) <= _LARGEST_ROUND:
            steps, game = [], self.game
            for event in map(unpack_event, records):
                steps.append((event, game := apply(game, event)))
            await self._prepare_to_show(game)
            self.records += records
            for event, after in steps:
                self._announce(event, after)
            return
        records = self.records[:start] + records
        game = self.game if start else begin(read_header(self.id, records))
        game = await fold_records(game, records[start or 1 :])
        await self._prepare_to_show(game)
        self.game, self.records = game, records
        self._show_afresh()

    async def _prepare_to_show(self, game: Game, ending: Job | None = None) -> None:
        if len(game.facts.players) != len(self.people):
            self.people = await self._services.directory.people(game.facts.players)
        if ending:
            self._result = await self._services.endings.record(game, ending)
        elif game.ended:
            self._result = await self._services.endings.read(game)

    def _announce(self, event: Event, after: Game) -> None:
        before, self.game = self.game, after
        if event.kind > PAUSE:
            self._show_afresh()
            return
        self._last_seat = event.seat
        touched = view.changed(before, after)
        if self.players:
            frame, longer = self._describe(before.version, touched), None
            for player in self.players:
                if player.looks_ahead:
                    player.send(
                        longer := longer or view.with_ahead(frame, self._cells_ahead(before))
                    )
                else:
                    player.send(frame)
        if self.audience.members:
            self.audience.fell_behind(self._describe, before.version, touched)

    def _show_afresh(self) -> None:
        for player, seat in self.players.items():
            player.tell(self.state(seat, player))
        if self.audience.members:
            self.audience.fell_behind(self._describe, None)

    def _cells_ahead(self, since: Game | None = None) -> list[Cell]:
        """What is proved safe, less what the players were already sent at `since`."""
        game, earlier = self.game, self._ahead
        if game.status != "playing" or (layout := game.facts.layout) is None:
            return []
        sent = 0
        if since and since.status == "playing" and earlier and earlier.opened == since.opened:
            if game.opened == since.opened:
                return []
            sent = earlier.cells
        self._ahead = look_ahead(layout, game.opened, earlier)
        return view.ahead(layout, self._ahead.cells & ~sent)

    def _describe(self, since: int | None, touched: Cells) -> bytes:
        if since is None:
            return self.state(None).encode()
        return view.update_frame(self.game, since, touched, self._last_seat, self._result)


def _with_mines(reveal: Event, deal: tuple[bytes, int] | Refusal) -> Event:
    if isinstance(deal, Refusal):
        raise deal
    bitmap, dealt_at = deal
    # The player's clock must not run while the board is being searched for.
    return reveal._replace(payload=bitmap, at=max(reveal.at, dealt_at))
