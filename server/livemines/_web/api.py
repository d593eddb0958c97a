"""What all the subjects' HTTP routes share: JSON errors, a rate limit and their description."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from math import ceil
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse

from _livemines_core.refusal import Refusal

from .._api.models import Problem
from .limits import Limits

_STATUS = {"forbidden": 403, "not_found": 404, "rate_limited": 429, "unavailable": 503}
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused. A 429 has `Retry-After`."},
    503: {"model": Problem, "description": "The store or the archive is down."},
}
_ABOUT = (
    "Rankings, profiles and ended games. Without a token, every answer is as to a stranger. "
    "Times are in milliseconds, and a field that has no value is left out."
)


def add_api(app: FastAPI, routers: Iterable[APIRouter], limits: Limits) -> None:
    """A router with `include_in_schema=False` is the page's own, and is not limited here."""

    async def limit(request: Request) -> None:
        limits.http_request(request)

    app.exception_handler(Refusal)(refused)
    app.exception_handler(RequestValidationError)(_invalid)
    for router in routers:
        limited = [Depends(limit)] if router.include_in_schema else []
        app.include_router(router, dependencies=limited, responses=_PROBLEMS)

    @cache
    def description() -> bytes:
        about: dict[str, Any] = {
            "title": "livemines",
            "version": version("livemines"),
            "description": _ABOUT,
        }
        return json.dumps(get_openapi(**about, routes=app.routes)).encode()

    async def describe(request: Request) -> Response:
        return Response(description(), media_type="application/json")

    for path in ("/api", "/api/", "/api/openapi.json"):
        app.add_route(path, describe)


async def refused(request: Request, refusal: Refusal) -> Response:
    wait = {"Retry-After": str(ceil(refusal.retry_ms / 1000))} if refusal.retry_ms else None
    phrase = None if isinstance(refusal.text, str) else refusal.text.phrase()
    problem = Problem(code=refusal.code, message=refusal.message, phrase=phrase)
    return JSONResponse(problem.model_dump(exclude_none=True), _STATUS.get(refusal.code, 400), wait)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return await refused(request, Refusal("bad_message", f"`{first['loc'][-1]}`: {first['msg']}."))
