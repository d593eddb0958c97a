"""How a subject declares which requests it answers."""

from collections.abc import Awaitable, Callable
from inspect import getmembers_static
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from _livemines_core.protocol.base import Reply, Request

from .visitor import Visitor

Limit: TypeAlias = Literal["games"]
"""A rate that is counted for each player, beside the one on all of a connection's requests."""

Method = TypeVar("Method", bound=Callable[..., Awaitable[Reply | None]])


class Handler(NamedTuple):
    answer: Callable[[Visitor, Any], Awaitable[Reply | None]]
    """Gives the reply, or None when there is none or it has been sent."""
    slow: bool
    limit: Limit | None


def handles(
    request: type[Request], *, slow: bool = False, limit: Limit | None = None
) -> Callable[[Method], Method]:
    """Mark a method as a request's handler. A slow one runs beside the connection's others."""

    def mark(method: Method) -> Method:
        vars(method)["handles"] = request, slow, limit
        return method

    return mark


def handlers_of(*subjects: object) -> dict[type[Request], Handler]:
    return {
        method.handles[0]: Handler(getattr(subject, name), *method.handles[1:])
        for subject in subjects
        for name, method in getmembers_static(type(subject))
        if hasattr(method, "handles")
    }
