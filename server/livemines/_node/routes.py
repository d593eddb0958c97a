"""The features, wired together, and which of them answers which request."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from _livemines_core.protocol import requests as ask
from _livemines_core.protocol.replies import Pong, Profile, Reply, Welcome

from .._features.analysis import Analysis
from .._features.bots import Bots
from .._features.coach import Coach
from .._features.coop import Coop
from .._features.daily import Dailies
from .._features.dealer import Dealer
from .._features.identity import Identity
from .._features.leaderboards import Leaderboards
from .._features.lobby import Lobby
from .._features.moves import Moves
from .._features.personal_data import PersonalData
from .._features.play import Play
from .._features.profiles import read_profile
from .._features.race_requests import RaceRequests
from .._features.races import Races
from .._features.replays import Replays
from .._features.results import Results
from .._features.roster import Roster
from .._features.table import Venue
from .._features.tables import Tables
from .._features.topics import Topics
from .._features.visitor import Visitor
from .._features.watching import Watching
from .._settings import Settings
from .._store.store import Store

Handler: TypeAlias = Callable[[Visitor, Any], Awaitable[Reply | None]]
"""Gives the answer, or None when there is none or it has been sent."""

STARTS_A_GAME = (ask.NewGame, ask.ImportBoard, ask.Retry, ask.NextGame, ask.NewRace)
SLOW = (ask.GetReplay, ask.GetHint, ask.GetReview, ask.GetDrill, ask.Export)
"""Answered beside the connection's other requests, so that they never hold up a move."""


class Routes:
    def __init__(self, store: Store, analysis: Analysis, settings: Settings) -> None:
        self._store = store
        dealer = Dealer(analysis.dealing)
        self.tables = tables = Tables(
            Venue(store, dealer, Results(store)), settings.games_per_connection
        )
        self._topics = topics = Topics(store.feed)
        self.roster = Roster(store)
        self.moves = Moves(store, tables, settings.events_per_game)
        attempts = settings.sign_in_attempts if settings.rate_limits == "on" else None
        self.identity = identity = Identity(store, self.roster, attempts)
        self.bots = Bots(store, tables, analysis.background)
        races = Races(store, tables, self.bots, settings)
        racing = RaceRequests(store, tables, races, topics, dealer, settings.race_countdown_seconds)
        watching = Watching(store, tables, self.moves, races)
        replays = Replays(store, tables, races)
        play = Play(store, tables, dealer, replays)
        coop = Coop(store, tables, watching, settings.events_per_game)
        lobby = Lobby(store, tables, races, topics)
        dailies = Dailies(store, tables, dealer, watching)
        coach = Coach(store, tables, replays, analysis.coaching, settings)
        personal_data = PersonalData(store)

        self.handlers: dict[type[ask.Request], Handler] = {
            ask.Ping: self._ping,
            ask.NewGame: play.new_game,
            ask.ImportBoard: play.import_board,
            ask.Retry: play.retry,
            ask.JoinGame: coop.join_game,
            ask.NextGame: coop.next_game,
            ask.Pause: self.moves.pause,
            ask.Watch: watching.watch,
            ask.Unwatch: watching.unwatch,
            ask.Live: lobby.live,
            ask.Follow: lobby.follow,
            ask.Unfollow: self._unfollow,
            ask.GetLeaderboard: Leaderboards(store, topics).leaderboard,
            ask.GetProfile: self._profile,
            ask.GetReplay: replays.replay,
            ask.GetDaily: dailies.daily,
            ask.PlayDaily: dailies.play_daily,
            ask.NewRace: racing.new_race,
            ask.JoinRace: racing.join_race,
            ask.WatchRace: racing.watch_race,
            ask.StartRace: racing.start_race,
            ask.LeaveRace: racing.leave_race,
            ask.RemoveSeat: racing.remove_seat,
            ask.OpenBoards: racing.open_boards,
            ask.AddBot: racing.add_bot,
            ask.GetHint: coach.hint,
            ask.GetReview: coach.review,
            ask.GetDrill: coach.drill,
            ask.Rename: identity.rename,
            ask.NewSecret: identity.new_secret,
            ask.SignIn: self._sign_in,
            ask.SignOutOthers: identity.sign_out_others,
            ask.Export: personal_data.export,
            ask.DeletePlayer: personal_data.delete_player,
        }

    async def leave(self, visitor: Visitor) -> None:
        """Undo all that a visitor has done as their present player."""
        visitor.present = False
        self.roster.remove(visitor)
        self._topics.leave(visitor)
        await self.moves.leave(visitor)

    async def _ping(self, visitor: Visitor, request: ask.Ping) -> Pong:
        return Pong()

    async def _unfollow(self, visitor: Visitor, request: ask.Unfollow) -> None:
        self._topics.unfollow(visitor, request.topic)

    async def _profile(self, visitor: Visitor, request: ask.GetProfile) -> Profile:
        return await read_profile(self._store, request.player, request.offset, request.limit)

    async def _sign_in(self, visitor: Visitor, request: ask.SignIn) -> Welcome:
        person, token = await self.identity.redeem(visitor, request)
        await self.leave(visitor)
        visitor.present = True
        return self.identity.admit(visitor, person, token)
