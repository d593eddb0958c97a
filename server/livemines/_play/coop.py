"""Seats on a shared board, and on the boards that its team plays next.

Each next board has the same invitation, and an id that follows from the last one's. So whoever
asks first makes it for the whole team.
"""

from hmac import compare_digest

from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import MAX_SEATS, Game
from _livemines_core.protocol.games import GameState
from _livemines_core.protocol.play import JoinGame, NextGame
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._games.moves import check_open, seat_in
from .._games.watching import Watching
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .._redis.ids import derived_id

_INHERITED = {"mode", "level", "size", "no_guess", "listed", "invite"}


class Coop:
    def __init__(
        self, live_games: LiveGames, watching: Watching, clock: Clock, most_events: int
    ) -> None:
        self._live_games = live_games
        self._watching = watching
        self._clock = clock
        self._most_events = most_events

    @handles(JoinGame)
    async def join_game(self, visitor: Visitor, request: JoinGame) -> GameState:
        game = await self._live_games.get(request.game).current()
        invite = game.facts.header.invite
        invited = invite and compare_digest(invite.encode(), request.invite.encode())
        if not invited and game.seat_of(visitor.player.id) is None:
            raise Refusal(
                "forbidden", Text("coop.not_invited", "That is not an invitation to this game.")
            )
        return await self._seat(visitor, (await self._latest(game)).facts.header.id)

    @handles(NextGame, limit="games")
    async def next_game(self, visitor: Visitor, request: NextGame) -> GameState:
        game = await self._live_games.get(request.game).current()
        seat_in(game, visitor.player.id)
        if not game.facts.header.invite or not game.ended:
            raise Refusal(
                "forbidden",
                Text("coop.not_ended", "Only a co-op game that has ended has a next board."),
            )
        if game.facts.header.bitmap:
            raise Refusal(
                "forbidden",
                Text(
                    "coop.loaded_board",
                    "This board was brought along, so there is no next like it.",
                ),
            )
        latest = await self._latest(game)
        header = latest.facts.header
        if latest.ended:
            if not request.begin:
                raise Refusal(
                    "not_found", Text("coop.not_begun", "Nobody has begun the next board yet.")
                )
            alike = header.model_dump(include=_INHERITED) | {"id": _next_id(header)}
            header = new_header(visitor.player, self._clock.now(), **alike)
            await self._live_games.create(header, visitor.player)
        return await self._seat(visitor, header.id)

    async def _latest(self, game: Game) -> Game:
        while game.ended and (
            following := await self._live_games.peek(_next_id(game.facts.header))
        ):
            game = following
        return game

    async def _seat(self, visitor: Visitor, identifier: str) -> GameState:
        player = visitor.player.id

        def decide(game: Game) -> Event | None:
            if game.seat_of(player) is not None:
                return None
            check_open(game, self._most_events)
            if len(game.facts.players) == MAX_SEATS:
                raise Refusal(
                    "forbidden",
                    Text("coop.full", "This game is full: it has {most} players.", most=MAX_SEATS),
                )
            return Event(Kind.JOIN, max(self._clock.now(), game.at), payload=player.encode())

        await self._live_games.get(identifier).commit(decide)
        return await self._watching.show(visitor, identifier)


def _next_id(header: Header) -> str:
    return derived_id("next", header.id, header.invite or "")
