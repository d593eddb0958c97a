"""A bare websocket client that knows the protocol and nothing of the server's code."""

import asyncio
import json
from contextlib import suppress
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from .processes import PATIENCE


class Wire:
    """Keeps every message in `heard`, and each game's board, as a client should, in `games`."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.games = {}
        self.player = self.token = None
        self._unread = []
        self._arrived = asyncio.Event()
        self._refs = count(1)
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        options = {"open_timeout": PATIENCE, "ping_timeout": None} | options
        return cls(await connect(url, proxy=None, max_size=None, **options))

    @property
    def id(self):
        return self.player["id"]

    async def hello(self, **fields):
        welcome = await self.ask("hello", protocol=1, **fields)
        assert welcome["type"] == "welcome", welcome
        return self

    async def send(self, kind, /, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def ask(self, kind, /, **fields):
        """Send a request and give its direct answer, which may be an error."""
        await self.send(kind, ref=(ref := next(self._refs)), **fields)
        return await self.expect(ref=ref)

    async def expect(self, kind=None, /, where=lambda message: True, **fields):
        """Take the first unread message of this type with these fields, waiting if need be."""
        wanted = fields | ({"type": kind} if kind else {})
        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    self._arrived.clear()
                    for i, message in enumerate(self._unread):
                        if all(message.get(k) == v for k, v in wanted.items()) and where(message):
                            return self._unread.pop(i)
                    assert not self._reader.done(), f"Closed before {wanted}: {self.heard[-3:]}"
                    await self._arrived.wait()
        except TimeoutError:
            raise AssertionError(f"No {wanted} came. Last heard: {self.heard[-3:]}") from None

    async def new_game(self, level="custom", **fields):
        """Start a game and give its id."""
        game = await self.ask("new_game", level=level, **fields)
        assert game["type"] == "game", game
        return game["game"]

    async def move(self, game, action, x, y, n=None):
        """Make the next move, or move `n`, and give the update, game or error that answers it."""
        n, ref = n or self.games[game]["n"] + 1, next(self._refs)
        self._unread = [m for m in self._unread if (m["type"], m.get("game")) != ("update", game)]
        await self.send("move", game=game, n=n, action=action, x=x, y=y, ref=ref)
        own = {"type": "update", "game": game, "player": self.id, "n": n}
        return await self.expect(where=lambda m: m.get("ref") == ref or own.items() <= m.items())

    def forget(self):
        self.heard.clear()
        self._unread.clear()

    def rows(self, game):
        return ["".join(row) for row in self.games[game]["rows"]]

    async def closed(self):
        """Wait for the server to close the socket, and give the close code."""
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self.socket.close_code

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _read(self):
        try:
            with suppress(ConnectionClosed):
                async for frame in self.socket:
                    message = json.loads(frame)
                    self._absorb(message)
                    self.heard.append(message)
                    self._unread.append(message)
                    self._arrived.set()
        finally:
            self._arrived.set()

    def _absorb(self, message):
        if message["type"] == "welcome":
            self.player, self.token = message["player"], message["token"]
        elif message["type"] == "game":
            self.games[message["game"]] = message | {"rows": [list(r) for r in message["rows"]]}
        elif message["type"] == "update" and (game := self.games.get(message["game"])):
            assert message["since"] <= game["version"], f"A gap before {message}"
            if game["version"] < message["version"]:
                for x, y, character in message["cells"]:
                    game["rows"][y][x] = character
                game |= {k: message[k] for k in ("version", "status", "mines_left", "time_ms")}
                game["result"] = message.get("result")
                if message["player"] == self.id:
                    game["n"] = message["n"]
