"""The features, wired together, and which of them answers which request."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from _livemines_core.protocol.base import Reply, Request
from _livemines_core.protocol.coach import GetDrill, GetHint, GetReview
from _livemines_core.protocol.connection import Ping, Pong, Unfollow, Welcome
from _livemines_core.protocol.daily import GetDaily, PlayDaily
from _livemines_core.protocol.games import Pause, Unwatch, Watch
from _livemines_core.protocol.lobby import Follow, Live
from _livemines_core.protocol.play import ImportBoard, JoinGame, NewGame, NextGame, Retry
from _livemines_core.protocol.players import (
    DeletePlayer,
    Export,
    NewSecret,
    Rename,
    SignIn,
    SignOutOthers,
)
from _livemines_core.protocol.races import (
    AddBot,
    JoinRace,
    LeaveRace,
    NewRace,
    OpenBoards,
    RemoveSeat,
    StartRace,
    WatchRace,
)
from _livemines_core.protocol.rankings import GetLeaderboard, GetProfile, Profile
from _livemines_core.protocol.replays import GetReplay

from .._bots.house_bots import Bots
from .._coach.coach import Coach
from .._games.dealer import Dealer
from .._games.live_game import Venue
from .._games.live_games import LiveGames
from .._games.moves import Moves
from .._games.watching import Watching
from .._jobs.solver_pool import Solvers
from .._lobby.lobby import Lobby
from .._messaging.subscriptions import Subscriptions
from .._messaging.visitor import Visitor
from .._play.coop import Coop
from .._play.daily import Dailies
from .._play.new_games import Play
from .._players.identity import Identity
from .._players.personal_data import PersonalData
from .._players.roster import Roster
from .._races.races import Races
from .._races.requests import RaceRequests
from .._rankings.leaderboards import Leaderboards
from .._rankings.profiles import read_profile
from .._rankings.results import Results
from .._redis.store import Store
from .._replays.replays import Replays
from .._settings import Settings

Handler: TypeAlias = Callable[[Visitor, Any], Awaitable[Reply | None]]
"""Gives the answer, or None when there is none or it has been sent."""

STARTS_A_GAME = (NewGame, ImportBoard, Retry, NextGame, NewRace)
SLOW = (GetReplay, GetHint, GetReview, GetDrill, Export)
"""Answered beside the connection's other requests, so that they never hold up a move."""


class Wiring:
    def __init__(self, store: Store, analysis: Solvers, settings: Settings) -> None:
        self._store = store
        dealer = Dealer(analysis.dealing)
        self.live_games = live_games = LiveGames(
            Venue(store, dealer, Results(store)), settings.games_per_connection
        )
        self._subscriptions = subscriptions = Subscriptions(store.pubsub)
        self.roster = Roster(store)
        self.moves = Moves(store, live_games, settings.events_per_game)
        attempts = settings.sign_in_attempts if settings.rate_limits == "on" else None
        self.identity = identity = Identity(store, self.roster, attempts)
        self.bots = Bots(store, live_games, analysis.background)
        races = Races(store, live_games, self.bots, settings)
        racing = RaceRequests(
            store, live_games, races, subscriptions, dealer, settings.race_countdown_seconds
        )
        watching = Watching(store, live_games, self.moves, races)
        replays = Replays(store, live_games, races)
        play = Play(store, live_games, dealer, replays)
        coop = Coop(store, live_games, watching, settings.events_per_game)
        lobby = Lobby(store, live_games, races, subscriptions)
        dailies = Dailies(store, live_games, dealer, watching)
        coach = Coach(store, live_games, replays, analysis.coaching, settings)
        personal_data = PersonalData(store)

        self.handlers: dict[type[Request], Handler] = {
            Ping: self._ping,
            NewGame: play.new_game,
            ImportBoard: play.import_board,
            Retry: play.retry,
            JoinGame: coop.join_game,
            NextGame: coop.next_game,
            Pause: self.moves.pause,
            Watch: watching.watch,
            Unwatch: watching.unwatch,
            Live: lobby.live,
            Follow: lobby.follow,
            Unfollow: self._unfollow,
            GetLeaderboard: Leaderboards(store, subscriptions).leaderboard,
            GetProfile: self._profile,
            GetReplay: replays.replay,
            GetDaily: dailies.daily,
            PlayDaily: dailies.play_daily,
            NewRace: racing.new_race,
            JoinRace: racing.join_race,
            WatchRace: racing.watch_race,
            StartRace: racing.start_race,
            LeaveRace: racing.leave_race,
            RemoveSeat: racing.remove_seat,
            OpenBoards: racing.open_boards,
            AddBot: racing.add_bot,
            GetHint: coach.hint,
            GetReview: coach.review,
            GetDrill: coach.drill,
            Rename: identity.rename,
            NewSecret: identity.new_secret,
            SignIn: self._sign_in,
            SignOutOthers: identity.sign_out_others,
            Export: personal_data.export,
            DeletePlayer: personal_data.delete_player,
        }

    async def leave(self, visitor: Visitor) -> None:
        """Undo all that a visitor has done as their present player."""
        visitor.present = False
        self.roster.remove(visitor)
        self._subscriptions.leave(visitor)
        await self.moves.leave(visitor)

    async def _ping(self, visitor: Visitor, request: Ping) -> Pong:
        return Pong()

    async def _unfollow(self, visitor: Visitor, request: Unfollow) -> None:
        self._subscriptions.unfollow(visitor, request.topic)

    async def _profile(self, visitor: Visitor, request: GetProfile) -> Profile:
        return await read_profile(self._store, request.player, request.offset, request.limit)

    async def _sign_in(self, visitor: Visitor, request: SignIn) -> Welcome:
        person, token = await self.identity.redeem(visitor, request)
        await self.leave(visitor)
        visitor.present = True
        return self.identity.admit(visitor, person, token)
