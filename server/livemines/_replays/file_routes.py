"""Replay files over HTTP: bringing one, and taking a game away as EVF."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from _livemines_core.formats.replay_files import MOST_BYTES, check_size
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.secrecy import Secrecy
from .._jobs.solver_pool import Pool
from .._players.identity import Identity
from .._players.roster import BANNED
from .._players.store import PlayerStore
from .imports import ImportedGames
from .pointer_store import PointerStore
from .work import evf_of

_FILE: dict[str, Any] = {"content": {"application/octet-stream": {}}}


class FileRoutes:
    def __init__(
        self,
        imports: ImportedGames,
        pointers: PointerStore,
        secrecy: Secrecy,
        identity: Identity,
        players: PlayerStore,
        pool: Pool,
        admit: Callable[[Request], str],
        uploading: Callable[[str, int], AbstractContextManager[None]],
    ) -> None:
        """`admit` counts a request against its address's rate, and gives the address."""
        self._imports = imports
        self._pointers = pointers
        self._secrecy = secrecy
        self._identity = identity
        self._players = players
        self._pool = pool
        self._admit = admit
        self._uploading = uploading
        self.router = APIRouter()
        upload = {"requestBody": _FILE | {"required": True}}
        self.router.post("/api/replays", status_code=201, openapi_extra=upload)(self.import_replay)
        self.router.get("/api/games/{game}.evf", response_class=Response, responses={200: _FILE})(
            self.download_evf
        )

    async def import_replay(self, request: Request) -> Response:
        """Takes an AVF, EVF, RMV or MVF file as the body, with a bearer token. Gives `{game}`."""
        address = self._admit(request)
        if not (player := await self._bearer(request)):
            text = Text("imports.no_token", "Send a player’s token: `Authorization: Bearer TOKEN`.")
            raise Refusal("forbidden", text)
        check_size(size := int(request.headers.get("Content-Length", MOST_BYTES)))
        with self._uploading(address, size):
            try:
                content = await _body(request)
            except ClientDisconnect:
                return Response(status_code=400)
            game = await self._imports.add(content, player, address)
        return JSONResponse({"game": game}, 201, {"Location": f"/replay/{game}"})

    async def download_evf(self, game: str, request: Request) -> Response:
        """An ended game as EVF version 4. Without a token, it answers as to a stranger."""
        self._admit(request)
        ended, records = await self._secrecy.revealed_log(game, await self._bearer(request))
        header = ended.facts.header
        if len(ended.facts.players) > 1:
            text = Text("evf.one_player", "EVF holds one player’s game, and this one had several.")
            raise Refusal("bad_message", text)
        [owner] = await self._players.people(ended.facts.players)
        name = header.origin.player if header.origin else owner.name
        path = await self._pointers.packed(ended, header.owner)
        content = await self._pool.run(evf_of, header, records[1:], path, name)
        headers = {
            "Content-Disposition": f'attachment; filename="livemines-{header.id}.evf"',
            "Cache-Control": "private, no-cache",
        }
        return Response(content, headers=headers, media_type="application/octet-stream")

    async def _bearer(self, request: Request) -> str:
        """The player whose token the request has, or "" if it has none."""
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return ""
        if (account := await self._identity.account_of(token.strip())) is None:
            raise Refusal("forbidden", Text("imports.unknown_token", "That token is unknown."))
        if account.banned:
            raise Refusal("forbidden", BANNED)
        return account.person.id


async def _body(request: Request) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        check_size(len(content))
    return bytes(content)
