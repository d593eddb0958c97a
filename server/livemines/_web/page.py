"""The one HTML page, which every screen's address answers with."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape

from .client_files import ClientFiles, File

_LINK = re.compile(r'\b(href|src)="/([^"]+)"')
_TITLE = re.compile(r"<title>(.*?)</title>")


class Page:
    def __init__(self, client: ClientFiles) -> None:
        html = client.files["index.html"].content.decode()
        # Otherwise the browser would find the imports one level, and one round trip, at a time.
        preloads = "".join(
            f'  <link rel="modulepreload" href="/{module}">\n  '
            for module in client.first_modules
            if f'"/{module}"' not in html
        )
        html = html.replace("</head>", f"{preloads}</head>")
        html = _LINK.sub(lambda link: f'{link[1]}="{client.address(link[2])}"', html)
        self._before, self._title, self._after = _TITLE.split(html)

    def render(self, title: str | None = None, preview: Mapping[str, str] | None = None) -> File:
        """`preview` holds Open Graph properties, such as `og:image`. All of it is plain text."""
        shown = escape(title) if title else self._title
        tags = "".join(
            f'\n    <meta property="{escape(name)}" content="{escape(value)}">'
            for name, value in (preview or {}).items()
        )
        return _html(f"{self._before}<title>{shown}</title>{tags}{self._after}")


@lru_cache(maxsize=64)  # A file keeps its compressed form.
def _html(text: str) -> File:
    return File("text/html", text.encode())
