"""Starting games: alone, together and on the daily board."""

from ..._play.coop import Coop
from ..._play.daily import Dailies
from ..._play.daily_boards import DailyBoards
from ..._play.daily_calendar import DailyCalendars
from ..._play.new_games import Play
from ..._play.unfinished import UnfinishedGames
from .games import Games
from .parts import Parts


def wire_playing(parts: Parts, games: Games) -> None:
    stores, clock, dealer = parts.stores, parts.stores.clock, games.services.dealer
    live, attempts, watching = games.live, games.attempts, games.watching
    daily_boards = DailyBoards(attempts.boards, dealer, stores.caller)
    parts.add(
        Play(live, dealer, games.secrecy, attempts, clock),
        UnfinishedGames(stores.activity, live),
        Coop(
            live,
            watching,
            parts.subscriptions,
            stores.caller,
            clock,
            parts.settings.events_per_game,
        ),
        Dailies(attempts, stores.rankings, live, daily_boards, watching, clock),
        DailyCalendars(stores.history, attempts, clock),
    )
