"""Races, quick matches, and the lobby that lists them."""

from ..._lobby.best_games import BestGames
from ..._lobby.lobby import Lobby
from ..._matches.matches import Matches
from ..._races.races import Races
from .games import Games
from .parts import Parts


def wire_racing(parts: Parts, games: Games) -> None:
    stores, jobs, settings, services = parts.stores, parts.jobs, parts.settings, games.services
    races = Races(
        stores.redis,
        stores.database,
        stores.races,
        stores.players,
        stores.logs,
        games.live,
        parts.subscriptions,
        services.dealer,
        games.bots,
        jobs,
        settings,
    )
    matches = Matches(
        stores.caller, races, stores.ratings, stores.database, services.dealer, jobs, settings
    )
    best_games = BestGames(stores.caller, games.live, stores.clock)
    lobby = Lobby(
        best_games,
        races.listing.read,
        races.listing.running,
        stores.players,
        stores.activity,
        games.live,
        parts.subscriptions,
        stores.clock,
    )

    services.endings.effects.append(races.games)
    services.observers.append(races.games.note_move)
    parts.add(*races.handlers, *matches.handlers, matches, lobby)
    parts.background |= {
        "live_list": best_games.offer_forever,
        "race_progress": races.games.report_progress,
        "race_pulse": races.outages.beat_forever,
        "race_schedules": races.schedules.keep_open_forever,
    }
