"""The read-only JSON API. It takes no token, and answers everyone as a stranger."""

from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel

from _livemines_core.protocol.rankings import By, GetLeaderboard, LevelOrCombined, Period, Profile

from .._cache import Cache
from .._games.secrecy import STRANGER, Secrecy
from .._players.store import PlayerStore
from .._rankings.profiles import Profiles
from .._rankings.reader import RankingReader
from .._rankings.store import RankingStore
from .games import ended_game
from .models import EndedGame, GamesPage, Page, RankingPage

_NODE_CACHE_SECONDS = 2
_ANSWERS_KEPT = 128
_CACHE_CONTROL = "public, max-age=30"
_LATEST_GAMES = 10

Id = Annotated[str, Path(max_length=64)]
Offset = Annotated[int, Query(ge=0, le=2**31)]
Limit = Annotated[int, Query(ge=1, le=100)]


def api_routes(
    reader: RankingReader,
    rankings: RankingStore,
    profiles: Profiles,
    players: PlayerStore,
    secrecy: Secrecy,
) -> APIRouter:
    router = APIRouter(prefix="/api")
    cache = Cache[tuple[bytes, str]](_ANSWERS_KEPT, _NODE_CACHE_SECONDS)

    async def cached(request: Request, read: Callable[[], Awaitable[BaseModel]]) -> Response:
        async def encode() -> tuple[bytes, str]:
            body = (await read()).model_dump_json(exclude_none=True).encode()
            return body, f'W/"{sha256(body).hexdigest()[:16]}"'

        body, tag = await cache.get((request.scope["path"], request.scope["query_string"]), encode)
        headers = {"ETag": tag, "Cache-Control": _CACHE_CONTROL}
        if tag in request.headers.get("If-None-Match", ""):
            return Response(None, 304, headers)
        return Response(body, 200, headers, "application/json")

    @router.get("/rankings/{level}", response_model=RankingPage)
    async def ranking(
        request: Request,
        level: LevelOrCombined,
        period: Annotated[Period, Query(description="`daily` is today's daily board.")] = "all",
        bots: bool = False,
        by: By = "time",
        no_guess: bool = False,
        hard: bool = False,
        no_flag: bool = False,
        offset: Offset = 0,
        limit: Limit = 50,
    ) -> Response:
        """A page of a ranking: each player's best, the best first."""
        asked = GetLeaderboard(
            type="leaderboard",
            level=level,
            period=period,
            bots=bots,
            by=by,
            no_guess=no_guess,
            hard=hard,
            no_flag=no_flag,
            offset=offset,
            limit=limit,
        )

        async def read() -> Page:
            page = (await reader.read(STRANGER, asked)).reply
            more = _next(request, offset + limit, page.total)
            return RankingPage(total=page.total, offset=offset, next=more, rows=page.rows)

        return await cached(request, read)

    @router.get("/players/{player}", response_model=Profile)
    async def player(request: Request, player: Id) -> Response:
        """A player's totals, best times and ten latest games."""
        return await cached(request, lambda: profiles.read(player, 0, _LATEST_GAMES))

    @router.get("/players/{player}/games", response_model=GamesPage)
    async def player_games(
        request: Request, player: Id, offset: Offset = 0, limit: Limit = 50
    ) -> Response:
        """A page of a player's ended games, without unlisted ones."""

        async def read() -> Page:
            profile = await profiles.read(player, offset, limit)
            more = _next(request, offset + limit, profile.total)
            return GamesPage(total=profile.total, offset=offset, next=more, games=profile.history)

        return await cached(request, read)

    @router.get("/games/{game}", response_model=EndedGame)
    async def game(request: Request, game: Id) -> Response:
        """An ended game's mines, moves and figures. 403 while others may still play its board."""

        async def read() -> EndedGame:
            return await ended_game(await secrecy.revealed_log(game, STRANGER), players, rankings)

        return await cached(request, read)

    return router


def _next(request: Request, offset: int, total: int) -> str | None:
    url = request.url.include_query_params(offset=offset)
    return f"{url.path}?{url.query}" if offset < total else None
