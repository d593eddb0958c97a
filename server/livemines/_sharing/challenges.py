"""A won game's board, offered to friends under an id that does not lead to it."""

from _livemines_core.levels import Size
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.board_challenges import (
    BoardChallenge,
    BoardChallenges,
    ChallengeRun,
    ChallengeSummary,
    GetBoardChallenge,
    GetBoardChallenges,
    NewBoardChallenge,
    PlayBoardChallenge,
)
from _livemines_core.protocol.games import GameState
from _livemines_core.protocol.players import ExportPage
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text
from _livemines_core.visibility import challenge_embargo, is_secret

from .._games.attempt_table import Attempt
from .._games.attempts import Attempts
from .._games.challenge_boards import challenge_board, challenge_id
from .._games.given_boards import GivenBoard
from .._games.reader import Log, steps_of
from .._games.secrecy import STRANGER, Secrecy
from .._games.watching import Watching
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.holders import DataHolder
from .._players.store import PlayerStore
from .._redis.clock import Clock

_MOST_FRIENDS = 30
_MOST_LISTED = 20


class ChallengeRequests(DataHolder):
    def __init__(
        self,
        attempts: Attempts,
        secrecy: Secrecy,
        watching: Watching,
        players: PlayerStore,
        clock: Clock,
    ) -> None:
        self._attempts = attempts
        self._secrecy = secrecy
        self._watching = watching
        self._players = players
        self._clock = clock

    @handles(NewBoardChallenge, slow=True, limit="games")
    async def new_challenge(self, visitor: Visitor, request: NewBoardChallenge) -> BoardChallenge:
        player, now = visitor.player.id, self._clock.now()
        log = await self._secrecy.revealed_log(request.game, player)
        header = log.game.facts.header
        if log.game.status != "won" or log.game.facts.players != (player,) or header.rules.imported:
            text = Text("challenges.not_won", "A challenge needs a game that you won here, alone.")
            raise Refusal("forbidden", text)
        if is_secret(log.game, now):
            text = Text("challenges.secret", "This board is a secret while others may play it.")
            raise Refusal("forbidden", text)
        board, makers = await challenge_board(log, await _pace_of(log), now)
        await self._attempts.boards.add(board, makers.put())
        return await self.read(challenge_id(header.id), player)

    @handles(GetBoardChallenge, slow=True)
    async def challenge(self, visitor: Visitor, request: GetBoardChallenge) -> BoardChallenge:
        return await self.read(request.challenge, visitor.player.id)

    @handles(PlayBoardChallenge, limit="games")
    async def play_challenge(self, visitor: Visitor, request: PlayBoardChallenge) -> GameState:
        board = await self._require(request.challenge)
        if visitor.player.id == board.maker:
            text = Text("challenges.own", "This is your own challenge. Send its link to a friend.")
            raise Refusal("forbidden", text)
        return await self._watching.show(visitor, await self._attempts.begin(visitor.player, board))

    @handles(GetBoardChallenges, slow=True)
    async def challenges(self, visitor: Visitor, request: GetBoardChallenges) -> BoardChallenges:
        return BoardChallenges(challenges=await self._summaries(visitor.player.id, _MOST_LISTED))

    async def read(self, identifier: str, viewer: str) -> BoardChallenge:
        board, table = await self._require(identifier), self._attempts.table
        rows = {it.player: it for it in await table.latest_at(board.id, _MOST_FRIENDS)}
        for player in {viewer, board.maker or ""} - rows.keys() - {STRANGER}:
            rows |= {it.player: it for it in await table.at([board.id], player)}
        if not (makers := rows.pop(board.maker or "", None)):
            raise _no_such_challenge()  # Its maker is being deleted.
        runs = [makers, *sorted(await self._attempts.current(rows.values(), None), key=_placing)]
        people = await self._players.people(run.player for run in runs)
        has_played = any(run.ended and run.player == viewer for run in runs)
        challenger, *attempts = (
            ChallengeRun(
                player=person,
                status=run.status,
                time_ms=run.time_ms,
                progress=round(run.progress, 4),
                helped=run.helped,
                game=run.game if has_played and run.ended else None,
            )
            for run, person in zip(runs, people, strict=True)
        )
        return BoardChallenge(
            challenge=identifier,
            level=board.level,
            challenger=challenger,
            pace=board.pace,
            attempts=attempts,
            **Size(*board.header["size"])._asdict(),
        )

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.challenges = await self._summaries(person.id, None)

    async def erase(self, person: Person) -> None:
        await self._attempts.table.erase(person.id)

    async def _require(self, identifier: str) -> GivenBoard:
        if not (board := await self._attempts.boards.read(challenge_embargo(identifier).board)):
            raise _no_such_challenge()
        return board

    async def _summaries(self, player: str, most: int | None) -> list[ChallengeSummary]:
        table = self._attempts.table
        ids = [it.board for it in await table.latest_of(player, "challenge", most)]
        found = {board.id: board for board in await self._attempts.boards.read_all(ids)}
        boards, counts = [found[it] for it in ids if it in found], await table.counts(ids)
        makers = await self._players.people(board.maker or "" for board in boards)
        return [
            ChallengeSummary(
                challenge=board.header["challenge"],
                challenger=maker,
                level=board.level,
                time_ms=max(board.pace or [0]),
                attempts=counts.get(board.id, 1) - 1,
            )
            for board, maker in zip(boards, makers, strict=True)
        ]


def _no_such_challenge() -> Refusal:
    text = Text("challenges.missing", "There is no such challenge. It may have expired.")
    return Refusal("not_found", text)


def _placing(run: Attempt) -> tuple[bool, bool, float, int]:
    return run.status != "won", not run.ended, -run.progress, run.time_ms


async def _pace_of(log: Log) -> list[int]:
    """A friend cannot pause, so the ghost's pauses count."""
    layout = log.game.facts.layout
    assert layout
    pace: list[int] = []
    async for _, game in steps_of(log):
        percent = 100 * game.opened.bit_count() // layout.safe.bit_count()
        pace += [game.elapsed_at(game.at)] * (percent - len(pace))
    return pace
