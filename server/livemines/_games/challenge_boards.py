"""A won game as a given board."""

from _livemines_core.modes import Mode
from _livemines_core.visibility import challenge_embargo

from .._redis.ids import derived_id
from .attempt_table import Attempt
from .given_boards import GivenBoard, bbbv_of
from .reader import Log
from .same_board import same_board


def challenge_id(game: str) -> str:
    """The id of the challenge that a won game has, or would have. It does not lead back."""
    return derived_id("challenge", game)


async def challenge_board(
    log: Log, pace: list[int], now: int, mode: Mode = "challenge"
) -> tuple[GivenBoard, Attempt]:
    """The board, and the game itself as its maker's attempt."""
    won = log.game.facts.header
    challenge, maker = challenge_id(won.id), won.owner
    header = await same_board(log) | {"mode": mode, "challenge": challenge}
    identifier, until = challenge_embargo(challenge)
    # From the won game's id, or one friend could work out the id of another's game.
    salt = f"challenge-attempt:{won.id}"
    board = GivenBoard(
        identifier, "challenge", won.level, bbbv_of(header), until, salt, header, maker, pace
    )
    makers = Attempt(identifier, maker, maker, won.id, now).showing(log.game)
    return board, makers._replace(time_ms=pace[-1])
