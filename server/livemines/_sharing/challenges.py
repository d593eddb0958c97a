"""A won game's board, offered to friends under an id that does not lead to it.

A record holds only ids and the pace. Boards and results are read from the games, and so they go
when a player is deleted.
"""

import asyncio

from _livemines_core.game import Game, begin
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

from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._games.reader import Log, steps_of
from .._games.secrecy import STRANGER, Secrecy, is_secret
from .._games.watching import Watching
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._play.new_games import same_board
from .._players.personal_data import DataHolder
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.ids import derived_id
from .challenge_store import ChallengeStore, Record, no_such_challenge


class ChallengeRequests(DataHolder):
    def __init__(
        self,
        store: ChallengeStore,
        live_games: LiveGames,
        secrecy: Secrecy,
        watching: Watching,
        players: PlayerStore,
        clock: Clock,
    ) -> None:
        self._store = store
        self._live_games = live_games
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
            text = Text("challenges.daily", "Today's daily board is a secret until the day ends.")
            raise Refusal("forbidden", text)
        identifier = derived_id("challenge", header.id)
        if not await self._store.read(identifier):
            pace = await _pace_of(log)
            await self._store.create(
                Record(id=identifier, game=header.id, player=player, level=header.level, pace=pace)
            )
        await self._store.list_for(player, identifier, now)
        return await self.read(identifier, player)

    @handles(GetBoardChallenge, slow=True)
    async def challenge(self, visitor: Visitor, request: GetBoardChallenge) -> BoardChallenge:
        return await self.read(request.challenge, visitor.player.id)

    @handles(PlayBoardChallenge, limit="games")
    async def play_challenge(self, visitor: Visitor, request: PlayBoardChallenge) -> GameState:
        player, now = visitor.player, self._clock.now()
        record, _ = await self._require(request.challenge)
        if player.id == record.player:
            text = Text("challenges.own", "This is your own challenge. Send its link to a friend.")
            raise Refusal("forbidden", text)
        game = _attempt_id(record, player.id)
        if not await self._live_games.peek(game, archived=True):
            board = await same_board(await self._secrecy.revealed_log(record.game, STRANGER))
            header = new_header(player, now, id=game, listed=False, challenge=record.id, **board)
            # The game comes last, so that a repeat of the request completes what this left undone.
            await self._store.add_friend(record, player.id)
            await self._store.list_for(player.id, record.id, now)
            await self._live_games.create(header, player)
        return await self._watching.show(visitor, game)

    @handles(GetBoardChallenges, slow=True)
    async def challenges(self, visitor: Visitor, request: GetBoardChallenges) -> BoardChallenges:
        return BoardChallenges(challenges=await self._summaries(visitor.player.id))

    async def read(self, identifier: str, viewer: str) -> BoardChallenge:
        record, original = await self._require(identifier)
        friends = dict.fromkeys([*record.friends, viewer]) if viewer != STRANGER else {}
        found = await asyncio.gather(
            *(self._live_games.peek(_attempt_id(record, it), archived=True) for it in friends)
        )
        games = [original, *sorted(filter(None, found), key=_placing)]
        people = await self._players.people(game.facts.header.owner for game in games)
        has_played = any(game.ended and game.facts.header.owner == viewer for game in games)
        challenger, *attempts = (
            ChallengeRun(
                player=person,
                status=game.status,
                time_ms=record.pace[-1] if game is original else game.clock_ms,
                progress=round(game.progress, 4),
                helped=game.facts.helped,
                game=game.facts.header.id if has_played and game.ended else None,
            )
            for game, person in zip(games, people, strict=True)
        )
        return BoardChallenge(
            challenge=record.id,
            level=record.level,
            challenger=challenger,
            pace=record.pace,
            attempts=attempts,
            **original.facts.header.size._asdict(),
        )

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.challenges = await self._summaries(person.id)

    async def erase(self, person: Person) -> None:
        await self._store.delete_list(person.id)

    async def _require(self, identifier: str) -> tuple[Record, Game]:
        record = await self._store.read(identifier)
        if not (record and (game := await self._live_games.peek(record.game, archived=True))):
            raise no_such_challenge()
        return record, game

    async def _summaries(self, player: str) -> list[ChallengeSummary]:
        records = await self._store.listed_for(player)
        accounts = await asyncio.gather(*(self._players.read(it.player) for it in records))
        return [
            ChallengeSummary(
                challenge=record.id,
                challenger=account.person,
                level=record.level,
                time_ms=record.pace[-1],
                attempts=len(record.friends),
            )
            for record, account in zip(records, accounts, strict=True)
            if account
        ]


def _attempt_id(record: Record, player: str) -> str:
    """From the secret id, or one friend could work out the address of another's replay."""
    return derived_id("challenge-attempt", record.game, player)


def _placing(game: Game) -> tuple[bool, bool, float, int]:
    return game.status != "won", not game.ended, -game.progress, game.clock_ms


async def _pace_of(log: Log) -> list[int]:
    """A friend's clock starts when they open more than they were given, so the ghost's does too.

    A friend cannot pause, so the ghost's pauses count.
    """
    header, layout = log.game.facts.header, log.game.facts.layout
    assert layout
    given = begin(header.model_copy(update=await same_board(log))).opened
    safe, began = layout.safe.bit_count(), None
    pace: list[int] = []
    async for _, game in steps_of(log):
        elapsed = game.elapsed_at(game.at)
        if began is None and game.opened & ~given:
            began = elapsed
        percent = 100 * game.opened.bit_count() // safe
        pace += [0 if began is None else elapsed - began] * (percent - len(pace))
    return pace
