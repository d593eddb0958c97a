"""Seats on a shared board, and on the boards that its team plays next.

Each next board has the same invitation, and an id that follows from the last one's. So whoever
asks first makes it for the whole team.
"""

from hmac import compare_digest

from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import MAX_SEATS, Game
from _livemines_core.protocol.base import Reply
from _livemines_core.protocol.games import GameState
from _livemines_core.protocol.play import FollowTeam, JoinGame, NextBoard, NextGame
from _livemines_core.refusal import Refusal
from _livemines_core.team import team_of
from _livemines_core.text import Text

from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._games.moves import check_open, seat_in
from .._games.watching import Watching
from .._messaging.handlers import handles
from .._messaging.subscriptions import SharedReply, Subscriptions
from .._messaging.visitor import Visitor
from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.ids import derived_id
from .._redis.keys import spread

_INHERITED = {"mode", "level", "size", "no_guess", "hard", "listed", "invite"}


class Coop:
    def __init__(
        self,
        live_games: LiveGames,
        watching: Watching,
        subscriptions: Subscriptions,
        caller: Caller,
        clock: Clock,
        most_events: int,
    ) -> None:
        self._live_games = live_games
        self._watching = watching
        self._subscriptions = subscriptions
        self._caller = caller
        self._clock = clock
        self._most_events = most_events

    @handles(JoinGame, limit="games")
    async def join_game(self, visitor: Visitor, request: JoinGame) -> GameState:
        game = await self._live_games.get(request.game).current()
        invite = game.facts.header.invite
        invited = invite and compare_digest(invite.encode(), request.invite.encode())
        if not invited and game.seat_of(visitor.player.id) is None:
            raise Refusal(
                "forbidden", Text("coop.not_invited", "That is not an invitation to this game.")
            )
        latest, listed = await _latest(self._live_games, game), _listed(visitor, request, game)
        header = latest.facts.header
        if latest.ended and latest.seat_of(visitor.player.id) is None and not header.bitmap:
            header = await self._begin_next(visitor, latest, listed)
        return await self._seat(visitor, header.id, listed)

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
        latest, listed = await _latest(self._live_games, game), _listed(visitor, request, game)
        header = latest.facts.header
        if latest.ended:
            if not request.begin:
                raise Refusal(
                    "not_found", Text("coop.not_begun", "Nobody has begun the next board yet.")
                )
            header = await self._begin_next(visitor, latest, listed)
        return await self._seat(visitor, header.id, listed)

    @handles(FollowTeam)
    async def follow_team(self, visitor: Visitor, request: FollowTeam) -> None:
        game = await self._live_games.get(request.game).current()
        seat_in(game, visitor.player.id)
        await self._subscriptions.follow(
            visitor, "team", request.game, lambda: _Team(self._live_games, game), request.ref
        )

    async def _begin_next(self, visitor: Visitor, ended: Game, listed: bool) -> Header:
        last = ended.facts.header
        header = new_header(
            visitor.player,
            self._clock.now(),
            id=_next_id(last),
            team=team_of(ended),
            owner_unlisted=not listed,
            **last.model_dump(include=_INHERITED),
        )
        await self._live_games.create(header, visitor.player)
        self._caller.post(("SPUBLISH", _team_channel(header), ""))
        return header

    async def _seat(self, visitor: Visitor, identifier: str, listed: bool) -> GameState:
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
            at = max(self._clock.now(), game.at)
            return Event(Kind.JOIN, at, x=int(not listed), payload=player.encode())

        live = self._live_games.get(identifier)
        await live.commit(decide)
        await self._live_games.activity.seated(player, live.game, self._clock.now())
        return await self._watching.show(visitor, identifier)


class _Team(SharedReply):
    poll_seconds = 10.0  # Only in case a notification is lost.

    def __init__(self, live_games: LiveGames, game: Game) -> None:
        super().__init__(_team_channel(game.facts.header))
        self._live_games = live_games
        self._after = self._known = game.facts.header.id

    async def read(self) -> Reply:
        known = await self._live_games.get(self._known).current()
        latest = await _latest(self._live_games, known)
        self._known = latest.facts.header.id
        going = self._known != self._after and not latest.ended
        return NextBoard(after=self._after, game=self._known if going else None)


async def _latest(live_games: LiveGames, game: Game) -> Game:
    while game.ended:
        header = game.facts.header
        old = live_games.get(header.id).archived  # If not, nor is the one after it.
        if not (following := await live_games.peek(_next_id(header), archived=old)):
            break
        game = following
    return game


def _listed(visitor: Visitor, request: JoinGame | NextGame, game: Game) -> bool:
    if request.listed is None:
        return visitor.player.id not in game.facts.unlisted
    return request.listed


def _team_channel(header: Header) -> str:
    return spread("team", derived_id(header.invite or header.id))


def _next_id(header: Header) -> str:
    return derived_id("next", header.id, header.invite or "")
