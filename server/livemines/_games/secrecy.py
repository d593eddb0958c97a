"""Who may look at a game whose board others still have to play."""

from _livemines_core.calendar import day_of
from _livemines_core.game import Game
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._redis.clock import Clock
from .._redis.ids import derived_id
from .live_games import LiveGames
from .logs import GameLogs
from .reader import Log, read_log

STRANGER = ""
"""The viewer who is no player, as in a request without a token."""


def is_secret(game: Game, now: int) -> bool:
    """Whether others still have to play its board."""
    return game.facts.sealed or game.facts.header.day == day_of(now)


def daily_game_id(day: str, level: str, player: str) -> str:
    return derived_id("daily", day, level, player)


class Secrecy:
    def __init__(
        self,
        logs: GameLogs,
        live_games: LiveGames,
        clock: Clock,
    ) -> None:
        self._logs = logs
        self._live_games = live_games
        self._clock = clock

    async def check_visible(self, game: Game, viewer: str) -> None:
        header = game.facts.header
        if game.seat_of(viewer) is not None:
            return
        if game.facts.sealed and not header.open_boards:
            raise Refusal(
                "forbidden",
                Text("games.hidden_race", "A racer's board is hidden until the race ends."),
            )
        if header.day == day_of(self._clock.now()):
            own = await self._live_games.peek(daily_game_id(header.day, header.level, viewer))
            if own is None or not own.ended:
                raise Refusal(
                    "forbidden",
                    Text(
                        "games.hidden_daily",
                        "Finish today's daily board first: this would spoil it.",
                    ),
                )

    async def revealed_log(self, identifier: str, viewer: str) -> Log:
        """The log of an ended game, mines included, if the viewer may know them."""
        log = await read_log(self._logs, identifier)
        await self.check_visible(log.game, viewer)
        if log.game.facts.sealed:
            raise Refusal(
                "forbidden",
                Text("games.race_not_over", "There is no replay until the race has ended."),
            )
        if not log.game.ended or log.game.facts.layout is None:
            raise Refusal(
                "forbidden", Text("games.not_over", "There is no replay until the game has ended.")
            )
        return log
