"""The web client's files, in memory, under one address per release."""

import gzip
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from importlib.resources.abc import Traversable

import brotli
from fastapi import Request, Response

from .catalogues import catalogue_files, keys_in

_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
    "woff2": "font/woff2",
}
_COMPRESSED = {_TYPES["png"], _TYPES["woff2"]}
_STATIC_IMPORT = re.compile(r'^(?:import |(?:import|export) [^;"]*? from )"(\.[^"]+)";', re.M)
_NAMED_MODULE = re.compile(r'"/([^"]+\.js)"')
_COMMENT = re.compile(rb"^ *(?:/\*.*?\*/|//[^\n]*)", re.M | re.S)


@dataclass
class File:
    media_type: str
    content: bytes

    @cached_property
    def tag(self) -> str:
        return f'W/"{sha256(self.content).hexdigest()[:16]}"'

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    @cached_property
    def _brotli(self) -> bytes:
        # A higher quality would hold up the loop for a tenth of a second.
        return bytes(brotli.compress(self.content, quality=5))

    def response(self, request: Request, cache_control: str = "no-cache") -> Response:
        headers = {"ETag": self.tag, "Cache-Control": cache_control, "Vary": "Accept-Encoding"}
        if self.tag in "".join(request.headers.getlist("If-None-Match")):
            return Response(None, 304, headers)
        accepted = request.headers.get("Accept-Encoding", "")
        coding = next((it for it in ("br", "gzip") if it in accepted), None)
        if coding and self.media_type not in _COMPRESSED:
            headers["Content-Encoding"] = coding
            content = self._brotli if coding == "br" else self._gzipped
            return Response(content, 200, headers, self.media_type)
        return Response(self.content, 200, headers, self.media_type)


class ClientFiles:
    def __init__(self, folder: Traversable) -> None:
        contents = dict(_read(folder))
        modules = {path: it for path, it in contents.items() if _suffix(path) == "js"}
        named = _NAMED_MODULE.findall(contents["index.html"].decode())
        self.first_modules = _import_graph(modules, named)
        first_keys = keys_in(modules[path] for path in self.first_modules)
        contents |= catalogue_files(folder, later=keys_in(modules.values()) - first_keys)
        self.files = {path: File(_TYPES[_suffix(path)], it) for path, it in contents.items()}
        # One hash for them all, so that a page never mixes the modules of two releases.
        listing = "".join(path + self.files[path].tag for path in sorted(self.files))
        self.prefix = f"/static/{sha256(listing.encode()).hexdigest()[:12]}/"
        # Installed apps and bookmarks remember these, so their addresses never change.
        self.permanent = {
            path for path in contents if "/" not in path and _suffix(path) not in ("html", "js")
        }

    def address(self, path: str) -> str:
        return f"/{path}" if path in self.permanent else self.prefix + path


def _import_graph(modules: Mapping[str, bytes], roots: Iterable[str]) -> list[str]:
    """The roots, and all that they import before they can run."""
    graph = list(dict.fromkeys(roots))
    for module in graph:
        for relative in _STATIC_IMPORT.findall(modules[module].decode()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if imported in modules and imported not in graph:
                graph.append(imported)
    return graph


def _read(folder: Traversable, path: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _read(entry, f"{path}{entry.name}/")
        elif _suffix(entry.name) in _TYPES:
            content = entry.read_bytes()
            is_code = _suffix(entry.name) in ("js", "css")
            yield path + entry.name, _uncommented(content) if is_code else content


def _uncommented(code: bytes) -> bytes:
    """Comments would be a fifth of the first load. Lines keep their numbers."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), code)


def _suffix(path: str) -> str:
    return path.rpartition(".")[2]
