"""Text in the page's own font, which comes in a file for each group of letters."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby

from PIL import ImageDraw, ImageFont

_PROBE_SIZE = 24
_NO_LETTER = "\uffff"


@cache
def _font_files() -> list[bytes]:
    folder = files("_livemines_web") / "fonts"
    found = (entry.read_bytes() for entry in folder.iterdir() if entry.name.endswith(".woff2"))
    return sorted(found, key=len, reverse=True)


@lru_cache(maxsize=128)
def _font(file: int, size: int, weight: int) -> ImageFont.FreeTypeFont:
    content = BytesIO(_font_files()[file])
    font = ImageFont.truetype(content, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=1024)
def _file_with(letter: str) -> int | None:
    """Pillow cannot list a font's letters, but draws all that it lacks as the same box."""
    for file in range(len(_font_files())):
        font = _font(file, _PROBE_SIZE, 700)
        shape, box = ((font.getbbox(it), bytes(font.getmask(it))) for it in (letter, _NO_LETTER))
        if shape != box:
            return file
    return None


def can_write(text: str) -> bool:
    return all(_file_with(letter) is not None for letter in text)


def _runs(text: str, size: int, weight: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    runs = groupby(text, _file_with)
    return [("".join(run), _font(file, size, weight)) for file, run in runs if file is not None]


def width_of(text: str, size: int, weight: int) -> float:
    return sum(font.getlength(run) for run, font in _runs(text, size, weight))


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    color: str,
    *,
    weight: int = 800,
    room: float | None = None,
    align: float = 0,
) -> None:
    """On the baseline at `at`. Text wider than `room` shrinks by up to 40%, and is then cut short.

    `align` is 0 for left, 0.5 for centred and 1 for right.
    """
    if room and (width := width_of(text, size, weight)) > room:
        size = int(size * max(0.6, 0.99 * room / width))
        while len(text) > 1 and width_of(text, size, weight) > room:
            text = text[:-2] + "…"
    x = at[0] - align * width_of(text, size, weight)
    for run, font in _runs(text, size, weight):
        pen.text((x, at[1]), run, color, font, anchor="ls")
        x += font.getlength(run)
