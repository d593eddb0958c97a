"""A copy of the browser's token in a cookie, since Safari deletes localStorage after a week away.

Only this route reads the cookie, so no other request can be forged with it.
"""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from _livemines_core.origins import is_same_origin
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._redis.caller import Caller
from .._redis.keys import central
from .identity import Identity

INSTALLATION = central("installation")
_PATH = "/api/session"
_LIFETIME_SECONDS = 400 * 24 * 3600  # The most that browsers allow.


def cookie_routes(identity: Identity, caller: Caller) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.post(_PATH)
    async def session(request: Request) -> Response:
        """Keeps the bearer's token, or else gives back the kept one. A void token clears it."""
        origin = request.headers.get("Origin", "")
        if not is_same_origin(origin, request.headers.get("Host", "")):
            raise Refusal(
                "forbidden", Text("identity.own_page_only", "Only this site’s own page may ask.")
            )
        site = await caller.get("GET", INSTALLATION)
        name = f"livemines-{site.decode()}"  # Cookies ignore ports.
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        token = bearer or request.cookies.get(name, "")
        valid = bool(token) and await identity.account_of(token) is not None
        response = JSONResponse(
            {"token": token if valid else None}, headers={"Cache-Control": "no-store"}
        )
        if token:
            response.set_cookie(
                name,
                token if valid else "",
                max_age=_LIFETIME_SECONDS if valid else 0,
                path=_PATH,
                secure=origin.lower().startswith("https:"),
                httponly=True,
                samesite="strict",
            )
        return response

    return router
