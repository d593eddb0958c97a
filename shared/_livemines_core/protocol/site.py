"""What the operator says about the site."""

from typing import Literal

from .base import Reply, Request


class GetSite(Request):
    """Answer: `site`."""

    type: Literal["site"]


class Site(Reply):
    type: Literal["site"] = "site"
    name: str
    contact: str | None = None
    notice: str | None = None
    guest_days: float
    """How long an idle guest with no finished game is kept."""
    unfinished_days: float
    finished_days: float | None = None
    """Without it, ended games are kept for good."""
