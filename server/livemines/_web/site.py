"""What the operator says about the site, and how long it keeps things."""

from _livemines_core.calendar import DAY_MS
from _livemines_core.protocol.site import GetSite, Site

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.retention import Retention
from .._settings import Settings


class SiteInfo:
    def __init__(self, settings: Settings, kept: Retention) -> None:
        self._site = Site(
            name=settings.site_name,
            contact=settings.contact,
            notice=settings.notice,
            guest_days=settings.keep_guest_days,
            unfinished_days=settings.keep_unfinished_days,
            finished_days=kept.archived_ms and kept.archived_ms / DAY_MS,
        )

    @handles(GetSite)
    async def site(self, visitor: Visitor, request: GetSite) -> Site:
        return self._site
