"""The subjects, each given the parts that it uses. No other package knows them all."""

from ..._jobs.solver_pool import Solvers
from ..._messaging.handlers import handlers_of
from ..._settings import Settings
from ..limits import Limits
from ..stores import Stores
from .clubs import wire_clubs
from .games import wire_games
from .learning import wire_learning
from .moderation import wire_account_changes, wire_moderators
from .parts import Parts
from .people import wire_people
from .playing import wire_playing
from .racing import wire_racing
from .rankings import wire_rankings
from .replays import wire_replays
from .sharing import wire_sharing
from .upkeep import wire_upkeep


class Wiring(Parts):
    def __init__(
        self, stores: Stores, solvers: Solvers, limits: Limits, settings: Settings
    ) -> None:
        super().__init__(stores, solvers, limits, settings)
        self.games = games = wire_games(self)
        self.people = people = wire_people(self, games, wire_account_changes(stores, self.jobs))
        wire_playing(self, games)
        wire_racing(self, games)
        self.replays = replays = wire_replays(self, games, people.identity)
        wire_rankings(self, games)  # After replays, or its /api/games/GAME would take GAME.evf.
        wire_learning(self, games, replays.imports)
        wire_clubs(self, games, people)
        wire_moderators(self, games, people.changes, replays.paths)
        self.previews = wire_sharing(self, games)
        # Last, since a game is archived after all else that follows from its ending.
        self.backups = wire_upkeep(self, games, people.guests, replays.quotas)
        self.handlers = handlers_of(*self.subjects)
