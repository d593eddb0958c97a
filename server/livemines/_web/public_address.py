"""The site's address as its visitors see it, which behind a proxy is not the node's own."""

import re

from fastapi import Request

from .peers import Peers

_HOST = re.compile(r"([\w.-]{1,253}|\[[\da-fA-F:.]{2,45}\])(:\d{1,5})?", re.ASCII)


def public_origin(request: Request, peers: Peers) -> str:
    scheme, host = "http", request.headers.get("Host", "")
    if peers.is_trusted_proxy(request):
        scheme = "https" if _first(request, "X-Forwarded-Proto") == "https" else "http"
        host = _first(request, "X-Forwarded-Host") or host
    # Without a usable host, an address from the root is the best that there is.
    return f"{scheme}://{host}" if _HOST.fullmatch(host) else ""


def _first(request: Request, header: str) -> str:
    """In a chain of proxies, the one that met the visitor comes first."""
    return request.headers.get(header, "").partition(",")[0].strip().lower()
