"""Players and spectators who do just what the protocol asks of a client, and keep notes."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from random import Random

from redis import RedisError
from websockets.exceptions import WebSocketException

from _livemines_core import view
from _livemines_core.events import ACTIONS, Kind, unpack_event
from livemines._games.endings import ENDING
from livemines._games.logs import log_keys
from livemines._jobs.queue import queue_key
from livemines._redis.keys import tag_for
from tests.support.boards import reveals_to_win, stored_game
from tests.support.processes import until
from tests.support.wire import Wire

_WINS_EACH = 10  # As many as a player's own list of best times holds.
_THINKING_SECONDS = 0.04


class Break(Exception):
    """The outcome is unknown, and the client has to try again."""


@dataclass
class Notes:
    """What a player was told about one game."""

    game: str
    token: str
    moves: list = field(default_factory=list)
    acknowledged: int = 0
    rows: list | None = None
    result: dict | None = None
    watched_rows: list | None = None


class Client:
    """One person, who takes whichever node answers."""

    def __init__(self, crowd, seed):
        self.crowd = crowd
        self.random = Random(seed)
        self.wire = self.token = None

    async def persist(self, action):
        """Run `action` until it gets through."""
        while True:
            try:
                if self.wire is None:
                    await self._connect()
                return await action()
            except Break:
                pass
            except (AssertionError, OSError, WebSocketException):
                # Only a closed socket is an excuse. Silence or a gap in the updates is not.
                if self.wire and self.wire.socket.close_code is None:
                    raise
                await self.hang_up()
                self.crowd.seen["closed"] += 1
            await asyncio.sleep(0.1)

    async def hang_up(self):
        wire, self.wire = self.wire, None
        if wire:
            await wire.close()

    async def ask(self, kind, **fields):
        return self.accept(await self.wire.ask(kind, **fields))

    def accept(self, answer):
        if answer.get("code") == "unavailable":
            self.crowd.seen["unavailable"] += 1
            raise Break
        assert answer["type"] != "error", answer
        return answer

    async def _connect(self):
        self.wire = await Wire.open(self.random.choice(self.crowd.nodes).ws_url)
        try:
            self.token = (await self.ask("hello", protocol=1, bot=True, token=self.token))["token"]
        except Break:
            await self.hang_up()
            raise


class Player(Client):
    async def play(self):
        game = await self.persist(lambda: self.ask("new_game", level="beginner"))
        notes = Notes(game["game"], self.token, [("reveal", 4, 4)])
        self.crowd.begin(notes)
        await self._send_all(notes)
        dealt = await self.crowd.read(stored_game, notes.game)
        for point in reveals_to_win(dealt):
            # Doing one of these twice would leave no mark on the board, but does in the log.
            notes.moves += [("flag", *point), ("unflag", *point)] * self.random.randrange(3)
            notes.moves.append(("reveal", *point))
        await self._send_all(notes)
        board = self.wire.games[notes.game]
        assert board["status"] == "won", board
        notes.rows, notes.result = self.wire.rows(notes.game), board["result"]

    async def _send_all(self, notes):
        while notes.acknowledged < len(notes.moves):
            await self.persist(lambda: self._send_a_few(notes))
            await asyncio.sleep(self.random.uniform(0, 2 * _THINKING_SECONDS))

    async def _send_a_few(self, notes):
        """Send unanswered moves without waiting, and take their answers."""
        if notes.game not in self.wire.games:
            await self.ask("watch", game=notes.game)
        if notes.acknowledged == len(notes.moves):
            return
        first, asked = notes.acknowledged + 1, {}
        for n, (action, x, y) in enumerate(
            notes.moves[first - 1 :][: self.random.randint(1, 4)], first
        ):
            asked[n] = ref = 10**6 + self.crowd.seen["sent"]
            self.crowd.seen["sent"] += 1
            await self.wire.send("move", game=notes.game, n=n, action=action, x=x, y=y, ref=ref)
        for n, ref in asked.items():
            own = {"type": "update", "game": notes.game, "n": n}.items()
            self.accept(
                await self.wire.expect(
                    where=lambda m, ref=ref, own=own: m.get("ref") == ref or own <= m.items()
                )
            )
            notes.acknowledged = n
            self.crowd.seen["acknowledged"] += 1


class Spectator(Client):
    async def watch(self, notes):
        """Ask once for each socket. Everything after that has to come by itself."""

        async def to_the_end():
            if (await self.ask("watch", game=notes.game))["status"] != "won":
                await self.wire.expect(game=notes.game, status="won")
            notes.watched_rows = self.wire.rows(notes.game)

        try:
            await self.persist(to_the_end)
        finally:
            await self.hang_up()


def _ending_is_recorded(redis, game):
    return not any(redis.client.zmscore(queue_key(ENDING, tag_for(game)), [game, f"!{game}"]))


class Crowd:
    """`holder_of` gives the Redis server that holds a key."""

    def __init__(self, nodes, holder_of, seed):
        self.nodes = nodes
        self.seen = Counter()
        self.notes = []
        self._holder_of = holder_of
        self._random = Random(seed)
        self._tasks = []
        self._finishing = False

    def start(self, players):
        for _ in range(players):
            self._tasks.append(asyncio.create_task(self._keep_playing(self._random.random())))
        return self

    def begin(self, notes):
        self.notes.append(notes)
        spectator = Spectator(self, self._random.random())
        self._tasks.append(asyncio.create_task(spectator.watch(notes)))

    async def read(self, reader, game):
        def attempt():
            try:
                return reader(self._holder_of(log_keys(game).log), game)
            except RedisError:
                return None

        return await until(lambda: asyncio.to_thread(attempt), "Redis", 60)

    async def sees(self, what, times=1):
        """Wait until the clients have met this that many more times."""
        goal = self.seen[what] + times

        def reached():
            for task in self._tasks:
                if task.done():
                    task.result()
            return self.seen[what] >= goal

        await until(reached, f"{times} more {what}", 60)

    async def finish_and_check(self):
        self._finishing = True
        while not all(task.done() for task in self._tasks):
            await asyncio.gather(*self._tasks)
        await asyncio.gather(*self._tasks)
        for notes in self.notes:
            assert await self.read(_stored_moves, notes.game) == notes.moves
            assert notes.watched_rows == notes.rows
            assert view.rows(await self.read(stored_game, notes.game)) == notes.rows
        for notes in self.notes:  # An ending that a fault cut short finishes by itself.
            await until(partial(self.read, _ending_is_recorded, notes.game))
        for token in {notes.token for notes in self.notes}:
            await self._check_rankings(token, [n for n in self.notes if n.token == token])

    async def disperse(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep_playing(self, seed):
        player, wins = Player(self, seed), 0
        try:
            while not self._finishing:
                await player.play()
                if (wins := wins + 1) % _WINS_EACH == 0:
                    await player.hang_up()
                    player.token = None
        finally:
            await player.hang_up()

    async def _check_rankings(self, token, won):
        client = Client(self, token)
        client.token = token
        ranked = [notes for notes in won if "unranked" not in notes.result]
        told = sorted((notes.result["elapsed_ms"], notes.game) for notes in ranked)

        async def whole_board():
            """While the database is slow, the list of best times has only the one in Redis."""
            board = await client.persist(
                lambda: client.ask("leaderboard", level="beginner", bots=True, around_me=True)
            )
            return sorted((it["time_ms"], it["game"]) for it in board["best"]) == told and board

        board = await until(whole_board, f"the best times to be {told}")
        player = client.wire.id
        profile = await client.persist(lambda: client.ask("profile", player=player))
        await client.hang_up()
        rows = [row["time_ms"] for row in board["rows"] if row["player"] == player]
        assert rows == [time_ms for time_ms, _ in told[:1]]
        assert sum(level["won"] for level in profile["levels"]) == len(won)


def _stored_moves(redis, game):
    events = map(unpack_event, redis.client.lrange(log_keys(game).log, 1, -1))
    return [(ACTIONS[e.kind], e.x, e.y) for e in events if e.kind <= Kind.CHORD]
