"""Challenges and link previews."""

from ..._sharing.cards import Cards
from ..._sharing.challenges import ChallengeRequests
from ..._sharing.previews import Previews
from .games import Games
from .parts import Parts


def wire_sharing(parts: Parts, games: Games) -> Previews:
    stores, players, clock = parts.stores, parts.stores.players, parts.stores.clock
    parts.add(
        challenges := ChallengeRequests(
            games.attempts, games.secrecy, games.watching, players, clock
        )
    )
    site = parts.settings.site_name
    cards = Cards(games.live, players, stores.profiles, stores.races, challenges, clock, site)
    return Previews(cards, parts.solvers.drawing)
