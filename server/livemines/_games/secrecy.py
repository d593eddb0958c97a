"""Who may look at a game whose board others still have to play."""

from _livemines_core.calendar import day_of
from _livemines_core.game import Game
from _livemines_core.refusal import Refusal

from .._redis.ids import derived_id
from .._redis.store import Store
from .live_games import LiveGames


def daily_game_id(day: str, level: str, player: str) -> str:
    return derived_id("daily", day, level, player)


async def own_daily_game(live_games: LiveGames, day: str, level: str, player: str) -> Game | None:
    return await live_games.peek(daily_game_id(day, level, player))


async def check_visible(store: Store, live_games: LiveGames, game: Game, viewer: str) -> None:
    header = game.facts.header
    if game.seat_of(viewer) is not None:
        return
    if game.facts.sealed and not header.open_boards:
        raise Refusal("forbidden", "A racer's board is hidden until the race ends.")
    if header.day == day_of(store.clock.now()):
        own = await own_daily_game(live_games, header.day, header.level, viewer)
        if own is None or not own.ended:
            raise Refusal("forbidden", "Finish today's daily board first: this would spoil it.")
