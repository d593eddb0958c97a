"""Plain HTTP: the page and its files, the health check, the metrics, and the subjects' routes."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from importlib.resources import files

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from _livemines_core.refusal import Refusal

from .._settings import Settings
from .._sharing.previews import PICTURES, Previews
from .api import add_api, refused
from .client_files import ClientFiles, File
from .limits import Limits
from .manifest import MANIFEST_PATH, manifest
from .page import Page
from .public_address import public_origin
from .screens import SCREEN_PATHS
from .security import SECURITY_HEADERS
from .service_worker import WORKER_PATH, service_worker

_FOR_EVER = "public, max-age=31536000, immutable"
_PICTURE_CACHING = "public, max-age=300"


def create_app(
    routers: Iterable[APIRouter],
    previews: Previews,
    limits: Limits,
    settings: Settings,
    is_healthy: Callable[[], Awaitable[bool]],
    metrics: Callable[[], bytes],
) -> ASGIApp:
    """A subject's route may raise a `Refusal`. It gets HEAD and the security headers for free."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_middleware(GZipMiddleware, compresslevel=6)

    async def tags(request: Request) -> dict[str, str]:
        origin = public_origin(request, limits.peers)
        admit = partial(limits.http_request, request)
        return await previews.tags(origin, request.scope["path"], admit)

    _add_client(app, ClientFiles(files("_livemines_web")), settings.site_name, tags)
    add_api(app, routers, limits)

    @app.get(PICTURES + "/{path:path}.png", include_in_schema=False)
    async def picture(request: Request, path: str) -> Response:
        limits.http_request(request)
        png = File("image/png", await previews.picture(f"/{path}"))
        return png.response(request, _PICTURE_CACHING)

    @app.get("/healthz", include_in_schema=False)
    async def health() -> Response:
        if await is_healthy():
            return PlainTextResponse("ok\n")
        return PlainTextResponse("This node cannot serve games. Its log says why.\n", 503)

    @app.get("/metrics", include_in_schema=False)
    async def measurements(request: Request) -> Response:
        if not limits.peers.may_read_metrics(request):
            advice = "Metrics are for loopback and --metrics-networks, and never through a proxy.\n"
            return PlainTextResponse(advice, 403)
        return Response(metrics(), media_type=CONTENT_TYPE_LATEST)

    @app.get("/ws", include_in_schema=False)
    async def not_upgraded() -> Response:
        advice = "This is a websocket. A proxy must pass the Upgrade header on.\n"
        return PlainTextResponse(advice, 426, {"Upgrade": "websocket"})

    return _with_defaults(app)


def _add_client(
    app: FastAPI,
    client: ClientFiles,
    site_name: str,
    tags: Callable[[Request], Awaitable[dict[str, str]]],
) -> None:
    page, worker = Page(client), service_worker(client)
    served = client.files | {MANIFEST_PATH: manifest(client, site_name)}

    async def screen(request: Request) -> Response:
        preview = await tags(request)
        return page.render(site_name, preview).response(request)

    async def permanent(request: Request) -> Response:
        return served[request.scope["path"][1:]].response(request)

    async def worker_script(request: Request) -> Response:
        return worker.response(request)

    async def static(request: Request) -> Response:
        if file := client.files.get(request.path_params["path"]):
            return file.response(request, _FOR_EVER)
        return await missing(request)

    @app.exception_handler(404)
    async def missing(request: Request, _: Exception | None = None) -> Response:
        if request.scope["path"].startswith("/api/"):
            advice = "There is no such route. /api/openapi.json lists them."
            return await refused(request, Refusal("not_found", advice))
        if "text/html" in request.headers.get("Accept", ""):  # The page says so, with a way on.
            return Response(page.render(site_name).content, 404, media_type="text/html")
        return PlainTextResponse("There is nothing here. The game is at /.\n", 404)

    app.add_route(client.prefix + "{path:path}", static)
    app.add_route(f"/{WORKER_PATH}", worker_script)
    for path in client.permanent:
        app.add_route(f"/{path}", permanent)
    for path in (*SCREEN_PATHS, "/index.html"):
        app.add_route(path, screen)
        app.add_route(f"{path}/", screen)


def _with_defaults(app: ASGIApp) -> ASGIApp:
    """Outside FastAPI, so that it covers the answer to a crash as well."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SECURITY_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
                if scope["method"] in ("GET", "HEAD") and scope["path"].startswith("/api"):
                    headers["Access-Control-Allow-Origin"] = "*"  # No GET reads a cookie.
                if "GET" in (allowed := headers.get("Allow", "").split(", ")):
                    headers["Allow"] = ", ".join(sorted({*allowed, "HEAD"}))
            await send(message)

        # Uvicorn keeps the original, and so leaves out the body.
        as_get = {**scope, "method": "GET"} if scope["method"] == "HEAD" else scope
        await app(as_get, receive, send_with_headers)

    return wrapped
