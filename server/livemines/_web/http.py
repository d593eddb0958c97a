"""Plain HTTP: the web client, the health check, the metrics, and who may open a socket."""

import gzip
from collections.abc import Awaitable, Callable, Iterator
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from prometheus_client import CONTENT_TYPE_LATEST
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from livemines._web.catalogues import catalogues
from livemines._web.screens import is_screen

_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}
_ALWAYS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


class _File(NamedTuple):
    type: str
    tag: str
    plain: bytes
    gzipped: bytes


def _web_files(folder: Traversable, path: str = "") -> Iterator[tuple[str, _File]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _web_files(entry, f"{path}/{entry.name}")
        elif kind := _TYPES.get(entry.name.rpartition(".")[2]):
            yield f"{path}/{entry.name}", _file(kind, entry.read_bytes())


def _file(kind: str, content: bytes) -> _File:
    tag = f'W/"{sha256(content).hexdigest()[:16]}"'
    return _File(kind, tag, content, gzip.compress(content, mtime=0))


class Http:
    def __init__(
        self,
        allowed_origins: tuple[str, ...],
        is_healthy: Callable[[], Awaitable[bool]],
        metrics: Callable[[], bytes],
    ) -> None:
        self._allowed_origins = {origin.lower().rstrip("/") for origin in allowed_origins}
        self._is_healthy = is_healthy
        self._metrics = metrics
        self._files = dict(_web_files(files("_livemines_web")))
        for path, content in catalogues(files("_livemines_web")).items():
            self._files[f"/{path}"] = _file("application/json", content)

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """The response, or None to go on with the websocket handshake."""
        path = request.path.partition("?")[0]
        if path == "/ws":
            if self._origin_allowed(request.headers):
                return None
            return _response(HTTPStatus.FORBIDDEN, b"Pages from that origin may not connect.\n")
        if request.method not in ("GET", "HEAD"):
            return _response(HTTPStatus.METHOD_NOT_ALLOWED, b"Use GET.\n", {"Allow": "GET, HEAD"})
        response = await self._get(path, request.headers)
        if request.method == "HEAD" or response.status_code == HTTPStatus.NOT_MODIFIED:
            response.body = b""
        return response

    async def _get(self, path: str, asked: Headers) -> Response:
        if path == "/healthz":
            if await self._is_healthy():
                return _response(HTTPStatus.OK, b"ok\n")
            return _response(HTTPStatus.SERVICE_UNAVAILABLE, b"Redis is unavailable.\n")
        if path == "/metrics":
            return _response(HTTPStatus.OK, self._metrics(), {"Content-Type": CONTENT_TYPE_LATEST})
        file = self._files.get("/index.html" if is_screen(path) else path)
        if file is None:
            return _response(HTTPStatus.NOT_FOUND, b"There is nothing here. The game is at /.\n")
        headers = {"Content-Type": file.type, "ETag": file.tag, "Vary": "Accept-Encoding"}
        cached = file.tag in "".join(asked.get_all("If-None-Match"))
        status = HTTPStatus.NOT_MODIFIED if cached else HTTPStatus.OK
        if "gzip" in "".join(asked.get_all("Accept-Encoding")):
            return _response(status, file.gzipped, headers | {"Content-Encoding": "gzip"})
        return _response(status, file.plain, headers)

    def _origin_allowed(self, headers: Headers) -> bool:
        """A program sends no origin. A page's must be the host that it is calling."""
        own = {f"{s}://{h.lower()}" for s in ("http", "https") for h in headers.get_all("Host")}
        allowed = own | self._allowed_origins
        return all(origin.lower() in allowed for origin in headers.get_all("Origin"))


def _response(status: HTTPStatus, body: bytes, more: dict[str, str] | None = None) -> Response:
    headers = _ALWAYS | {"Content-Type": _TEXT, "Content-Length": str(len(body))} | (more or {})
    return Response(status.value, status.phrase, Headers(headers), body)
