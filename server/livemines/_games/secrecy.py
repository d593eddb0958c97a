"""Who may look at a game whose board others still have to play."""

from _livemines_core.game import Game
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text
from _livemines_core.visibility import embargo_at

from .._redis.clock import Clock
from .attempts import Attempts
from .logs import GameLogs
from .reader import Log, read_log

STRANGER = ""
"""The viewer who is no player, as in a request without a token."""


_HIDDEN = {
    "daily": Text("games.hidden_daily", "Finish today's daily board first: this would spoil it."),
    "challenge": Text(
        "games.hidden_challenge",
        "This is a challenge's board. Only those who have played it can see it.",
    ),
    "club": Text(
        "games.hidden_club",
        "This is a club's board. Until its week ends, it shows to those who have played it.",
    ),
}


class Secrecy:
    def __init__(self, logs: GameLogs, attempts: Attempts, clock: Clock) -> None:
        self._logs = logs
        self._attempts = attempts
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
        embargo = embargo_at(header, self._clock.now())
        if embargo and not await self._attempts.may_see(embargo, viewer):
            raise Refusal("forbidden", _HIDDEN[embargo.kind])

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
