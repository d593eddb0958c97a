"""Who is at the other end of a request, which behind a proxy is not the socket's peer."""

import logging
import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple, TypeAlias

from fastapi import Request

from .._settings import Settings

log = logging.getLogger(__name__)

Headers: TypeAlias = Iterable[tuple[str, str]]

FORWARDING_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")

# Unlike `is_private`, this is only where a proxy of the operator's can be.
_LOCAL = [
    ip_network(network)
    for family in (
        ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"),
        ("169.254.0.0/16", "::1", "fc00::/7", "fe80::/10"),
    )
    for network in family
]
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


class Client(NamedTuple):
    address: str
    """What limits are counted by. One household has a whole IPv6 /64, so that is one address."""
    is_proxy: bool = False
    """The address is a proxy's, and stands for everyone behind it."""


class Peers:
    def __init__(self, settings: Settings) -> None:
        self._proxies = settings.trusted_proxies
        self._metrics_networks = settings.metrics_networks
        self._warned = False

    def client(self, peer: str, headers: Headers) -> Client:
        """The nearest hop that is not one of the trusted proxies."""
        forwarding = _forwarding(headers)
        lists = [value for name, value in forwarding if name == "x-forwarded-for"]
        hops = [hop.strip() for value in lists for hop in value.split(",")]
        address, speaks_for_others = _address(peer), bool(forwarding)
        while hops and _is_in(address, self._proxies):
            try:
                address = _address(hops.pop())
            except ValueError:
                return Client(_counted_as(address), is_proxy=True)
            speaks_for_others = bool(hops)
        is_proxy = speaks_for_others and _is_in(address, _LOCAL)
        if is_proxy and not self._warned:
            self._warned = True
            log.warning(
                "%s forwards requests, and all its visitors share one address's limits. If it is "
                "your proxy, list it in --trusted-proxies and have it send X-Forwarded-For",
                address,
            )
        return Client(_counted_as(address), is_proxy)

    def client_of(self, request: Request) -> Client:
        return self.client(_peer_of(request), request.headers.items())

    def is_trusted_proxy(self, request: Request) -> bool:
        return _is_in(_address(_peer_of(request)), self._proxies)

    def may_read_metrics(self, request: Request) -> bool:
        """A proxy on this machine is a loopback peer too, so nothing that was forwarded may."""
        peer = _address(_peer_of(request))
        is_allowed = peer.is_loopback or _is_in(peer, self._metrics_networks)
        return is_allowed and not _forwarding(request.headers.items())


def _peer_of(request: Request) -> str:
    return request.client.host if request.client else "0.0.0.0"


def _forwarding(headers: Headers) -> list[tuple[str, str]]:
    return [(name.lower(), value) for name, value in headers if name.lower() in FORWARDING_HEADERS]


def _address(hop: str) -> IPv4Address | IPv6Address:
    """Some proxies, such as Azure's, add the port."""
    found = _WITH_PORT.fullmatch(hop)
    address = ip_address((found[1] or found[2]) if found else hop)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _is_in(
    address: IPv4Address | IPv6Address, networks: Iterable[IPv4Network | IPv6Network]
) -> bool:
    return any(address in network for network in networks)


def _counted_as(address: IPv4Address | IPv6Address) -> str:
    return str(IPv6Network((int(address), 64), False) if address.version == 6 else address)
