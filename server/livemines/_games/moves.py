"""Moves and pauses: whether each is allowed, and what its sender is told."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from _livemines_core import view
from _livemines_core.events import KIND_OF_ACTION, Event, Kind, late_pause, nth_move, resumption
from _livemines_core.game import Game
from _livemines_core.protocol.games import Move, Pause, Resume, Update
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .clock_steps import allow_for_steps
from .live_games import HeldGame, LiveGames
from .logs import GameLogs

_MOST_WAITING = 256
_ABANDONED_GRACE_MS = 1000


def seat_in(game: Game, player: str) -> int:
    seat = game.seat_of(player)
    if seat is None:
        raise Refusal(
            "forbidden",
            Text("games.not_a_player", "Only a game's own players can do that. You may watch."),
        )
    return seat


def check_open(game: Game, most_events: int) -> None:
    """Refuse unless the game can take another event."""
    if game.facts.ended_at is not None:
        won = Text("games.already_won", "This game is already won.")
        lost = Text("games.already_lost", "This game is already lost.")
        raise Refusal("game_over", won if game.status == "won" else lost)
    if game.version >= most_events:
        raise Refusal(
            "forbidden",
            Text(
                "games.too_long",
                "A game holds at most {most} events. Start another.",
                most=most_events,
            ),
        )


class Moves:
    def __init__(
        self, logs: GameLogs, clock: Clock, live_games: LiveGames, events_per_game: int
    ) -> None:
        self._logs = logs
        self._clock = clock
        self.live_games = live_games
        self.events_per_game = events_per_game
        self.stored = 0

    def move(self, visitor: Visitor, move: Move, arrived_at: int) -> HeldGame | None:
        """Queue a move. Gives its game if the sender should wait for that to drain."""
        live = self.live_games.get(visitor.aliases.get(move.game, move.game))
        allow_for_steps(live, self._clock, arrived_at)
        live.submit(_MoveTurn(self, live, visitor, move, arrived_at))
        visitor.moved_in = live.id
        return live if len(live.waiting) > _MOST_WAITING else None

    @handles(Pause)
    async def pause(self, visitor: Visitor, request: Pause) -> Update | None:
        def event(game: Game, seat: int, now: int) -> Event | None:
            if game.facts.header.rules.pauses != "on_request":
                return None
            if request.time_ms is not None:
                late_ms = game.clock_at(now) - max(request.time_ms, game.clock_at_last_move)
                if late_ms > 0:
                    return late_pause(max(now, game.at), seat, late_ms)
            return _pause(game, seat, now)

        return await self._set_clock(visitor, request.game, event)

    @handles(Resume)
    async def resume(self, visitor: Visitor, request: Resume) -> Update | None:
        def event(game: Game, seat: int, now: int) -> Event | None:
            played_ms = max(0, request.time_ms - game.clock_ms)
            at = max(game.at, now - played_ms)
            return resumption(at, seat) if game.status == "paused" else None

        return await self._set_clock(visitor, request.game, event)

    async def _set_clock(
        self, visitor: Visitor, identifier: str, event: Callable[[Game, int, int], Event | None]
    ) -> Update | None:
        live, now = self.live_games.get(identifier), self._clock.now()
        allow_for_steps(live, self._clock, now)

        def decide(game: Game) -> Event | None:
            seat = seat_in(game, visitor.player.id)
            check_open(game, self.events_per_game)
            self.live_games.follow(visitor, live, seat)
            return event(game, seat, now)

        if await live.commit(decide):
            return None
        game = live.game
        return view.update(game, game.version, 0, seat_in(game, visitor.player.id), None)

    async def pause_if_abandoned(self, live: HeldGame, seat: int) -> None:
        """Stop a clock that nobody stopped, as when a node is killed, at about when it should."""
        seen = live.game

        def decide(game: Game) -> Event | None:
            at = min(game.at + _ABANDONED_GRACE_MS, self._clock.now())
            return _pause(game, seat, at) if game.counts == seen.counts else None

        if seen.status == "playing" and not await self._anyone_playing(live):
            allow_for_steps(live, self._clock, self._clock.now())
            await live.commit(decide)

    async def leave(self, visitor: Visitor) -> None:
        """Stop following everything, and stop the clocks that were running for this visitor."""
        games = {*visitor.games, visitor.moved_in}
        for game in games:
            self.live_games.unfollow(visitor, game)
        held = [live for game in games if (live := self.live_games.held.get(game)) and live.records]
        await asyncio.gather(*(self._pause_on_leaving(visitor, live) for live in held))
        for live in held:
            if live.last_mover is visitor:  # Or the game would keep the whole connection.
                live.last_mover = None

    async def _pause_on_leaving(self, visitor: Visitor, live: HeldGame) -> None:
        seat, now = live.game.seat_of(visitor.player.id), self._clock.now()
        if seat is None or live.game.ended:
            return
        allow_for_steps(live, self._clock, now)
        # A pause that cannot be stored is made up for when the player returns.
        with suppress(Refusal):
            await live.current()
            deserted = not await self._anyone_playing(live)
            seen = live.game
            # A late close from an old tab must not stop the clock of a newer one.
            moved_last = live.last_mover is visitor and seen.last_move == live.last_move
            if deserted or (moved_last and seen.facts.header.rules.pauses == "on_request"):
                await live.commit(lambda game: _pause(game, seat, now) if game is seen else None)

    async def _anyone_playing(self, live: HeldGame) -> bool:
        return bool(live.players) or await self._logs.played_elsewhere(live.keys)


def _pause(game: Game, seat: int, at: int) -> Event | None:
    running = game.status == "playing" and game.facts.header.rules.pauses != "never"
    return Event(Kind.PAUSE, max(at, game.at), seat) if running else None


class _MoveTurn:
    """It copies the request, which is several times its size, so that a batch stays in cache."""

    __slots__ = (
        *("_arrived_at", "_kind", "_moves", "_player", "_live", "_visitor", "_x", "_y"),
        *("game", "n", "ref"),  # What a refusal repeats.
    )

    def __init__(
        self, moves: Moves, live: HeldGame, visitor: Visitor, move: Move, arrived_at: int
    ) -> None:
        self._moves = moves
        self._live = live
        self._visitor = visitor
        self._player = visitor.player.id
        self._arrived_at = arrived_at
        self._kind, self._x, self._y = KIND_OF_ACTION[move.action], move.x, move.y
        self.game, self.n, self.ref = live.id, move.n, move.ref

    def decide(self, game: Game) -> Event | None:
        live, grid, n, x, y = self._live, game.facts.grid, self.n, self._x, self._y
        seat = seat_in(game, self._player)
        if self._visitor not in live.players:
            self._moves.live_games.follow(self._visitor, live, seat)
        made = game.counts[seat]
        if n <= made:
            return None
        check_open(game, self._moves.events_per_game)
        if x >= grid.width or y >= grid.height:
            raise Refusal(
                "bad_message",
                Text(
                    "games.off_board",
                    "({x}, {y}) is off the board: "
                    "x runs from 0 to {last_x}, and y from 0 to {last_y}.",
                    x=x,
                    y=y,
                    last_x=grid.width - 1,
                    last_y=grid.height - 1,
                ),
            )
        if n != made + 1:
            raise Refusal(
                "out_of_order",
                Text("games.out_of_order", "The next move is {next}, not {n}.", next=made + 1, n=n),
            )
        return Event(self._kind, max(self._arrived_at, game.at), seat, x, y)

    def done(self, event: Event | None) -> None:
        live = self._live
        if event:
            live.last_mover, live.last_move = self._visitor, event
            self._moves.stored += 1
            self._moves.live_games.activity.moved(self._player, live.game)
            return
        seat = seat_in(live.game, self._player)
        stored = nth_move(live.records, seat, self.n)
        if (stored.kind, stored.x, stored.y) == (self._kind, self._x, self._y):
            self._visitor.tell(live.state(seat, self._visitor), self.ref)
        else:
            self.refuse(
                Refusal(
                    "out_of_order",
                    Text(
                        "games.other_move", "Move {n} was another move, made elsewhere.", n=self.n
                    ),
                )
            )

    def refuse(self, refusal: Refusal) -> None:
        self._visitor.refuse(refusal, self)
