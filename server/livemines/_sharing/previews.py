"""What a chat shows for a link: Open Graph tags in the page, and the picture that they name."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from _livemines_core.refusal import Refusal

from .._cache import Cache
from .._jobs.solver_pool import Pool
from .card import HEIGHT, WIDTH, Card
from .cards import Cards
from .drawing import draw_card

PICTURES = "/previews"

_PAGE_WAITS_SECONDS = 0.3  # People wait for the page too, and it works without its preview.
_PICTURES_KEPT = 128
_PATH = re.compile(r"/(\w{1,16})(?:/([\w-]{1,64})/?$)?", re.ASCII)


def _subject(path: str) -> tuple[str, str]:
    """The screen at a path, and the id in it if it has one."""
    found = _PATH.match(path)
    return (found[1], found[2] or "") if found else ("home", "")


class Previews:
    """A card is read anew each time, so a rename, a deletion or midnight shows at once."""

    def __init__(self, cards: Cards, pool: Pool) -> None:
        self._cards = cards
        self._pool = pool
        self._readings = Cache[Card](0)
        self._pictures = Cache[bytes](_PICTURES_KEPT)

    async def tags(self, origin: str, path: str, admit: Callable[[], None]) -> dict[str, str]:
        """`admit` is called before the store is read, and may refuse. This never does."""
        screen, identifier = _subject(path)
        card = self._cards.general(screen)
        if identifier:
            with suppress(Refusal, TimeoutError):
                admit()
                async with asyncio.timeout(_PAGE_WAITS_SECONDS):
                    card = await self._read(screen, identifier)
        card = self._signed(card)
        picture = f"{PICTURES}/{screen}/{identifier}".rstrip("/")
        return {
            "og:site_name": card.site,
            "og:type": "website",
            "og:title": card.title,
            "og:description": card.description,
            # The version only makes other people's caches ask again.
            "og:image": f"{origin}{picture}.png?v={card.version}",
            "og:image:type": "image/png",
            "og:image:width": str(WIDTH),
            "og:image:height": str(HEIGHT),
            "og:image:alt": card.title,
            "twitter:card": "summary_large_image",
        }

    async def picture(self, path: str) -> bytes:
        card = self._signed(await self._read(*_subject(path)))
        return await self._pictures.get(card, partial(self._pool.run, draw_card, card))

    def _signed(self, card: Card) -> Card:
        return card._replace(site=self._cards.site_name)

    async def _read(self, screen: str, identifier: str) -> Card:
        if identifier:
            try:
                read = partial(self._cards.read, screen, identifier)
                return await self._readings.get((screen, identifier), read)
            except Refusal as refusal:
                if refusal.code != "not_found":
                    raise
        return self._cards.general(screen)
