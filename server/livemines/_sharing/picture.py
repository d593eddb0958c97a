"""A card as a picture, in the colours of the page's light theme."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw

from .card import HEIGHT, WIDTH, Card
from .lettering import can_write, width_of, write

_MARGIN = 56
_TEXT_WIDTH = 400
_PANEL_LEFT = _MARGIN + _TEXT_WIDTH + 36
_ROW_HEIGHT = 84
_UNIT = 128  # A cell is drawn at this size and scaled down, since Pillow smooths no edges.


@cache
def _color(token: str) -> str:
    tokens = (files("_livemines_web") / "styles" / "tokens.css").read_text("utf-8")
    return str(re.findall(rf"--{token}: (#\w+);", tokens)[0])


def draw(card: Card) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), _color("case"))
    pen = ImageDraw.Draw(image)
    image.paste(_cell("F", 52), (_MARGIN, _MARGIN))

    # A name in letters that the font lacks stays in the tags.
    if can_write(card.site):
        at, room = (_MARGIN + 68, _MARGIN + 40), _TEXT_WIDTH - 68
        write(pen, at, card.site, 42, _color("on-case"), weight=900, room=room)
    if can_write(card.name):
        write(pen, (_MARGIN, 260), card.name, 54, _color("on-case"), room=_TEXT_WIDTH)
    write(pen, (_MARGIN, 365), card.headline, 100, _color("accent"), weight=900, room=_TEXT_WIDTH)
    for number, line in enumerate(card.lines):
        at = _MARGIN, 435 + 52 * number
        write(pen, at, line, 38, _color("on-case-muted"), weight=700, room=_TEXT_WIDTH)
    if card.table:
        _draw_table(pen, card.table)
    else:
        _draw_board(image, card.rows)

    image.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _draw_board(image: Image.Image, rows: tuple[str, ...]) -> None:
    room, across, down = WIDTH - _MARGIN - _PANEL_LEFT, len(rows[0]), len(rows)
    side = min(room // across, (HEIGHT - 2 * _MARGIN) // down, _UNIT)
    left, top = _PANEL_LEFT + (room - side * across) // 2, (HEIGHT - side * down) // 2
    frame = left - 12, top - 12, left + side * across + 11, top + side * down + 11
    ImageDraw.Draw(image).rounded_rectangle(frame, 14, _color("gauge"))
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            image.paste(_cell(character, side), (left + x * side, top + y * side))


def _draw_table(pen: ImageDraw.ImageDraw, table: tuple[tuple[str, str, str], ...]) -> None:
    left, right = _PANEL_LEFT, WIDTH - _MARGIN
    for number, (mark, label, figure) in enumerate(table):
        top = (HEIGHT - _ROW_HEIGHT * len(table)) // 2 + _ROW_HEIGHT * number + 5
        pen.rounded_rectangle((left, top, right, top + _ROW_HEIGHT - 10), 14, _color("case-raised"))
        line, ink = top + 50, _color("on-case")
        write(pen, (left + 52, line), mark, 36, _color("accent"), room=84, align=0.5)
        write(pen, (right - 24, line), figure, 36, ink, align=1)
        room = right - left - 152 - width_of(figure, 36, 800)
        label = label if can_write(label) else "A player"
        write(pen, (left + 104, line), label, 36, ink, weight=700, room=room)


@lru_cache(maxsize=256)
def _cell(character: str, side: int) -> Image.Image:
    covered = character in "#Fx"
    image = Image.new("RGB", (_UNIT, _UNIT), _color("seam" if covered else "ground-line"))
    pen = ImageDraw.Draw(image)
    if covered:
        pen.rounded_rectangle((3, 3, 124, 124), 16, _color("tile-edge"))
        pen.rounded_rectangle((3, 3, 124, 112), 16, _color("tile"))
    else:
        pen.rectangle((2, 2, 125, 125), _color("blast" if character == "!" else "ground"))
    if character in "Fx":
        pen.polygon(((50, 22), (100, 45), (50, 68)), _color("pennant"))
        pen.rectangle((41, 22, 51, 96), _color("pole"))
        pen.rectangle((30, 90, 68, 100), _color("pole"))
    if character == "x":
        for line in ((24, 20, 104, 100), (24, 100, 104, 20)):
            pen.line(line, _color("blast"), 14)
    elif character in "*!":
        for line in ((64, 18, 64, 110), (18, 64, 110, 64), (32, 32, 96, 96), (32, 96, 96, 32)):
            pen.line(line, _color("mine"), 10)
        pen.circle((64, 64), 32, _color("mine"))
        pen.circle((53, 53), 8, _color("ground"))
    elif character in "12345678":
        write(pen, (64, 99), character, 100, _color(f"n{character}"), weight=900, align=0.5)
    return image.resize((side, side), Image.Resampling.LANCZOS)
