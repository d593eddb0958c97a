"""The site's address as its visitors see it, which behind a proxy is not the node's own."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

from fastapi import Request

_HOST = re.compile(r"([\w.-]{1,253}|\[[\da-fA-F:.]{2,45}\])(:\d{1,5})?", re.ASCII)


def public_origin(request: Request, proxies: Iterable[IPv4Network | IPv6Network]) -> str:
    scheme, host = "http", request.headers.get("Host", "")
    if request.client:
        peer = ip_address(request.client.host)
        peer = (isinstance(peer, IPv6Address) and peer.ipv4_mapped) or peer
        if any(peer in network for network in proxies):
            scheme = "https" if _first(request, "X-Forwarded-Proto") == "https" else "http"
            host = _first(request, "X-Forwarded-Host") or host
    # Without a usable host, an address from the root is the best that there is.
    return f"{scheme}://{host}" if _HOST.fullmatch(host) else ""


def _first(request: Request, header: str) -> str:
    """In a chain of proxies, the one that met the visitor comes first."""
    return request.headers.get(header, "").partition(",")[0].strip().lower()
