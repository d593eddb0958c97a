"""Rankings, profiles and ratings, on the socket and in the API."""

from ..._api.routes import api_routes
from ..._rankings.careers import Careers
from ..._rankings.leaderboards import Leaderboards
from ..._rankings.winners import PastWinners
from ..._ratings.requests import RatingRequests
from .games import Games
from .parts import Parts


def wire_rankings(parts: Parts, games: Games) -> None:
    stores, players, reader = parts.stores, parts.stores.players, parts.stores.ranking_reader
    parts.add(
        Leaderboards(reader, parts.subscriptions),
        stores.profiles,
        Careers(players, stores.history),
        PastWinners(players, stores.clock),
        RatingRequests(stores.ratings, players),
    )
    parts.routers.append(
        api_routes(reader, stores.rankings, stores.profiles, players, games.secrecy)
    )
