"""Live games, their endings, and who may see them."""

from functools import partial
from typing import NamedTuple

from ..._bots.house_bots import Bots
from ..._games.attempts import Attempts
from ..._games.dealer import Dealer
from ..._games.endings import Endings
from ..._games.live_game import Services
from ..._games.live_games import LiveGames
from ..._games.moves import Moves
from ..._games.secrecy import Secrecy
from ..._games.watching import Watching
from ..._rankings.results import Results
from ..._recovery.guard import mark_moves_forever
from .parts import Parts


class Games(NamedTuple):
    live: LiveGames
    moves: Moves
    services: Services
    attempts: Attempts
    secrecy: Secrecy
    watching: Watching
    bots: Bots


def wire_games(parts: Parts) -> Games:
    stores, jobs, settings = parts.stores, parts.jobs, parts.settings
    clock, logs, players = stores.clock, stores.logs, stores.players
    results = Results(stores.rankings, stores.outbox, players, jobs, clock)
    endings, dealer = Endings(logs, jobs, results), Dealer(parts.solvers)
    services = Services(
        logs, clock, players, stores.activity, dealer, endings, stores.outbox.note_start
    )
    live = LiveGames(services, stores.pubsub, settings.games_per_connection)
    moves = Moves(logs, clock, live, settings.events_per_game)
    attempts = Attempts(stores.database, logs, live, jobs, clock, players.addresses.hashed)
    secrecy = Secrecy(logs, attempts, clock)
    watching = Watching(live, moves, secrecy, players, clock)
    bots = Bots(players, stores.activity, live, clock, parts.solvers.background)

    endings.effects += results, attempts
    parts.add(moves, watching, stores.activity)
    parts.background |= {
        "epoch": partial(mark_moves_forever, stores.database, lambda: moves.stored),
        "cache_eviction": live.sweep_forever,
        "bots": partial(bots.run, settings.demo_bots),
    }
    return Games(live, moves, services, attempts, secrecy, watching, bots)
